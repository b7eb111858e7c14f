import { AssetRenames } from '../../../core/assets/asset-renames.js';
import { describeCause } from '../../../core/thrown.js';
import { downloadCopy } from './download-copy.js';
import { FileError } from './file-error.js';
import { isStandIn, protectsOriginal, type Origin, type SavePhase } from './file-state.js';
import { mergeStored, newConflicts, settleConflicts } from './merging.js';
import type { ProjectFile } from './project-file.js';
import { zipProject } from './project-zip.js';
import { ask } from './questions.js';
import { readText } from './read-text.js';

const SLOW_MS = 700;
const STALLED_MS = 10_000;

/** A server that is saved to all the time must not keep one save going for ever. */
const MOST_TRIES = 5;
const REMEMBERED_OFFERS = 3;

/** What a server holds that has refused a save, because someone else saved first. */
export interface NewerCopy {
  readonly text: string;
  /** Makes the next save one that follows this version. */
  adopt(): void;
}

/** What the page around an editor adds to saving. */
export interface SavingPage {
  /** Undefined leaves the saving to us. Otherwise it resolves to whether the page stored the text. */
  offer(text: string, revision: number): Promise<boolean | NewerCopy> | undefined;
  /** The form whose data holds the project. */
  form(): HTMLFormElement | undefined;
  /** The name to download the page's own project under. */
  fileName(): string | undefined;
}

/** The project as it was when Save was pressed. */
interface Version {
  readonly opening: number;
  readonly origin: Origin;
  readonly revision: number;
  readonly text: string;
  /** Counts the times that this save has met a newer version. */
  readonly tries: number;
  readonly hasMerged: boolean;
  readonly isQuiet?: boolean;
}

type Outcome = 'merged' | 'unchanged' | 'overwrite' | 'download' | 'stop';

/** Hands the project to the page or its form, writes it back to its file, or downloads it. */
export class Saver {
  readonly #file: ProjectFile;
  readonly #page: SavingPage | undefined;
  /** Writes to disk take turns, so that an older text never lands last. */
  #writing: Promise<unknown> = Promise.resolve();
  #written: Version | undefined;
  /** A page may have stored these without our having heard of it yet. */
  #offered: string[] = [];
  #latestWait: Promise<unknown> | undefined;

  constructor(file: ProjectFile, page?: SavingPage) {
    this.#file = file;
    this.#page = page;
  }

  /** Resolves to whether the project was stored. A failure is shown to the user. */
  async save(): Promise<boolean> {
    const file = this.#file;
    const { editor } = file;
    file.flush();
    if (isStandIn(file.state) && !file.hasUnsavedEdits) {
      editor.notify({ key: 'load.notLoaded' }, 'error');
      return false;
    }
    try {
      const { opening } = file.state;
      // A stored project must never name a file that has yet to follow.
      if (editor.assets.canStore && editor.assets.held.size) {
        await this.#wait(editor.assets.storeHeld());
        if (opening !== file.state.opening) return false;
      }
      if (newConflicts(file).length && !(await settleConflicts(file))) return false;
      return await this.#store(this.#version());
    } catch (error) {
      void ask(editor, 'save.failed', {
        params: { cause: describeCause(error) },
        buttons: [['save.download', 'primary']],
      }).then((answer) => answer && this.downloadCopy());
      return false;
    }
  }

