import { copyOf } from '../../../core/assets/same-file.js';
import { parseProject } from '../../../core/file/parse-project.js';
import { fingerprint } from '../../../core/fingerprint.js';
import { mergeProjects } from '../../../core/merge/merge-projects.js';
import { FileError } from '../../shared/files/file-error.js';
import { isStandIn, lacksFolder, type Origin } from '../../shared/files/file-state.js';
import { mayUse, pickFolder, readFolder, type Folder } from '../../shared/files/folder.js';
import { readProjectText } from '../../shared/files/merging.js';
import { assetsIn, type Opener } from '../../shared/files/opener.js';
import type { ProjectFile } from '../../shared/files/project-file.js';
import { readText } from '../../shared/files/read-text.js';
import { isSameContent } from '../../shared/files/same-content.js';
import type { Draft } from './draft.js';
import { Recorder, type Shelf } from './recorder.js';
import { summarize, type Summary } from './summary.js';

export interface Offer {
  readonly draft: Draft;
  /** Its edits were made to another text than the open one. */
  readonly isStale: boolean;
  /** Only a draft of the open file can be compared with it. */
  readonly summary: Summary | undefined;
}

/** Copies, since what IndexedDB gives may become unreadable once its record is deleted. */
async function filesOf(draft: Draft): Promise<Map<string, Blob>> {
  const files = new Map<string, Blob>();
  for (const [path, blob] of draft.files ?? []) files.set(path, await copyOf(blob));
  return files;
}

/** Keeps unsaved edits in the browser, and offers back those that were left there. */
export class Drafts {
  readonly recorder: Recorder;
  readonly #file: ProjectFile;
  readonly #opener: Opener;
  readonly #changed: () => void;
  #shelf: Shelf | undefined;
  #offers: readonly Offer[] = [];
  #searches = 0;
  #error: unknown;
  #hasFailed = false;

