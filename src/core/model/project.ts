import type { Message } from '../messages/format.js';
import type { JsonObject } from './json.js';
import { NumberLiterals } from './number-literals.js';
import { RecordTree } from './record-tree.js';
import type { NodeRecord } from './record.js';
import { idOf, scopeOf, type Scope, type Target } from './target.js';

/** What opening a project of dacha 0.14 or earlier did to it. */
export interface ImportReport {
  readonly converted: readonly Message[];
  readonly kept: readonly Message[];
}

/** What a project's source holds. Records are in the file's order, each before its children. */
export interface AsRead {
  readonly settings: JsonObject;
  readonly scenes: readonly NodeRecord[];
  readonly records: ReadonlyMap<Scope, readonly NodeRecord[]>;
}

/** A dacha project in memory. Read it freely; change it only through an `Editor`. */
export class Project {
  /** The scenes, as a flat list: `scenes.children(null)`. */
  scenes = new RecordTree();
  templates = new RecordTree();
  /** Every top-level key of the file, in its order. `scenes` and `templates` are left empty. */
  settings: JsonObject = {};
  /** The text it was read from, which saving reuses wherever nothing changed. */
  source = '';
  /** @internal Snapshots share it. */
  asRead: AsRead = { settings: {}, scenes: [], records: new Map() };
  /** @internal How to write the numbers that a double cannot hold. Snapshots share it. */
  numbers = new NumberLiterals();
  /** @internal Where `source` has a key twice in one object. */
  repeatedKeys: readonly Message[] = [];
  /** Set when the file was converted. Such a project must not be saved over its original. */
  imported: ImportReport | undefined;
  readonly #actors = new Map<string, RecordTree>();

  /** A scene's actors, or the templates for null. An unknown scene has no actors. */
  tree(scope: Scope): RecordTree {
    if (scope === null) return this.templates;
    let tree = this.#actors.get(scope);
    if (!tree) this.#actors.set(scope, (tree = new RecordTree()));
    return tree;
  }

  get(target: Target): NodeRecord | undefined {
    return this.tree(scopeOf(target)).get(idOf(target));
  }

  get sceneIds(): string[] {
    return this.scenes.children(null).map((scene) => scene.id);
  }

  get actorCount(): number {
    let count = 0;
    for (const tree of this.#actors.values()) count += tree.size;
    return count;
  }

  /** @internal Gives a project that has just been read the text that holds its records. */
  setSource(text: string): void {
    const scopes = [null, ...this.sceneIds];
    this.source = text;
    this.asRead = {
      settings: this.settings,
      scenes: [...this.scenes.values()],
      records: new Map(scopes.map((scope) => [scope, [...this.tree(scope).values()]])),
    };
  }

  /** A snapshot that later edits leave alone. It copies indexes, not records. */
  clone(): Project {
    const copy = new Project();
    copy.scenes = this.scenes.clone();
    copy.templates = this.templates.clone();
    copy.settings = this.settings;
    copy.source = this.source;
    copy.asRead = this.asRead;
    copy.numbers = this.numbers;
    copy.repeatedKeys = this.repeatedKeys;
    copy.imported = this.imported;
    for (const [sceneId, tree] of this.#actors) copy.#actors.set(sceneId, tree.clone());
    return copy;
  }
}
