import { allRecords } from '../components/uses.js';
import type { Editor } from '../editor/editor.js';
import type { Change } from '../model/change.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';
import { assetKey } from './asset-path.js';
import { mapPaths, mapPathsInData, type PathMap } from './map-paths.js';

const LOOKS_LIKE_FILE = /\.(png|jpe?g|gif|webp|avif|bmp|svg|mp3|wav|ogg|m4a|fnt|xml)$/i;

/** The records that name one file, as ids by scope. */
type Holders = Map<Scope, Set<string>>;

/** Calls `found` with each file that a walk over texts comes across. */
function finder(found: (path: string) => void): PathMap {
  return (text, isAssetField) => {
    const isFile = isAssetField || LOOKS_LIKE_FILE.test(text);
    if (isFile && !text.startsWith('data:')) found(assetKey(text));
    return text;
  };
}

/**
 * Which files the project names, and where: `editor.service(AssetUses)`. The first question reads
 * the whole project, and after that an edit costs what it touches.
 */
export class AssetUses {
  static readonly serviceKey = 'scene-elements/AssetUses';
  readonly #editor: Editor;
  #indexed: { project: Project; holders: Map<string, Holders> } | undefined;
  #inSettings: Set<string> | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.subscribe((event) => {
      if (event.type === 'components' || event.type === 'open') this.#indexed = undefined;
      if (event.type === 'change' && event.origin !== 'commit') this.#follow(event.change);
    });
  }

  /** Every path that the project names, in its plainest spelling. */
  get paths(): string[] {
    return [...new Set([...this.#holders.keys(), ...this.#settingsPaths])];
  }

  has(path: string): boolean {
    return this.#holders.has(assetKey(path)) || this.isInSettings(path);
  }

  /** Whether the project's `assets` list, its options or an extension's data names the file. */
  isInSettings(path: string): boolean {
    return this.#settingsPaths.has(assetKey(path));
  }

  /** How many targets `of` would give. */
  count(path: string): number {
    const sets = [...(this.#holders.get(assetKey(path))?.values() ?? [])];
    return sets.reduce((sum, ids) => sum + ids.size, 0);
  }

  /** The templates and then the actors whose records name the file. */
  *of(path: string): Generator<Target> {
    const holders = this.#holders.get(assetKey(path));
    for (const scope of [null, ...this.#editor.project.sceneIds]) {
      for (const id of holders?.get(scope) ?? []) yield targetIn(scope, id);
    }
  }

  get #holders(): Map<string, Holders> {
    const { project } = this.#editor;
    if (this.#indexed?.project !== project) {
      this.#indexed = { project, holders: new Map() };
      this.#inSettings = undefined;
      for (const [scope, record] of allRecords(project)) this.#add(scope, record);
    }
    return this.#indexed.holders;
  }

  get #settingsPaths(): Set<string> {
    const { project } = this.#editor;
    if (this.#inSettings && this.#indexed?.project === project) return this.#inSettings;
    const paths = new Set<string>();
    const find = finder((path) => paths.add(path));
    mapPathsInData(project.settings, find);
    for (const scene of project.scenes.values()) mapPathsInData(scene.layout.rest, find);
    return (this.#inSettings = paths);
  }

  #follow({ records, scenes, settings }: Change): void {
    if (this.#indexed?.project !== this.#editor.project) return;
    if (settings || scenes.size) this.#inSettings = undefined;
    for (const [scope, edits] of records) {
      for (const { before, after } of edits.values()) {
        if (before) this.#remove(scope, before);
        if (after) this.#add(scope, after);
      }
    }
  }

  #add(scope: Scope, record: NodeRecord): void {
    const all = this.#indexed!.holders;
    const add = (path: string): void => {
      const holders = all.get(path) ?? new Map<Scope, Set<string>>();
      all.set(path, holders.set(scope, (holders.get(scope) ?? new Set<string>()).add(record.id)));
    };
    mapPaths(record, this.#editor.components, finder(add));
  }

  #remove(scope: Scope, record: NodeRecord): void {
    const all = this.#indexed!.holders;
    const remove = (path: string): void => {
      const holders = all.get(path);
      const ids = holders?.get(scope);
      if (ids?.delete(record.id) && !ids.size) holders!.delete(scope);
      if (!holders?.size) all.delete(path);
    };
    mapPaths(record, this.#editor.components, finder(remove));
  }
}
