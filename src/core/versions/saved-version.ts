import { ChangeBuilder, countEdits, invertChange } from '../changes/change-builder.js';
import type { ChangeOrigin } from '../document/project-document.js';
import type { Change } from '../model/change.js';
import type { Project } from '../model/project.js';
import { withChange } from './change-between.js';

/** A save that is still under way after this many edits is too old to tell apart from them. */
const REMEMBERED = 1000;
/** So is one that has seen edits of this many records, beside the latest change. */
const REMEMBERED_RECORDS = 50_000;
/** The moves of a gesture that touch this many records are remembered as one change. */
const BULK = 100;

interface Recent {
  /** The revision that it was made to. */
  readonly from: number;
  readonly change: Change;
  readonly editCount: number;
}

/** The version that was last opened, saved or merged. It is kept as the changes since, not as a copy. */
export class SavedVersion {
  /** All that has changed since. */
  #since = new ChangeBuilder();
  /** The latest of those changes. */
  #recent: Recent[] = [];
  /** The last of them, while it gathers the moves of a gesture. */
  #moves: ChangeBuilder | undefined;
  #revision = 0;

  /** The saved version is the project at `revision`, without `since`. */
  reset(revision: number, since?: Change): void {
    this.#since = since ? new ChangeBuilder().add(since) : new ChangeBuilder();
    this.#recent = [];
    this.#moves = undefined;
    this.#revision = revision;
  }

  note(change: Change, origin: ChangeOrigin, revision: number): void {
    if (origin !== 'preview') this.#moves = undefined;
    // A commit only repeats its gesture.
    if (origin === 'commit') return;
    this.#since.add(change);
    if (this.#moves) this.#moves.add(change);
    else this.#remember(change, origin);
    this.#revision = revision;
  }

  /** The project may have been edited further while that revision was on its way. */
  markSaved(revision: number): void {
    if (revision === this.#revision) return this.reset(revision);
    const start = this.#recent.findLastIndex(({ from }) => from === revision);
    if (start < 0) return;
    this.#recent = this.#recent.slice(start);
    this.#since = this.#recent.reduce((sum, { change }) => sum.add(change), new ChangeBuilder());
  }

  /** What has changed since. It is live. */
  get since(): Change {
    return this.#since;
  }

  snapshot(project: Project): Project {
    return withChange(project, invertChange(this.#since));
  }

  #remember(change: Change, origin: ChangeOrigin): void {
    const editCount = countEdits(change);
    if (origin === 'preview' && editCount >= BULK) this.#moves = new ChangeBuilder().add(change);
    let total = 0;
    const tooOld = this.#recent.findLastIndex(
      (recent, index, all) =>
        (total += recent.editCount) > REMEMBERED_RECORDS || all.length - index > REMEMBERED,
    );
    this.#recent.splice(0, tooOld + 1);
    this.#recent.push({ from: this.#revision, change: this.#moves ?? change, editCount });
  }
}
