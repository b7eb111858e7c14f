import {
  applyChange,
  ChangeBuilder,
  invertChange,
  isEmptyChange,
  Transaction,
} from '../commands/transaction.js';
import type { ComponentRegistry } from '../components/registry.js';
import type { Change } from '../model/change.js';
import type { Project } from '../model/project.js';
import { ProjectError } from '../project-error.js';
import type { ChangeOrigin } from './events.js';

/** An edit that shows as it goes and becomes one undo step. Any other edit commits it first. */
export interface Gesture {
  /** False once committed or cancelled; its methods then do nothing. */
  readonly active: boolean;
  /** Takes back the gesture so far and runs `edit` in its place, so that errors never add up. */
  update(edit: () => void): void;
  /** Runs `edit` on top of the gesture so far. */
  extend(edit: () => void): void;
  commit(): void;
  cancel(): void;
}

/** `Place` is where the user was, which undo and redo return to. */
export interface TimelineHost<Place> {
  readonly components: ComponentRegistry;
  checkEditable(): void;
  place(): Place;
  changed(change: Change, origin: ChangeOrigin, label: string, place?: Place): void;
}

interface Step<Place> {
  readonly label: string;
  readonly change: Change;
  /** The revision and the place on the other side of the step. */
  readonly revision: number;
  readonly place: Place;
}

interface OpenGesture<Place> extends Step<Place> {
  change: ChangeBuilder;
}

let lastRevision = 0;

/** Runs commands on one project as transactions, and keeps their history. */
export class Timeline<Place> {
  /** Names the project's current state. Undo and redo return to earlier names. */
  revision = ++lastRevision;
  readonly #undoable: Step<Place>[] = [];
  readonly #redoable: Step<Place>[] = [];
  #transaction: Transaction | undefined;
  #gesture: OpenGesture<Place> | undefined;

  constructor(
    readonly project: Project,
    readonly host: TimelineHost<Place>,
  ) {}

  get canUndo(): boolean {
    return this.#undoable.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoable.length > 0;
  }

  /** Whether a command is running, so that subscribers have not yet heard of all that changed. */
  get busy(): boolean {
    return this.#transaction !== undefined;
  }

  /** One step, or part of the command or gesture that it is called from. */
  run<Result>(label: string, command: (tx: Transaction) => Result): Result {
    const outer = this.#transaction;
    if (!outer) {
      this.host.checkEditable();
      this.endGesture('commit');
    }
    const place = this.host.place();
    const [result, change] = this.#attempt(command);
    if (outer) {
      outer.change.add(change);
    } else if (!isEmptyChange(change)) {
      this.#record({ label, change, revision: this.revision, place });
      this.revision = ++lastRevision;
      this.host.changed(change, 'edit', label);
    }
    return result;
  }

  beginGesture(label: string): Gesture {
    this.checkIdle();
    this.host.checkEditable();
    this.endGesture('commit');
    const { revision } = this;
    const gesture = { label, change: new ChangeBuilder(), revision, place: this.host.place() };
    this.#gesture = gesture;
    const isActive = (): boolean => this.#gesture === gesture;
    return {
      get active(): boolean {
        return isActive();
      },
      update: (edit) => void (isActive() && this.#preview(gesture, edit, true)),
      extend: (edit) => void (isActive() && this.#preview(gesture, edit, false)),
      commit: () => void (isActive() && this.endGesture('commit')),
      cancel: () => void (isActive() && this.endGesture('cancel')),
    };
  }

  /** Returns whether a gesture had changed anything. */
  endGesture(how: 'commit' | 'cancel'): boolean {
    const gesture = this.#gesture;
    if (!gesture) return false;
    this.checkIdle();
    this.#gesture = undefined;
    if (isEmptyChange(gesture.change)) return false;
    if (how === 'commit') {
      this.#record(gesture);
      this.host.changed(gesture.change, how, gesture.label);
    } else {
      this.#takeBack(gesture, how);
    }
    return true;
  }

  /** Returns whether there was a step to take. */
  travel(direction: 'undo' | 'redo'): boolean {
    this.checkIdle();
    this.host.checkEditable();
    if (this.endGesture('cancel')) return true;
    const [from, to] =
      direction === 'undo' ? [this.#undoable, this.#redoable] : [this.#redoable, this.#undoable];
    const step = from.pop();
    if (step) this.#takeBack(step, direction, to);
    return step !== undefined;
  }

  checkIdle(): void {
    if (this.busy) throw new ProjectError('refused.busy');
  }

  #attempt<Result>(command: (tx: Transaction) => Result): [Result, ChangeBuilder] {
    const outer = this.#transaction;
    const tx = (this.#transaction = new Transaction(this.project, this.host.components));
    try {
      return [command(tx), tx.change];
    } catch (error) {
      tx.rollBack();
      throw error;
    } finally {
      this.#transaction = outer;
    }
  }

  #preview(gesture: OpenGesture<Place>, edit: () => void, restart: boolean): void {
    this.checkIdle();
    const [, change] = this.#attempt((tx) => {
      if (restart) {
        const back = invertChange(gesture.change);
        applyChange(this.project, back);
        tx.change.add(back);
      }
      edit();
    });
    if (isEmptyChange(change)) return;
    gesture.change.add(change);
    this.revision = isEmptyChange(gesture.change) ? gesture.revision : ++lastRevision;
    this.host.changed(change, 'preview', gesture.label);
  }

  #record(step: Step<Place>): void {
    this.#undoable.push(step);
    this.#redoable.length = 0;
  }

  #takeBack(step: Step<Place>, origin: ChangeOrigin, opposite?: Step<Place>[]): void {
    const { label } = step;
    const change = invertChange(step.change);
    opposite?.push({ label, change, revision: this.revision, place: this.host.place() });
    applyChange(this.project, change);
    this.revision = step.revision;
    this.host.changed(change, origin, label, step.place);
  }
}
