import { createId } from '../../../core/model/ids.js';
import type { Origin } from '../../shared/files/file-state.js';
import type { ProjectFile } from '../../shared/files/project-file.js';
import type { DraftFacts, DraftStore, DraftWriter } from './draft.js';

/** In milliseconds: the pause in the edits that a write waits for, and the longest that it waits. */
const PAUSE = 1000;
const LONGEST_WAIT = 10_000;

/** Where one document's drafts are kept. */
export interface Shelf {
  readonly store: DraftStore;
  readonly key: string;
}

/** Runs a use of a store, shows its failure, and resolves to whether it worked. */
export type StoreGuard = (task: () => Promise<void>) => Promise<boolean>;

/** Edits to one project on one shelf, from the first until they are saved or left. */
interface Run extends Shelf {
  readonly id: string;
  readonly writer: DraftWriter;
  origin: Origin;
  /** As they were when last seen, since opening another project lets go of them. */
  files: ReadonlyMap<string, Blob>;
  /** A form has submitted them, which counts as saving though the server may never get them. */
  isSent: boolean;
  /** Its latest edit is in a write that is over, or that needs no further task. */
  isWritten: boolean;
  /** Counts the times that it has changed. */
  edits: number;
}

function factsOf({ key, id, origin, files }: Run): DraftFacts {
  const lostBase = origin.kind === 'user' && !origin.text ? origin.draftBase : undefined;
  return {
    key,
    id,
    time: Date.now(),
    name: origin.name,
    base: lostBase ? { fingerprint: lostBase } : { text: origin.text },
    folder: origin.folder?.handle,
    files: files.size ? [...files] : undefined,
  };
}

/** Keeps the open project's unsaved edits as a draft. */
export class Recorder {
  readonly #file: ProjectFile;
  readonly #guard: StoreGuard;
  #shelf: Shelf | undefined;
  #run: Run | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** When the waiting edits are written even if more keep coming. */
  #deadline: number | undefined;

  constructor(file: ProjectFile, guard: StoreGuard) {
    this.#file = file;
    this.#guard = guard;
    file.subscribe((event) => {
      const run = this.#run;
      if (event.type === 'opened') this.#leave();
      else if (run && (event.type === 'stored' || event.type === 'located')) {
        run.origin = file.state.origin;
        if (event.type === 'stored') run.isSent = false;
        this.#follow();
      }
    });
    file.editor.subscribe((event) => {
      const { type } = event;
      if (type === 'change' && event.origin !== 'commit') this.#run?.writer.note?.(event.change);
      const concernsFiles =
        type === 'assets' && (file.editor.assets.held.size || this.#run?.files.size);
      if (concernsFiles || type === 'change' || (type === 'status' && !this.#run?.isSent))
        this.#follow();
    });
  }

  /** Undefined keeps no drafts. */
  use(shelf: Shelf | undefined): void {
    const old = this.#shelf;
    this.#shelf = shelf;
    if (old && old !== shelf) this.#leave();
    // Edits made under another `draft` key belong to another document.
    if (old === shelf || !old?.store.isLasting) this.#follow();
  }

  /**
   * Writes what is waiting, and resolves to whether there is a draft that holds it all. Unless the
   * page may be closing, a large one takes many short tasks.
   */
  async write(isUrgent = true): Promise<boolean> {
    const run = this.#run;
    if (!run || run.isWritten) return !!run;
    const { edits } = run;
    this.#stopTimer();
    run.isWritten = isUrgent;
    const isWritten = await this.#guard(() => run.writer.write(factsOf(run), isUrgent));
    run.isWritten = isWritten && edits === run.edits;
    return isWritten;
  }

  /** While the element is out of the page, another editor may offer its draft. */
  pause(): void {
    void this.write();
    void this.#run?.store.release(this.#run.id);
  }

  /** Keeps the draft although the project is about to count as saved. */
  sent(): void {
    if (this.#run) this.#run.isSent = true;
  }

  /** Deletes the draft, even one that was sent. */
  drop(): void {
    const run = this.#run;
    this.#stopTimer();
    this.#run = undefined;
    run?.writer.stop?.();
    if (run) void this.#guard(() => run.store.delete(run));
  }

  /**
   * Leaves the draft for a later visit, which drops it if the file turns out to hold it. A tab's key
   * may serve the page's next document too, so there only what was sent stays, for after a reload.
   */
  #leave(): void {
    if (this.#run?.store.isLasting) this.pause();
    else if (this.#run?.isSent) void this.write();
    else this.drop();
    this.#run = undefined;
  }

  #follow(): void {
    const { editor, state, hasUnsavedEdits } = this.#file;
    if (!hasUnsavedEdits && !this.#run?.isSent) return this.drop();
    if (!this.#shelf) return;
    const { files } = editor.assets.held;
    const run = (this.#run ??= {
      ...this.#shelf,
      id: createId(),
      writer: this.#shelf.store.writerOf(editor.project),
      origin: state.origin,
      files,
      isSent: false,
      isWritten: false,
      edits: 0,
    });
    run.isWritten = false;
    run.edits++;
    run.files = files;
    run.store.prepare?.(files.values());
    if (run.store.isLasting) this.#writeSoon();
  }

  #writeSoon(): void {
    const now = performance.now();
    this.#deadline ??= now + LONGEST_WAIT;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.write(false), Math.min(PAUSE, this.#deadline - now));
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = this.#deadline = undefined;
  }
}