  /**
   * Offers unsaved edits to the page, and shows the user nothing: no question, notice or download.
   * Resolves to false where it would take one of those, or where the user is in the middle of a
   * gesture. Rejects if the page fails to store them.
   */
  async saveQuietly(): Promise<boolean> {
    const file = this.#file;
    const { editor, state } = file;
    const isPages = state.origin.kind === 'page' && !isStandIn(state) && !protectsOriginal(state);
    const mustWait = state.save !== 'idle' || editor.inGesture || editor.assets.held.size > 0;
    if (!isPages || mustWait || editor.conflicts.length) return false;
    if (!editor.dirty) return true;
    const version = { ...this.#version(), isQuiet: true };
    const offered = this.#page?.offer(version.text, version.revision);
    return !!offered && this.#storeInPage(version, offered);
  }

  /** A copy is no stand-in for a save, so the project stays unsaved. */
  async downloadCopy(): Promise<void> {
    try {
      await this.#deliver(this.#version());
    } catch (error) {
      void ask(this.#file.editor, 'save.failed', { params: { cause: describeCause(error) } });
    }
  }

  /** `earlier` is the try that met a newer version. */
  #version(earlier?: Version, outcome?: Outcome): Version {
    const { state, text, editor } = this.#file;
    const tries = earlier ? earlier.tries + 1 : 0;
    if (tries > MOST_TRIES) throw new FileError('save.contended');
    const hasMerged = outcome === 'merged' || !!earlier?.hasMerged;
    return {
      opening: state.opening,
      origin: state.origin,
      revision: editor.revision,
      text,
      tries,
      hasMerged,
    };
  }

  /** Merges what the project's place holds now, and asks the user whatever that leaves open. */
  async #meetChange(
    version: Version,
    text: string | undefined,
    isOrigin: boolean,
  ): Promise<Outcome> {
    const file = this.#file;
    if (version.opening !== file.state.opening) return 'stop';
    const canMerge = isOrigin && text !== undefined;
    const result = canMerge ? mergeStored(file, text, this.#offered) : 'refused';
    if (result !== 'refused') return (await settleConflicts(file)) ? result : 'stop';

    const answer = await ask(file.editor, 'save.changed', {
      params: {
        name: (isOrigin ? version.origin.name : undefined) ?? this.#page?.fileName() ?? 'data.json',
      },
      buttons: [['save.download'], ['save.overwrite', 'danger']],
    });
    if (!answer || version.opening !== file.state.opening) return 'stop';
    return answer === 'save.overwrite' ? 'overwrite' : 'download';
  }

  #store(version: Version): boolean | Promise<boolean> {
    const { state } = this.#file;
    const { handle, isConverted } = version.origin;
    const page = isStandIn(state) || protectsOriginal(state) ? undefined : this.#page;
    const offered = page?.offer(version.text, version.revision);
    if (offered) return this.#storeInPage(version, offered);
    const form = page?.form();
    if (form) return this.#pointToForm(form);
    if (!handle || isConverted) return this.#download(version);
    const written = this.#writing.then(() => this.#writeBack(version, handle));
    this.#writing = written.catch(() => {});
    return written;
  }

