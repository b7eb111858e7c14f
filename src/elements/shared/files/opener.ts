import { fileOpen } from 'browser-fs-access';
import { copyOf } from '../../../core/assets/same-file.js';
import type { Editor } from '../../../core/editor/editor.js';
import { createProject } from '../../../core/file/empty-project.js';
import { serializeProject } from '../../../core/file/serialize-project.js';
import { chooseImporter, findSibling } from '../../../core/importers/choose-importer.js';
import type { ImportContext, Imported, Importer } from '../../../core/importers/importer.js';
import type { Project } from '../../../core/model/project.js';
import type { Target } from '../../../core/model/target.js';
import { describeCause } from '../../../core/thrown.js';
import { stageTop } from '../clipboard.js';
import type { DropPlace } from '../drop-place.js';
import { AssetFolder } from './asset-folder.js';
import { FileError } from './file-error.js';
import { IDLE, type Origin } from './file-state.js';
import {
  createFile,
  findAssetsPath,
  findProjects,
  pickFolder,
  type Entry,
  type Folder,
} from './folder.js';
import { letPagePaint, LONG_READ } from './long-read.js';
import { readProjectText, textOf } from './merging.js';
import type { ProjectFile } from './project-file.js';
import { zipImporter } from './project-zip.js';
import { ask, chooseProject, showImportReport } from './questions.js';
import { readText } from './read-text.js';
import type { Saver } from './saver.js';

/** Our own format, and so the only one that Save writes back to. */
const projectImporter: Importer = {
  id: 'project',
  accept: ['.json', 'application/json'],
  read: async (file) => ({ project: readProjectText(await readText(file)) }),
};

const builtInImporters = [projectImporter, zipImporter];

type Addition = Extract<Imported, { edit: unknown }>;
type Opened = Extract<Imported, { project: Project }>;

/** What the user handed over. `chosen` are the entries to read, and the rest are their siblings. */
interface Delivery {
  readonly chosen: readonly Entry[];
  readonly folder?: Folder;
  readonly place?: DropPlace;
}

/** The assets of the project at `path` in a folder. */
export function assetsIn(folder: Folder, path: string): AssetFolder {
  return new AssetFolder(folder, findAssetsPath(folder, path));
}

/**
 * Opens what the user picks or drops. Each method asks about unsaved edits first, shows the user
 * any failure, and resolves to whether something was opened or added.
 */
export class Opener {
  readonly #file: ProjectFile;
  readonly #editor: Editor;
  readonly #saver: Saver;
  readonly #isEphemeral: () => boolean;
  #reading: AbortController | undefined;

