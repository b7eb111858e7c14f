import type { NumberLiterals } from '../model/number-literals.js';
import { SCENES, type AnyScope } from '../versions/scopes.js';
import { actorTreeName, PROJECT_TREE, SCENES_TREE, splitKey, TEMPLATES_TREE } from './cell-keys.js';
import { CellStore, type Cells } from './cell-store.js';
import { CellValues } from './cell-values.js';
import { RECORD_CUTTING } from './own-form.js';
import { PROJECT_CUTTING } from './project-values.js';
import { StoredTree } from './stored-tree.js';

/** All that the cells hold, sorted into trees. */
export class StoredProject {
  readonly store: CellStore;
  readonly values: CellValues;
  readonly #trees = new Map<string, StoredTree>();
  readonly #actorTreeNames = new Map<string, string>();

  constructor(cells: Cells, numbers: NumberLiterals) {
    this.store = new CellStore(cells, numbers);
    this.values = new CellValues(this.store, PROJECT_TREE, PROJECT_CUTTING);
    this.note(cells.keys());
  }

  /** Takes the keys of the cells that were added, changed or deleted. */
  note(keys: Iterable<string>): void {
    for (const key of keys) {
      const { tree, id, field } = splitKey(key) ?? {};
      if (tree === undefined) continue;
      (tree === PROJECT_TREE ? this.values : this.#named(tree).values).note(id!, field!);
    }
  }

  tree(scope: AnyScope): StoredTree {
    if (typeof scope === 'string') return this.#named(this.#actorTreeName(scope));
    return this.#named(scope === SCENES ? SCENES_TREE : TEMPLATES_TREE);
  }

  #actorTreeName(scene: string): string {
    if (!this.#actorTreeNames.has(scene)) this.#actorTreeNames.set(scene, actorTreeName(scene));
    return this.#actorTreeNames.get(scene)!;
  }

  #named(name: string): StoredTree {
    let tree = this.#trees.get(name);
    if (!tree) {
      // A scene's actors may arrive before the scene does. Any text stands for its id.
      const scope = name === SCENES_TREE ? SCENES : name === TEMPLATES_TREE ? null : name;
      tree = new StoredTree(new CellValues(this.store, name, RECORD_CUTTING), scope);
      this.#trees.set(name, tree);
    }
    return tree;
  }
}