  async #storeInPage(version: Version, offered: Promise<boolean | NewerCopy>): Promise<boolean> {
    this.#offered = [version.text, ...this.#offered].slice(0, REMEMBERED_OFFERS);
    const answer = await this.#wait(offered);
    if (!answer) return false;
    if (answer !== true) return !version.isQuiet && this.#storeAfter(version, answer);
    this.#offered = this.#offered.slice(0, Math.max(0, this.#offered.indexOf(version.text)));
    // The user's file on disk is still as it was.
    this.#stored(version, !version.origin.handle);
    return true;
  }

  async #storeAfter(version: Version, newer: NewerCopy): Promise<boolean> {
    const file = this.#file;
    const outcome = await this.#meetChange(version, newer.text, version.origin.kind === 'page');
    if (outcome === 'download') return this.#download(version);
    // Once it is merged, later saves follow it, though this one may stop at a conflict.
    if (outcome === 'overwrite' || file.state.origin.text === newer.text) newer.adopt();
    return outcome !== 'stop' && this.#store(this.#version(version, outcome));
  }

  /** A submit may publish, and leaves the page, so a Ctrl+S out of habit must not do it unasked. */
  #pointToForm(form: HTMLFormElement): boolean {
    void ask(this.#file.editor, 'save.inForm', {
      buttons: [['save.download'], ['save.submit', 'primary']],
    }).then((answer) => {
      if (answer === 'save.download') void this.downloadCopy();
      if (answer === 'save.submit') form.requestSubmit();
    });
    return false;
  }

  async #download(version: Version): Promise<boolean> {
    let hasArrived = false;
    await this.#deliver(version, () => {
      hasArrived = true;
      this.#markSaved(version);
    });
    return hasArrived;
  }

  /** While files are held in the page, the download is a zip that has them too. */
  async #deliver({ origin, text }: Version, arrived?: () => void): Promise<void> {
    const { editor } = this.#file;
    const { held } = editor.assets;
    const { files } = held;
    const name = this.#downloadName(origin);
    if (!files.size) {
      return downloadCopy(editor, { name: name.replace(/\.zip$/i, '.json'), text }, arrived);
    }
    const inner = /^untitled\.json$|\.zip$/i.test(name) ? 'data.json' : name;
    const zip = await zipProject(editor, inner, text);
    downloadCopy(editor, { name: name.replace(/(\.json|\.zip)?$/i, '.zip'), text, zip }, () => {
      held.markSaved(files);
      arrived?.();
    });
  }

  async #writeBack(version: Version, handle: FileSystemFileHandle): Promise<boolean> {
    const { origin, text } = version;
    const onDisk = await readText(await handle.getFile()).catch(() => undefined);
    // An earlier save may have landed while this one waited its turn.
    const isOurs = this.#written?.origin.handle === handle && this.#written.text === onDisk;
    if (onDisk !== origin.text && !isOurs) {
      const outcome = await this.#meetChange(version, onDisk, true);
      if (outcome === 'download') return this.#download(version);
      if (outcome === 'stop') return false;
      // The file may have changed again while the user was being asked.
      if (outcome !== 'overwrite') return this.#writeBack(this.#version(version, outcome), handle);
    }
    // The browser swaps the new file in only once all of it is written.
    const writable = await handle.createWritable();
    await this.#wait(new Blob([text]).stream().pipeTo(writable));
    this.#written = version;
    this.#stored(version, true);
    return true;
  }

  /** Shows how long the latest save is taking. It never gives up, as the answer may yet come. */
  async #wait<Result>(answer: Promise<Result>): Promise<Result> {
    const file = this.#file;
    const { opening } = file.state;
    const enter = (phase: SavePhase): void => {
      const isLatest = this.#latestWait === answer && file.state.opening === opening;
      if (isLatest) file.send({ type: 'save', phase });
    };
    this.#latestWait = answer;
    enter('saving');
    const timers = [
      setTimeout(() => enter('slow'), SLOW_MS),
      setTimeout(() => enter('stalled'), STALLED_MS),
    ];
    try {
      return await answer;
    } finally {
      timers.forEach(clearTimeout);
      enter('idle');
    }
  }

  #stored(version: Version, isAtOrigin: boolean): void {
    const { opening, text } = version;
    if (isAtOrigin) this.#file.send({ type: 'stored', opening, text });
    this.#markSaved(version);
    const { editor } = this.#file;
    const count = editor.assets.held.unsaved.length;
    if (count) return editor.notify({ key: 'save.withoutFiles', params: { count } }, 'error');
    if (!version.isQuiet)
      editor.notify({ key: version.hasMerged ? 'review.merged' : 'save.saved' });
    editor
      .service(AssetRenames)
      .finish()
      .catch((error: unknown) => editor.notify(describeCause(error), 'error'));
  }

  #markSaved({ opening, revision }: Version): void {
    if (opening === this.#file.state.opening) this.#file.editor.markSaved(revision);
  }

  #downloadName({ name, isConverted }: Origin): string {
    const plain = (name ?? this.#page?.fileName() ?? 'data.json').replace(/.*\//, '');
    return isConverted ? plain.replace(/(\.json|\.zip)?$/, '-converted.json') : plain;
  }
}
