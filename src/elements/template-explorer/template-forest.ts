import type { Editor } from '../../core/editor/editor.js';
import { folderOf, parentFolder } from '../shared/template-folders.js';
import {
  folderItem,
  FOLDERS,
  ProjectForest,
  type Child,
  type Forest,
  type Item,
} from './forest.js';

const byPath = new Intl.Collator(undefined, { numeric: true }).compare;

interface Shelves {
  /** What each folder holds, and under the empty path what is at the top. */
  readonly contents: Map<string, Child[]>;
  readonly folderIndexes: Map<string, number>;
  readonly templateIndexes: Map<string, number>;
}

function shelve({ project }: Editor): Shelves {
  const roots = project.templates.children(null);
  const contents = new Map<string, Child[]>([['', []]]);
  for (const root of roots) {
    for (let path = folderOf(root); !contents.has(path); path = parentFolder(path)) {
      contents.set(path, []);
    }
  }
  const put = (child: Child, folder: string): [string, number] => [
    child.id,
    contents.get(folder)!.push(child) - 1,
  ];
  const folders = [...contents.keys()].filter((path) => path).sort(byPath);
  return {
    contents,
    folderIndexes: new Map(folders.map((path) => put(folderItem(path), parentFolder(path)))),
    templateIndexes: new Map(roots.map((root) => put(root, folderOf(root)))),
  };
}

/** The templates in their folders. At each level the folders come first, by name. */
export class TemplateForest implements Forest {
  readonly top = null;
  readonly #editor: Editor;
  readonly #branches: ProjectForest;
  #cached: Shelves | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#branches = new ProjectForest(editor, null);
  }

  get folders(): string[] {
    return [...this.#shelves.folderIndexes.keys()];
  }

  invalidate(): void {
    this.#cached = undefined;
  }

  children(parent: Item | undefined): readonly Child[] {
    if (parent?.tree === null) return this.#branches.children(parent);
    return this.#shelves.contents.get(parent?.id ?? '') ?? [];
  }

  parent(item: Item): Item | undefined {
    const { templates } = this.#editor.project;
    const path = item.tree === FOLDERS ? parentFolder(item.id) : folderOf(templates.get(item.id));
    return path ? folderItem(path) : this.#branches.parent(item);
  }

  indexOf(item: Item): number {
    const { folderIndexes, templateIndexes } = this.#shelves;
    if (item.tree === FOLDERS) return folderIndexes.get(item.id) ?? -1;
    return templateIndexes.get(item.id) ?? this.#branches.indexOf(item);
  }

  get #shelves(): Shelves {
    return (this.#cached ??= shelve(this.#editor));
  }
}
