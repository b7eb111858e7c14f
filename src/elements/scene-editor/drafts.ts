import { serializeProject } from '../../core/file/serialize-project.js';
import { createId } from '../../core/model/ids.js';
import type { Project } from '../../core/model/project.js';
import {
  abandonedDrafts,
  deleteDraft,
  releaseDraft,
  writeDraft,
  type Draft,
} from './draft-store.js';
import { fingerprint } from './fingerprint.js';
import { openUnsaved } from './opening.js';
import type { Origin, ProjectFile } from '../shared/files/project-file.js';

/** Edits to one project under one key, from the first until they are saved or left. */
interface Run {
  readonly key: string;
  readonly id: string;
  readonly project: Project;
  readonly origin: Origin;
}

/** A form's submit changes line ends. */
const sameLines = (a: string, b: string): boolean =>
  a.replaceAll('\r', '').trim() === b.replaceAll('\r', '').trim();

/** Keeps unsaved edits in IndexedDB, and offers back those that were left there. */
export class Drafts {
  offer: Draft | undefined;
  /** The edits on offer were made to another text than the open one. */
  isStale = false;
  /** Why storage last failed. */
  error: unknown;
  readonly #file: ProjectFile;
  readonly #changed: () => void;
  #key: string | undefined;
  #run: Run | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** When the waiting edits are written even if more keep coming. */
  #deadline: number | undefined;
  #hasFailed = false;
  #searches = 0;

  constructor(file: ProjectFile, changed: () => void) {
    this.#file = file;
    this.#changed = changed;
    file.editor.subscribe((event) => {
      if (event.type === 'open') {
        this.leave();
        this.#search();
      } else if (event.type === 'change' || event.type === 'status') {
        this.#follow();
      }
    });
  }

  /** Undefined keeps no drafts. */
  use(key: string | undefined): void {
    const old = this.#key;
    this.#key = key;
    // Edits made under another key belong to another document.
    if (old && old !== key) this.leave();
    else this.#follow();
    if (old !== key) this.#search();
  }

  /** Writes at once what is waiting to be written. */
  write(): Promise<boolean> | undefined {
    const run = this.#run;
    if (!run || this.#timer === undefined) return;
    this.#stopTimer();
    const { key, id, project, origin } = run;
    const file = this.#file;
    return this.#guard(() => {
      const text = project === file.editor.project ? file.text : serializeProject(project);
      const base = fingerprint(origin.text);
      return writeDraft({ version: 1, key, id, time: Date.now(), name: origin.name, base, text });
    });
  }

  /** Leaves the draft for a later visit, which drops it if the file turns out to hold it. */
  leave(): void {
    this.pause();
    this.#run = undefined;
  }

  /** While the element is out of the page, another editor may offer its draft. */
  pause(): void {
    void this.write();
    if (this.#run) void releaseDraft(this.#run.id);
  }

  async restore(draft: Draft): Promise<void> {
    const { origin } = this.#file;
    const { name, text } = draft;
    const place = name === origin.name ? origin : { name, text };
    if (!(await openUnsaved(this.#file, text, place))) return;
    this.#searches++;
    // The old record goes only once the new one is safe.
    if (await this.write()) await this.discard(draft);
  }

  async discard(draft: Draft): Promise<void> {
    await this.#guard(() => deleteDraft(draft));
    this.#search();
  }

  #follow(): void {
    const { editor, origin } = this.#file;
    const { project } = editor;
    const key = this.#key;
    if (!this.#file.hasUnsavedEdits) {
      const run = this.#run;
      this.#stopTimer();
      this.#run = undefined;
      if (run) void this.#guard(() => deleteDraft(run));
    } else if (key) {
      this.#run ??= { key, id: createId(), project, origin };
      // Writing holds up a large project, so it waits for a pause: the larger, the longer.
      const pause = 1000 + project.actorCount / 10;
      const now = performance.now();
      this.#deadline ??= now + pause * 10;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => void this.write(), Math.min(pause, this.#deadline - now));
    }
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = this.#deadline = undefined;
  }

  #search(): void {
    const search = ++this.#searches;
    const key = this.#key;
    this.offer = undefined;
    this.#changed();
    if (!key) return;
    void this.#guard(async () => {
      const drafts = await abandonedDrafts(key);
      const { origin, isStandIn } = this.#file;
      if (search !== this.#searches || isStandIn) return;
      for (const draft of drafts.sort((a, b) => a.time - b.time)) {
        const isSameFile = draft.name === origin.name;
        if (isSameFile && sameLines(draft.text, origin.text)) {
          void this.#guard(() => deleteDraft(draft));
        } else if (isSameFile || origin.name === undefined) {
          // After a crash the page shows its own project, whichever file was open.
          this.offer = draft;
        }
      }
      const { offer } = this;
      this.isStale =
        !!offer && offer.name === origin.name && offer.base !== fingerprint(origin.text);
      this.#changed();
    });
  }

  /** Reports a failure once, and again only after storage has worked in between. */
  async #guard(task: () => Promise<void>): Promise<boolean> {
    try {
      await task();
      this.#hasFailed = false;
    } catch (error) {
      if (!this.#hasFailed) this.error = error ?? 'AbortError';
      this.#hasFailed = true;
      this.#changed();
    }
    return !this.#hasFailed;
  }
}