  constructor(file: ProjectFile, opener: Opener, changed: () => void) {
    this.#file = file;
    this.#opener = opener;
    this.#changed = changed;
    this.recorder = new Recorder(file, (task) => this.#guard(task));
    file.subscribe(({ type }) => type === 'opened' && void this.search());
  }

  /** The newest first. */
  get offers(): readonly Offer[] {
    return this.#offers;
  }

  /** Why storage failed, until the user has seen it. */
  get error(): unknown {
    return this.#error;
  }

  /** Undefined keeps no drafts. */
  use(shelf: Shelf | undefined): void {
    const isSame = shelf?.store === this.#shelf?.store && shelf?.key === this.#shelf?.key;
    if (!isSame) this.#shelf = shelf;
    this.recorder.use(this.#shelf);
    if (!isSame) void this.search();
  }

  /** Looks for drafts to offer, and deletes those that the open file turns out to hold. */
  async search(): Promise<void> {
    const search = ++this.#searches;
    const shelf = this.#shelf;
    this.#setOffers([]);
    if (!shelf) return;
    this.#noteScriptsText();
    await this.#guard(async () => {
      const drafts = await shelf.store.abandoned(shelf.key);
      const { state } = this.#file;
      if (search !== this.#searches || isStandIn(state)) return;
      const { name, text } = state.origin;
      // After a crash the page shows its own project, whichever file was open.
      const relevant = drafts.filter((draft) => name === undefined || draft.name === name);
      const stored = relevant.filter((draft) => !draft.files && isSameContent(draft.text, text));
      const unsaved = relevant.filter((draft) => !stored.includes(draft));
      this.#setOffers(unsaved.sort((a, b) => b.time - a.time).map((draft) => this.#offer(draft)));
      for (const draft of stored) await shelf.store.delete(draft);
    });
  }

  /** Call it from a click, so that the browser can ask about the draft's folder. */
  restore(draft: Draft): Promise<boolean> {
    const file = this.#file;
    const shelf = this.#shelf!;
    return this.#opener.explain(async () => {
      const { name, text, base, baseText } = draft;
      const { origin } = file.state;
      if (origin.kind === 'script' && name === undefined && baseText && !origin.isConverted) {
        await this.#restoreInPlace(draft, baseText);
        return true;
      }
      const place: Origin =
        name === origin.name ? origin : { kind: 'user', name, text: baseText ?? '' };
      const { isStale } = this.#offer(draft);
      const folder = place.folder ? undefined : this.#reopenFolder(draft);
      const project = parseProject(text);
      const files = await filesOf(draft);
      const restored = { ...place, draftBase: base, files };
      if (!(await this.#opener.openUnsaved(project, restored))) return false;
      const { opening } = file.state;
      this.#catchUp(isStale ? baseText : place.text, isStale);
      // The user has chosen among the drafts. The others wait for the next visit.
      this.#searches++;
      // The old record goes only once the new one is safe.
      if (await this.recorder.write(false)) await this.#guard(() => shelf.store.delete(draft));
      const found = await folder;
      // Where that fails, a banner asks the user for the folder.
      if (found) await this.#locate(found, opening).catch(() => {});
      return true;
    });
  }

  /** Lets the user pick the folder of a restored project. Call it from a click. */
  chooseFolder(): Promise<boolean> {
    const { opening } = this.#file.state;
    return this.#opener.explain(async () => {
      await this.#locate(await pickFolder(), opening);
      return true;
    });
  }

  async discard(draft: Draft): Promise<void> {
    const { store } = this.#shelf!;
    if (await this.#guard(() => store.delete(draft))) this.putOff(draft);
  }

  /** Stops offering a draft until the next visit. */
  putOff(draft: Draft): void {
    this.#setOffers(this.#offers.filter((offer) => offer.draft !== draft));
  }

  dismissError(): void {
    this.#error = undefined;
    this.#changed();
  }

  /** A script's project may have been edited since its source was read, or have none, as a shared one. */
  #noteScriptsText(): void {
    const file = this.#file;
    const { origin, opening } = file.state;
    if (origin.kind !== 'script' || origin.isConverted || file.editor.dirty) return;
    file.send({ type: 'stored', opening, text: file.text });
  }

  /** Makes the draft's edits as one step. Opening it would take the editor out of a shared project. */
  async #restoreInPlace(draft: Draft, baseText: string): Promise<void> {
    const files = await filesOf(draft);
    const { editor, text } = this.#file;
    const { store } = this.#shelf!;
    const components = [...editor.registry('components').items.values()];
    editor.revertTo(
      mergeProjects(readProjectText(baseText), draft.text, text, { components }).project,
    );
    this.#setOffers([]);
    editor.assets.held.set(files);
    await editor.assets.storeHeld();
    const isSafe = !this.#file.hasUnsavedEdits || (await this.recorder.write(false));
    if (isSafe) await this.#guard(() => store.delete(draft));
  }

  /** Merges the stored file into a draft that has just opened, which also makes it the saved version. */
  #catchUp(baseText: string | undefined, isStale: boolean): void {
    const { editor, state } = this.#file;
    if (!baseText || state.origin.isConverted || !editor.editable) return;
    editor.merge(state.origin.text, { base: readProjectText(baseText) });
    if (isStale) editor.notify({ key: 'review.draftMerged' });
  }

  #offer(draft: Draft): Offer {
    const { editor, state } = this.#file;
    const isSameFile = draft.name === state.origin.name;
    // A project that starts empty gets new ids on each visit, and is no other version for that.
    const hasVersions = isSameFile && state.origin.kind !== 'blank';
    const isStale = hasVersions && draft.base !== fingerprint(state.origin.text);
    return {
      draft,
      isStale,
      summary: isSameFile
        ? summarize(isStale && draft.baseText ? draft.baseText : editor.project, draft.text)
        : undefined,
    };
  }

  #setOffers(offers: readonly Offer[]): void {
    this.#offers = offers;
    this.#changed();
  }

  /** Undefined when the draft knows of none, the user refuses, or it has moved. */
  async #reopenFolder({ folder }: Draft): Promise<Folder | undefined> {
    try {
      return folder && (await mayUse(folder)) ? await readFolder(folder) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Gives a restored project its assets and its file again. */
  async #locate(folder: Folder, opening: number): Promise<void> {
    const file = this.#file;
    const { name = '', draftBase } = file.state.origin;
    // The user may pick a folder above or below the one that they picked before.
    const inside = (path: string): string => path.slice(path.indexOf('/'));
    const entry =
      folder.entries.find(({ path }) => inside(path) === inside(name)) ??
      folder.entries.find(
        ({ path }) => `/${path}`.endsWith(`/${name}`) || name.endsWith(`/${path}`),
      );
    if (!entry) throw new FileError('draft.wrongFolder', { name });
    const onDisk = await readText(entry.file);
    if (file.state.opening !== opening || !lacksFolder(file.state)) return;
    // A file that has changed since the draft stays unknown, so that Save merges it.
    const text = fingerprint(onDisk) === draftBase ? onDisk : file.state.origin.text;
    const assets = assetsIn(folder, entry.path);
    file.send({ type: 'located', place: { text, handle: entry.handle, folder: assets } });
  }

  /** Reports a failure once, and again only after storage has worked in between. */
  async #guard(task: () => Promise<void>): Promise<boolean> {
    try {
      await task();
      this.#hasFailed = false;
    } catch (error) {
      if (!this.#hasFailed) this.#error = error ?? 'AbortError';
      this.#hasFailed = true;
      this.#changed();
    }
    return !this.#hasFailed;
  }
}
