import { keepReferences } from '../commands/references.js';
import { repair } from '../commands/repair.js';
import { ChangeBuilder, isEmptyChange, takeBack, Transaction } from '../commands/transaction.js';
import type { ComponentRegistry } from '../components/registry.js';
import type { Change } from '../model/change.js';
import type { Project } from '../model/project.js';
import { completeLayout, type NodeRecord } from '../model/record.js';
import { ProjectError } from '../project-error.js';
import type { ChangeOrigin } from './events.js';
import type { ViewState, ViewValues } from './view-state.js';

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

/** Where the user was, which undo and redo return to. */
export type Place = Pick<ViewValues, 'sceneId' | 'templateId' | 'selection'>;

interface Step<StepChange = Change> {
  readonly label: string;
  readonly change: StepChange;
  /** The revision and the place on the other side of the step. */
  readonly revision: number;
  readonly place: Place;
}

let lastRevision = 0;

/** The part of `Editor` that runs commands on the project as transactions, and keeps their history. */
export abstract class Timeline {
  abstract readonly view: ViewState;
  abstract readonly components: ComponentRegistry;
  #project!: Project;
  #revision!: number;
  #undoable: Step[] = [];
  #redoable: Step[] = [];
  #transaction: Transaction | undefined;
  #gesture: Step<ChangeBuilder> | undefined;
  /** The templates that the file gave without their lists, as they were read. */
  #incomplete!: NodeRecord[];

  /** The current state. It is live: `clone()` it for a snapshot. */
  get project(): Project {
    return this.#project;
  }

  /** Names the project's current state: equal revisions serialise to equal text. */
  get revision(): number {
    return this.#revision;
  }

  get canUndo(): boolean {
    return this.#undoable.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoable.length > 0;
  }

  /** Replaces the project and clears the history. */
  open(project: Project): void {
    this.#checkIdle();
    this.endGesture('cancel');
    this.#project = project.clone();
    this.#revision = ++lastRevision;
    this.#undoable = [];
    this.#redoable = [];
    this.#incomplete = [...project.templates.values()].filter(
      ({ layout }) => completeLayout(layout) !== layout,
    );
  }

  /** Returns whether there was a step to undo. The selection goes back with it. */
  undo(): boolean {
    return this.#travel('undo', this.#undoable, this.#redoable);
  }

  redo(): boolean {
    return this.#travel('redo', this.#redoable, this.#undoable);
  }

  /** Makes the commands that `edit` calls one step. If it throws, none of them has happened. */
  transact<Result>(label: string, edit: () => Result): Result {
    const outer = this.#transaction;
    const step = outer ? undefined : this.#begin(label);
    const [result, change] = this.#attempt(edit);
    outer?.change.add(change);
    if (step && !isEmptyChange(change)) {
      this.#revision = ++lastRevision;
      this.#record({ ...step, change }, 'edit');
    }
    return result;
  }

  beginGesture(label: string): Gesture {
    const gesture = (this.#gesture = this.#begin(label));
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

  protected abstract checkEditable(): void;

  protected abstract changed(
    change: Change,
    origin: ChangeOrigin,
    label: string,
    place?: Place,
  ): void;

  /** Whether a command is running, so that subscribers have not yet heard of all that changed. */
  protected get busy(): boolean {
    return !!this.#transaction;
  }

  /** One step, or part of the step or gesture that it is called from. */
  protected run<Args extends unknown[], Result>(
    label: string,
    command: (tx: Transaction, ...args: Args) => Result,
    ...args: Args
  ): Result {
    return this.transact(label, () => {
      const tx = this.#transaction!;
      const { templates } = tx.project;
      const [first] = this.#incomplete;
      const isAsRead = first && templates.get(first.id) === first;
      const result = command(tx, ...args);
      keepReferences(tx);
      // An unedited project saves as it was read, but an edited one must load in dacha.
      if (isAsRead && !isEmptyChange(tx.change)) {
        for (const { id } of this.#incomplete) if (templates.has(id)) repair(tx, { template: id });
      }
      return result;
    });
  }

  /** Returns whether a gesture had changed anything. */
  protected endGesture(how: 'commit' | 'cancel'): boolean {
    const gesture = this.#gesture;
    if (gesture) this.#checkIdle();
    this.#gesture = undefined;
    if (!gesture || isEmptyChange(gesture.change)) return false;
    if (how === 'commit') this.#record(gesture, how);
    else this.#takeBack(gesture, how);
    return true;
  }

  #checkIdle(): void {
    if (this.busy) throw new ProjectError('refused.busy');
  }

  #begin(label: string): Step<ChangeBuilder> {
    this.checkEditable();
    this.#checkIdle();
    this.endGesture('commit');
    return this.#step(label, new ChangeBuilder());
  }

  #step<StepChange>(label: string, change: StepChange): Step<StepChange> {
    const { sceneId, templateId, selection } = this.view.state;
    return { label, change, revision: this.#revision, place: { sceneId, templateId, selection } };
  }

  #travel(direction: 'undo' | 'redo', from: Step[], to: Step[]): boolean {
    this.checkEditable();
    this.#checkIdle();
    if (this.endGesture('cancel')) return true;
    const step = from.pop();
    if (step) this.#takeBack(step, direction, to);
    return !!step;
  }

  #attempt<Result>(edit: () => Result): [Result, Change] {
    const outer = this.#transaction;
    const { change } = (this.#transaction = new Transaction(this.#project, this.components));
    try {
      return [edit(), change];
    } catch (error) {
      takeBack(this.#project, change);
      throw error;
    } finally {
      this.#transaction = outer;
    }
  }

  #preview(gesture: Step<ChangeBuilder>, edit: () => void, restart: boolean): void {
    this.#checkIdle();
    const [, change] = this.#attempt(() => {
      if (restart) this.#transaction!.change.add(takeBack(this.#project, gesture.change));
      edit();
    });
    if (isEmptyChange(change)) return;
    gesture.change.add(change);
    this.#revision = isEmptyChange(gesture.change) ? gesture.revision : ++lastRevision;
    this.changed(change, 'preview', gesture.label);
  }

  #record(step: Step, origin: ChangeOrigin): void {
    this.#undoable.push(step);
    this.#redoable = [];
    this.changed(step.change, origin, step.label);
  }

  #takeBack(step: Step, origin: ChangeOrigin, opposite?: Step[]): void {
    const change = takeBack(this.#project, step.change);
    opposite?.push(this.#step(step.label, change));
    this.#revision = step.revision;
    this.changed(change, origin, step.label, step.place);
  }
}