  constructor(file: ProjectFile, saver: Saver, isEphemeral = (): boolean => false) {
    this.#file = file;
    this.#editor = file.editor;
    this.#saver = saver;
    this.#isEphemeral = isEphemeral;
    this.#editor
      .registry('importers')
      .addBuiltIn(builtInImporters.map((importer) => [importer.id, importer]));
    file.subscribe(({ type }) => type === 'opened' && this.#reading?.abort());
  }

  /** Whether to ask before the project is left. */
  wouldLoseWork(): boolean {
    this.#file.flush();
    return !this.#isEphemeral() && this.#file.hasUnsavedEdits;
  }

  /** Resolves to whether the user has saved or given up the open project's edits. */
  async confirmLeaving(): Promise<boolean> {
    const { opening } = this.#file.state;
    const isStillOpen = (): boolean => opening === this.#file.state.opening;
    // Edits made while a slow save runs are asked about again.
    while (this.wouldLoseWork()) {
      const answer = await ask(this.#editor, 'open.unsaved', {
        buttons: [['open.discard'], ['save.save', 'primary']],
      });
      if (!answer || !isStillOpen()) return false;
      const { held } = this.#editor.assets;
      if (answer === 'open.discard') {
        this.#editor.markSaved();
        held.markSaved();
      } else {
        if (!(await this.#saver.save())) return false;
        if (held.unsaved.length && !this.#editor.dirty) await this.#saver.downloadCopy();
      }
      if (!isStillOpen()) return false;
    }
    return true;
  }

  openNew(project = createProject({ camera: true })): Promise<boolean> {
    const text = serializeProject(project);
    return this.#replace(project, { kind: 'user', text, name: 'untitled.json' });
  }

  /** Call it from a click. */
  pickFiles(): Promise<boolean> {
    return this.explain(async () => {
      const importers = [...this.#importers];
      const patterns = importers.flatMap(({ accept }) => accept);
      const picked = await fileOpen({
        extensions: patterns.filter((pattern) => pattern.startsWith('.')),
        mimeTypes: patterns.filter((pattern) => !pattern.startsWith('.')),
        multiple: importers.some((importer) => !builtInImporters.includes(importer)),
      });
      const files = Array.isArray(picked) ? picked : [picked];
      const chosen = files.map((file) => ({ path: file.name, file, handle: file.handle }));
      return this.#import({ chosen });
    });
  }

  /** Call it from a click. */
  pickFolder(): Promise<boolean> {
    return this.openFolder(pickFolder());
  }

  openFiles(chosen: readonly Entry[], place?: DropPlace): Promise<boolean> {
    return this.explain(() => this.#import({ chosen, place }));
  }

  /** `path` names the project to take, should the folder hold several. */
  openFolder(reading: Promise<Folder>, path?: string): Promise<boolean> {
    return this.explain(async () => {
      const folder = await reading;
      const projects = await findProjects(folder);
      if (!projects.length) return this.#startIn(folder);
      const named = projects.find((entry) => entry.path === path);
      const chosen = named ?? (await chooseProject(this.#editor, projects));
      return this.#import({ chosen: [chosen], folder });
    });
  }

  /** Opens a project that is stored nowhere in place of what `origin` holds. */
  async openUnsaved(project: Project, origin: Origin): Promise<boolean> {
    if (this.wouldLoseWork() && !(await this.confirmLeaving())) return false;
    this.#file.open(project, origin);
    this.#editor.markSaved(null);
    return true;
  }

  /** Shows the user why `open` failed, unless they cancelled it. */
  async explain(
    open: () => Promise<boolean>,
    topic: 'load.failed' | 'open.importFailed' = 'load.failed',
  ): Promise<boolean> {
    try {
      return await open();
    } catch (error) {
      const isCancelled = error instanceof DOMException && error.name === 'AbortError';
      if (!isCancelled) void ask(this.#editor, topic, { params: { cause: describeCause(error) } });
      return false;
    }
  }

  get #importers(): Iterable<Importer> {
    return this.#editor.registry('importers').items.values();
  }

  async #import(delivery: Delivery): Promise<boolean> {
    const { chosen } = delivery;
    if (!chosen.length) return false;
    this.#reading?.abort();
    const { signal } = (this.#reading = new AbortController());
    const files = chosen.map(({ file }) => file);
    const choice = await chooseImporter(this.#importers, files);
    if (!choice) throw new FileError('open.unknownKind', { name: files[0]!.name });
    const { importer } = choice;
    const entries = chosen.filter(({ file }) => choice.files.includes(file));
    return this.explain(
      () => this.#read(importer, entries, delivery, signal),
      builtInImporters.includes(importer) ? 'load.failed' : 'open.importFailed',
    );
  }

  async #read(
    importer: Importer,
    entries: readonly Entry[],
    { chosen, folder, place }: Delivery,
    signal: AbortSignal,
  ): Promise<boolean> {
    const editor = this.#editor;
    const paths = new Map((folder?.entries ?? chosen).map(({ file, path }) => [file, path]));
    const files = [...paths.keys()];
    const { destination = stageTop(editor), point } = place ?? {};
    const additions: Addition[] = [];
    for (const entry of entries) {
      const sibling = (path: string): File | undefined => findSibling(paths, entry.file, path);
      const result = await this.#readShowingProgress(importer, entry.file, {
        editor,
        files,
        sibling,
        destination,
        point,
        signal,
      });
      signal.throwIfAborted();
      if ('edit' in result) additions.push(result);
      else if ('run' in result) await result.run();
      else if (importer === projectImporter)
        return this.#openProject(result.project, entry, folder);
      else if (importer === zipImporter) return this.#openZip(result, entry);
      else return this.#openImported(result, entry);
    }
    const added = editor.transact('import', () =>
      additions.flatMap((addition): readonly Target[] => {
        const made = addition.edit();
        return Array.isArray(made) ? made : [];
      }),
    );
    if (added.length) {
      editor.select(added);
      editor.request({ action: 'reveal', targets: added });
    }
    return true;
  }

  /** Others' importers may have questions to ask, which the cover would hide. */
  async #readShowingProgress(
    importer: Importer,
    file: File,
    context: ImportContext,
  ): Promise<Imported> {
    const isLong = file.size > LONG_READ && builtInImporters.includes(importer);
    if (!isLong) return importer.read(file, context);
    this.#file.send({ type: 'load', part: 'file', load: { phase: 'loading' } });
    try {
      await letPagePaint();
      return await importer.read(file, context);
    } finally {
      this.#file.send({ type: 'load', part: 'file', load: IDLE });
    }
  }

  async #openProject(project: Project, { path, handle }: Entry, from?: Folder): Promise<boolean> {
    const folder = from && assetsIn(from, path);
    const origin: Origin = { kind: 'user', text: textOf(project), name: path, handle, folder };
    if (!(await this.#replace(project, origin))) return false;
    this.#announce(project, path);
    return true;
  }

  /** Offers to start a project in a folder that has none. */
  async #startIn(folder: Folder): Promise<boolean> {
    const { handle, entries } = folder;
    const name = handle?.name.normalize() ?? entries[0]?.path.split('/')[0] ?? 'untitled';
    const answer = await ask(this.#editor, 'open.empty', {
      params: { name },
      buttons: [['open.create', 'primary']],
    });
    if (!answer || !(await this.confirmLeaving())) return false;
    const project = createProject({ camera: true });
    const file = new File([project.source], 'data.json');
    const created = handle && (await createFile(handle, file));
    return this.#openProject(project, { path: `${name}/data.json`, file, handle: created }, folder);
  }

  async #openZip({ project, assets }: Opened, { path }: Entry): Promise<boolean> {
    const origin: Origin = { kind: 'user', text: project.source, name: path, files: assets };
    if (!(await this.#replace(project, origin))) return false;
    this.#editor.assets.held.markSaved(assets);
    this.#announce(project, path);
    return true;
  }

  #announce({ imported }: Project, name: string): void {
    if (imported) showImportReport(this.#editor, imported);
    else this.#editor.notify({ key: 'open.opened', params: { name } });
  }

  /** It keeps no handle, so that our format is never saved over another. */
  async #openImported({ project, assets }: Opened, { file }: Entry): Promise<boolean> {
    const copies = await Promise.all(
      Array.from(assets ?? [], async ([path, asset]) => [path, await copyOf(asset)] as const),
    );
    const stem = file.name.replace(/\.[^.]*$/, '');
    // The importer may keep its project.
    return this.openUnsaved(project.clone(), {
      kind: 'user',
      text: '',
      name: file.name.endsWith('.json') ? `${stem}-imported.json` : `${stem}.json`,
      files: new Map(copies),
    });
  }

  async #replace(project: Project, origin: Origin): Promise<boolean> {
    const file = this.#file;
    const before = file.state.origin;
    if (this.wouldLoseWork() && !(await this.confirmLeaving())) return false;
    const { handle, text } = file.state.origin;
    // The user may just have saved to the very file that was read for opening.
    if (handle && text !== before.text && (await origin.handle?.isSameEntry(handle))) {
      file.open(readProjectText(text), { ...origin, text });
    } else {
      file.open(project, origin);
    }
    return true;
  }
}
