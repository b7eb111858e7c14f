import type { Editor } from '../editor/editor.js';
import { ProjectError } from '../project-error.js';
import { describeCause } from '../thrown.js';
import { assetKey, checkAssetPath } from './asset-path.js';
import { AssetUses } from './asset-uses.js';
import { fontPages } from './font-pages.js';
import { copyOf, isSameFile } from './same-file.js';

/** The names that one file has had since the project was opened. */
interface Aliases {
  /** What was stored under each, or undefined once that copy has been removed. */
  readonly copies: Map<string, Blob | undefined>;
  latest: string;
}

const endingOf = (path: string): string => /\.[^./]*$/.exec(path)?.[0] ?? '';
const folderOf = (path: string): string => path.replace(/[^/]*$/, '');

/**
 * Renames files together with their uses: `editor.service(AssetRenames)`. The saved project names
 * the old path until it is saved again, so a file keeps both names until then.
 */
export class AssetRenames {
  static readonly serviceKey = 'scene-elements/AssetRenames';
  readonly #editor: Editor;
  readonly #uses: AssetUses;
  readonly #aliases = new Map<string, Aliases>();

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#uses = editor.service(AssetUses);
    editor.subscribe((event) => {
      if (event.type === 'open') this.#aliases.clear();
      if (event.type === 'change') this.#bringBackUsed();
    });
  }

  /** One undo step. Rejects with a `ProjectError`, and then nothing has changed. */
  async rename(from: string, to: string): Promise<void> {
    const editor = this.#editor;
    const { assets, project } = editor;
    const [oldPath, newPath] = [assetKey(from), checkAssetPath(to)];
    if (oldPath === newPath) return;
    await this.#check(oldPath, newPath);
    const file = await copyOf(await assets.read(oldPath));
    if (editor.project !== project) return;

    const isUnnamed = !this.#uses.has(oldPath) && !editor.dirty;
    const isMoved = isUnnamed && assets.canRemove(oldPath) && !this.isSuperseded(newPath);
    if (isMoved) await assets.rename(oldPath, newPath);
    else await this.#copy(file, oldPath, newPath);
    const aliases = this.#aliases.get(oldPath) ?? { copies: new Map(), latest: newPath };
    aliases.latest = newPath;
    aliases.copies.set(oldPath, isMoved ? undefined : file).set(newPath, file);
    this.#aliases.set(oldPath, aliases).set(newPath, aliases);
    assets.touch([oldPath, newPath]);
  }

  /** Whether the file only waits for the next save to remove it. Lists leave it out. */
  isSuperseded(path: string): boolean {
    const aliases = this.#aliases.get(assetKey(path));
    if (!aliases?.copies.get(assetKey(path)) || this.#uses.has(path)) return false;
    const isAnyUsed = [...aliases.copies.keys()].some((name) => this.#uses.has(name));
    return isAnyUsed || aliases.latest !== assetKey(path);
  }

  /** Removes the superseded files. Save calls it, and so should a host that saves by other means. */
  async finish(): Promise<void> {
    const editor = this.#editor;
    const { assets } = editor;
    for (const [path, { copies }] of [...this.#aliases]) {
      if (!this.isSuperseded(path) || !assets.canRemove(path)) continue;
      const stored = await assets.read(path).catch(() => undefined);
      const isUntouched = stored && (await isSameFile(stored, copies.get(path)!));
      if (editor.dirty || !this.isSuperseded(path)) return;
      if (isUntouched) {
        await assets.remove(path);
        copies.set(path, undefined);
      } else {
        // Someone has put other work under that name.
        copies.delete(path);
        this.#aliases.delete(path);
        assets.touch([path]);
      }
    }
    this.#bringBackUsed();
  }

  async #check(from: string, to: string): Promise<void> {
    const { assets, editable, readonly } = this.#editor;
    if (!editable) throw new ProjectError(readonly ? 'refused.readonly' : 'refused.playing');
    const ending = endingOf(from);
    if (endingOf(to).toLowerCase() !== ending.toLowerCase()) {
      throw new ProjectError('asset.otherEnding', { ending });
    }
    await assets.refresh();
    const pages = await fontPages(assets, [...(await assets.list()), ...this.#uses.paths]);
    const font = pages.get(from);
    if (font) throw new ProjectError('asset.fontPage', { font });
    if (folderOf(from) !== folderOf(to) && [...pages.values()].includes(from)) {
      throw new ProjectError('asset.fontFolder');
    }
    const isOwnOldName = this.isSuperseded(to) && this.#aliases.get(from)?.copies.has(to);
    if (!isOwnOldName && (await assets.has(to)))
      throw new ProjectError('asset.taken', { path: to });
  }

  async #copy(file: Blob, from: string, to: string): Promise<void> {
    const editor = this.#editor;
    const { assets, project } = editor;
    const wasThere = this.isSuperseded(to);
    try {
      await assets.write(to, file);
      if (editor.project === project) editor.replaceAsset(from, to);
    } catch (error) {
      if (!wasThere && assets.canRemove(to)) await assets.remove(to);
      throw error;
    }
  }

  /** Undo and redo can lead back to a name whose file a save has removed. */
  #bringBackUsed(): void {
    const editor = this.#editor;
    for (const [path, { copies }] of this.#aliases) {
      if (copies.get(path) || !this.#uses.has(path)) continue;
      const [twin, file] = [...copies].find(([, copy]) => copy) ?? [];
      if (!twin) continue;
      copies.set(path, file);
      this.#restore(path, twin).catch((error: unknown) =>
        editor.notify(describeCause(error), 'error'),
      );
    }
  }

  async #restore(path: string, twin: string): Promise<void> {
    const { assets } = this.#editor;
    const { copies } = this.#aliases.get(path)!;
    const file = await copyOf(await assets.read(twin));
    const isTaken = await assets.has(path);
    if (this.#aliases.get(path)?.copies !== copies) return;
    if (isTaken) {
      // Another file has that name now.
      copies.delete(path);
      this.#aliases.delete(path);
      return;
    }
    copies.set(path, file).set(twin, file);
    await assets.write(path, file);
  }
}
