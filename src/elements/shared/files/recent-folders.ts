import { supported } from 'browser-fs-access';
import { createStore, get, set } from 'idb-keyval';
import { Strings } from '../../strings/strings.js';
import type { Action, ActionContext } from '../actions/action.js';
import { maySwapProject } from '../actions/editor-actions.js';
import { FileError } from './file-error.js';
import { mayUse, readFolder, type Folder } from './folder.js';
import type { Opener } from './opener.js';
import type { ProjectFile } from './project-file.js';

const FOLDERS_KEPT = 5;

/** The stored format is a list of these under a page's address, the latest first. */
interface Recent {
  readonly folder: FileSystemDirectoryHandle;
  /** The project's, from the folder's own name on. */
  readonly path: string;
}

const DATABASE = 'scene-elements.recent';
const store = createStore(DATABASE, 'folders');
/** Reading would create it, and a page whose user has opened no folder should store nothing. */
const hasDatabase = async (): Promise<boolean> =>
  (await indexedDB.databases()).some(({ name }) => name === DATABASE);

/** Other pages of a site may edit its own documents, and should not offer the user's games. */
const pageKey = (): string => location.pathname + location.search;

const isSame = async (a: Recent, b: Recent): Promise<boolean> =>
  a.path === b.path && a.folder.isSameEntry(b.folder);

/** Offers the folders that were last opened on this page, in browsers that can find them again. */
export class RecentFolders {
  readonly #file: ProjectFile;
  readonly #opener: Opener;
  #removeActions: (() => void) | undefined;
  #turn: Promise<void> = Promise.resolve();

  constructor(file: ProjectFile, opener: Opener) {
    this.#file = file;
    this.#opener = opener;
    file.subscribe(({ type }) => {
      const { folder, name } = file.state.origin;
      if (type !== 'opened' || !folder?.handle || !name) return;
      this.#update({ folder: folder.handle, path: name }, 'add');
    });
  }

  /** Offers those that are stored now. */
  load(): void {
    if (supported) this.#update();
  }

  #update(recent?: Recent, how?: 'add' | 'remove'): void {
    const update = async (): Promise<void> => {
      if (!recent && !(await hasDatabase())) return;
      const list = recent && how === 'add' ? [recent] : [];
      for (const other of (await get<Recent[]>(pageKey(), store)) ?? []) {
        if (list.length < FOLDERS_KEPT && !(recent && (await isSame(other, recent))))
          list.push(other);
      }
      if (recent) await set(pageKey(), list, store);
      this.#offer(list);
    };
    // Storage that is blocked costs only the list.
    this.#turn = this.#turn.then(update).catch(() => {});
  }

  #offer(list: readonly Recent[]): void {
    const { editor } = this.#file;
    const actions = list.map((recent, index): Action => {
      const { name } = recent.folder;
      const isAmbiguous = list.some((other) => other !== recent && other.folder.name === name);
      const isWanted = (context: ActionContext): boolean =>
        context.place !== 'toolbar' || (index === 0 && this.#isBeforeWork());
      return {
        id: `recent.${index}`,
        label: editor
          .service(Strings)
          .format({ key: 'open.recent', params: { name: isAmbiguous ? recent.path : name } }),
        places: ['file-menu', 'toolbar'],
        group: 'recent',
        when: (context) => maySwapProject(context) && isWanted(context),
        run: () => this.#opener.openFolder(this.#read(recent), recent.path),
      };
    });
    this.#removeActions?.();
    this.#removeActions = editor
      .registry('actions')
      .addBuiltIn(actions.map((action) => [action.id, action]));
  }

  /** The user has neither opened anything of their own nor edited what the page gave. */
  #isBeforeWork(): boolean {
    const { state, editor } = this.#file;
    return state.origin.kind !== 'user' && !editor.canUndo && !editor.dirty;
  }

  async #read(recent: Recent): Promise<Folder> {
    const { folder } = recent;
    if (!(await mayUse(folder))) throw new DOMException('The user refused.', 'AbortError');
    try {
      return await readFolder(folder);
    } catch (cause) {
      if ((cause as DOMException).name !== 'NotFoundError') throw cause;
      this.#update(recent, 'remove');
      throw new FileError('open.folderGone', { name: folder.name }, { cause });
    }
  }
}
