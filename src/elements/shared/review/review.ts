import { diffComparable, type Difference } from '../../../core/diff/diff-projects.js';
import type { Editor } from '../../../core/editor/editor.js';
import type { EditorEvent } from '../../../core/editor/events.js';
import { Listeners } from '../../../core/listeners.js';
import { CONFLICTS_KEY } from '../../../core/merge/conflict-format.js';
import type { Conflict } from '../../../core/merge/conflicts.js';
import { theirVersion } from '../../../core/merge/resolve-conflict.js';
import type { Project } from '../../../core/model/project.js';
import { comparable, type Version } from '../../../core/versions/comparable.js';

const NO_CONFLICTS: readonly Conflict[] = [];

/** Comparing reads the whole project, so a large one waits for a pause in the editing. */
const pauseFor = ({ actorCount }: Project): number => actorCount / 200;

/** What the panels show of other versions: `editor.service(Review)`. */
export class Review {
  static readonly serviceKey = 'scene-elements/Review';
  readonly #editor: Editor;
  readonly #listeners = new Listeners<void>();
  #against: Project | 'saved' | undefined;
  #comparison: { before: Project; changes: readonly Difference[] } | undefined;
  #conflicts: readonly Conflict[] | undefined;
  #theirs: Project | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.subscribe((event) => this.#hear(event));
  }

  /** Lists and marks the changes from that version, by default the last saved one. */
  showChanges(against?: Version): void {
    this.#against =
      against === undefined ? 'saved' : comparable(this.#editor.project, against).clone();
    this.#refresh();
  }

  hideChanges(): void {
    this.#against = undefined;
    this.#refresh();
  }

  /** What the shown changes are from. Undefined while none are shown. */
  get against(): 'saved' | 'version' | undefined {
    return typeof this.#against === 'object' ? 'version' : this.#against;
  }

  /** Undefined while none are shown. */
  get changes(): readonly Difference[] | undefined {
    return this.#compare()?.changes;
  }

  /** @internal The version that the changes are from. */
  get before(): Project | undefined {
    return this.#compare()?.before;
  }

  /** @internal */
  get conflicts(): readonly Conflict[] {
    const editor = this.#editor;
    return editor.project.settings[CONFLICTS_KEY]
      ? (this.#conflicts ??= editor.conflicts)
      : NO_CONFLICTS;
  }

  /** @internal The project as it would be with their side of each conflict. */
  get theirs(): Project {
    return (this.#theirs ??= theirVersion(this.#editor.project, this.#editor.components));
  }

  /** Tells when any of this may have changed. Returns a function that ends that. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  #compare(): { before: Project; changes: readonly Difference[] } | undefined {
    if (this.#against && !this.#comparison) {
      const editor = this.#editor;
      const before = this.#against === 'saved' ? editor.savedVersion() : this.#against;
      this.#comparison = { before, changes: diffComparable(before, editor.project) };
    }
    return this.#comparison;
  }

  #hear(event: EditorEvent): void {
    if (event.type === 'open') {
      // A version of the last project is no version of this one.
      if (this.against === 'version') this.#against = undefined;
      return this.#refresh();
    }
    const isEdit = event.type === 'change' && event.origin !== 'preview';
    if (isEdit && event.change.settings) return this.#refresh();
    if (!isEdit && event.type !== 'status') return;
    if (!this.#comparison && !this.#conflicts) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(), pauseFor(this.#editor.project));
  }

  #refresh(): void {
    clearTimeout(this.#timer);
    this.#comparison = this.#conflicts = this.#theirs = undefined;
    this.#listeners.emit();
  }
}
