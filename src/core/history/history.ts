import { ChangeBuilder, isEmptyChange, rollBack } from '../changes/change-builder.js';
import type { ChangeJson } from '../changes/change-json.js';
import type { PortableChange } from '../changes/portable-change.js';
import type { ChangeOrigin, ProjectDocument } from '../document/project-document.js';
import { limits } from '../limits.js';
import type { Change } from '../model/change.js';
import { Preview, type Gesture, type GestureOptions } from './gesture.js';
import { PackedChange, type SavedRecord } from './packed-change.js';
import { StepStack, type KeptStep, type Step } from './step-stack.js';

/** A change that has been made. `place` is where the user was, when undo or redo returns there. */
export interface Made<Place> {
  readonly change: PortableChange;
  readonly origin: ChangeOrigin;
  readonly label: string;
  readonly place?: Place;
}

export interface HistoryHost<Place> {
  place(): Place;
  /** The memory that keeping a place takes, beside the one that is kept before it. */
  readonly placeBytes: (place: Place, earlier: Place | undefined) => number;
  readonly savedRecord: SavedRecord;
  /** Called after each write but a plain undo or redo. What it writes joins the change. */
  keepUp(change: Change, origin: ChangeOrigin): void;
  /** Called once the document holds all of them. */
  announce(...made: Made<Place>[]): void;
  /** A gesture has ended with nothing to announce. */
  endedEmpty(): void;
}

interface OpenGesture<Place> {
  readonly label: string;
  readonly place: Place;
  readonly preview: Preview;
  readonly handle: Gesture;
  /** The revision at which the gesture that it continues ended. */
  readonly continuesAt: number | undefined;
}

/** This user's steps on a document that others may change too. Undo takes back only what a step did. */
export class History<Place> {
  readonly #document: ProjectDocument;
  readonly #host: HistoryHost<Place>;
  readonly #undoable: StepStack<Place>;
  readonly #redoable: StepStack<Place>;
  readonly #endRevisions = new WeakMap<Gesture, number>();
  #gesture: OpenGesture<Place> | undefined;

  constructor(document: ProjectDocument, host: HistoryHost<Place>) {
    this.#document = document;
    this.#host = host;
    this.#undoable = new StepStack(host.placeBytes);
    this.#redoable = new StepStack(host.placeBytes);
  }

  get canUndo(): boolean {
    return !!this.#undoable.last;
  }

  get canRedo(): boolean {
    return !!this.#redoable.last;
  }

  clear(): void {
    this.#document.checkIdle();
    this.endGesture('cancel');
    this.#undoable.clear();
    this.#redoable.clear();
  }

  /** Makes what `edit` writes one step. `review` sees it first, and refuses it by throwing. */
  step<Result>(
    label: string,
    edit: () => Result,
    review?: (change: PortableChange) => void,
    origin: 'edit' | 'merge' = 'edit',
  ): Result {
    const document = this.#document;
    document.checkIdle();
    this.endGesture('commit');
    const place = this.#host.place();
    const revisionBefore = document.revision;
    const [result, written] = this.#write(edit, origin);
    if (isEmptyChange(written)) return result;
    const change = this.#accept(written, origin, review);
    this.#record({ label, change, revisionBefore, revisionAfter: document.revision, place });
    this.#announce({ change, origin, label });
    return result;
  }

  get inGesture(): boolean {
    return !!this.#gesture;
  }

