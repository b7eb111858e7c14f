import { ChangeBuilder, invertChange } from '../changes/change-builder.js';
import type { Change } from '../model/change.js';
import type { Project } from '../model/project.js';
import { withChange } from './change-between.js';

/** A save that is still under way after this many edits is too old to tell apart from them. */
const REMEMBERED = 1000;

/** The version that was last opened, saved or merged. It is kept as the changes since, not as a copy. */
export class SavedVersion {
  /** All that has changed since. */
  #since = new ChangeBuilder();
  /** The latest of those changes, each with the revision that it was made to. */
  #recent: { readonly from: number; readonly change: Change }[] = [];
  #revision = 0;

  /** The saved version is the project at `revision`, without `since`. */
  reset(revision: number, since?: Change): void {
    this.#since = since ? new ChangeBuilder().add(since) : new ChangeBuilder();
    this.#recent = [];
    this.#revision = revision;
  }

  note(change: Change, revision: number): void {
    this.#since.add(change);
    this.#recent.push({ from: this.#revision, change });
    this.#revision = revision;
    if (this.#recent.length > 2 * REMEMBERED) this.#recent.splice(0, REMEMBERED);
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
}