  beginGesture(label: string, { continues }: GestureOptions = {}): Gesture {
    this.#document.checkIdle();
    this.endGesture('commit');
    const isActive = (): boolean => this.#gesture?.handle === handle;
    const show = (edit: () => void, restart: boolean): void => {
      if (!isActive()) return;
      this.#document.checkIdle();
      this.#announce({
        change: this.#gesture!.preview.show(edit, restart),
        origin: 'preview',
        label,
      });
    };
    const handle: Gesture = {
      get active(): boolean {
        return isActive();
      },
      update: (edit) => show(edit, true),
      extend: (edit) => show(edit, false),
      commit: () => void (isActive() && this.endGesture('commit')),
      cancel: () => void (isActive() && this.endGesture('cancel')),
    };
    this.#gesture = {
      label,
      place: this.#host.place(),
      preview: new Preview(this.#document),
      handle,
      continuesAt: continues && this.#endRevisions.get(continues),
    };
    return handle;
  }

  /** Returns whether a gesture had changed anything. */
  endGesture(how: 'commit' | 'cancel'): boolean {
    if (!this.#gesture) return false;
    const document = this.#document;
    document.checkIdle();
    const { label, place, preview, handle, continuesAt } = this.#gesture;
    const upkeep = how === 'commit' ? this.#keepUpWith(preview) : undefined;
    this.#gesture = undefined;
    if (isEmptyChange(preview.written)) {
      this.#host.endedEmpty();
      return false;
    }
    if (how === 'cancel') {
      this.#announce({ change: preview.lift(), origin: how, label, place });
    } else {
      const change = document.describe(preview.written, how);
      const [revisionBefore, revisionAfter] = [preview.baseRevision, document.revision];
      const step = { label, change, revisionBefore, revisionAfter, place };
      this.#record(continuesAt === revisionBefore ? this.#joinToLast(step) : step);
      this.#endRevisions.set(handle, revisionAfter);
      this.#announce({ change: upkeep!, origin: 'preview', label }, { change, origin: how, label });
    }
    return true;
  }

  /** Returns whether there was a step to take back. */
  travel(direction: 'undo' | 'redo'): boolean {
    const document = this.#document;
    document.checkIdle();
    if (this.endGesture('cancel')) return true;
    const [from, to] =
      direction === 'undo' ? [this.#undoable, this.#redoable] : [this.#redoable, this.#undoable];
    const step = from.last;
    if (!step) return false;
    const revisionBefore = document.revision;
    const change = this.#takeBack(step, direction);
    from.pop();
    const { label, place } = step;
    if (!isEmptyChange(change)) {
      to.push({
        label,
        change,
        revisionBefore,
        revisionAfter: document.revision,
        place: this.#host.place(),
      });
    }
    this.#host.announce({ change, origin: direction, label, place });
    return true;
  }

  /** Makes someone else's change. It is no step, and leaves all steps in place. */
  receive(json: ChangeJson): void {
    this.#beneathGesture((made) => {
      const [, written] = this.#write(() => this.#document.merge(json), 'remote');
      if (isEmptyChange(written)) return;
      made.push({ change: this.#accept(written, 'remote'), origin: 'remote', label: 'remote' });
    });
  }

  /** Takes over records that are decided elsewhere. Any upkeep is announced apart, to be sent there. */
  mirror(change: Change, keepsUp: boolean): void {
    if (isEmptyChange(change)) return;
    const document = this.#document;
    this.#beneathGesture((made) => {
      const write = (label: string, edit: () => void): Change | undefined => {
        const [, written] = document.attempt(edit);
        if (isEmptyChange(written)) return undefined;
        made.push({ change: document.describe(written, 'remote'), origin: 'remote', label });
        document.advance();
        return written;
      };
      const mirrored = write('mirror', () => document.mirror(change));
      if (mirrored && keepsUp) write('upkeep', () => this.#host.keepUp(mirrored, 'remote'));
    });
  }

  /** Lifts any gesture while `write` runs, and then announces all that it has `made`. */
  #beneathGesture(write: (made: Made<Place>[]) => void): void {
    const document = this.#document;
    document.checkIdle();
    const { preview, label = '' } = this.#gesture ?? {};
    const shown = preview && document.describe(preview.written, 'preview').toJSON();
    const lifted = preview?.lift();
    const made: Made<Place>[] = lifted ? [{ change: lifted, origin: 'preview', label }] : [];
    try {
      write(made);
    } finally {
      if (preview) made.push({ change: preview.restore(shown!), origin: 'preview', label });
      this.#announce(...made);
    }
  }

  #write<Result>(edit: () => Result, origin: ChangeOrigin): [Result, Change] {
    return this.#document.attempt(() => {
      const [result, written] = this.#document.attempt(edit);
      if (!isEmptyChange(written)) this.#host.keepUp(written, origin);
      return result;
    });
  }

  /** A gesture whose upkeep is refused cannot stand without it. */
  #keepUpWith(preview: Preview): PortableChange {
    try {
      return preview.show(() => this.#host.keepUp(preview.written, 'commit'), false);
    } catch (error) {
      this.endGesture('cancel');
      throw error;
    }
  }

  /** Takes the last step off the history, and returns it with `step` added. */
  #joinToLast(step: Step<Place>): Step<Place> {
    const { last } = this.#undoable;
    if (last?.revisionAfter !== step.revisionBefore || last.change instanceof PackedChange) {
      return step;
    }
    this.#undoable.pop();
    const both = new ChangeBuilder().add(last.change).add(step.change);
    const change = this.#document.describe(both, 'commit');
    return { ...last, change, revisionAfter: step.revisionAfter };
  }

  #takeBack(step: KeptStep<Place>, origin: ChangeOrigin): PortableChange {
    const document = this.#document;
    const kept = step.change;
    const isPacked = kept instanceof PackedChange;
    if (document.revision !== step.revisionAfter) {
      const inverse = isPacked ? kept.inverseJson() : kept.invert().toJSON();
      const [, written] = this.#write(() => document.merge(inverse, true), origin);
      return isEmptyChange(written)
        ? document.describe(written, origin)
        : this.#accept(written, origin);
    }
    // Nobody has written since, so the records of before can come back whole.
    const made = isPacked ? kept.unpack(document.project, this.#host.savedRecord) : kept;
    rollBack(document.project, made);
    const change = this.#accept(made.invert(), origin);
    document.revision = step.revisionBefore;
    return change;
  }

  /** Keeps what was just written, or takes it back and throws. */
  #accept(
    written: Change,
    origin: ChangeOrigin,
    review?: (change: PortableChange) => void,
  ): PortableChange {
    const document = this.#document;
    const change = document.describe(written, origin);
    try {
      document.check(change, origin);
      review?.(change);
    } catch (error) {
      rollBack(document.project, written);
      throw error;
    }
    document.advance();
    return change;
  }

  #record(step: Step<Place>): void {
    this.#redoable.clear();
    this.#undoable.push(step);
    this.#undoable.fitInto(limits.historyBytes);
  }

  #announce(...made: Made<Place>[]): void {
    this.#host.announce(...made.filter(({ change }) => !isEmptyChange(change)));
  }
}
