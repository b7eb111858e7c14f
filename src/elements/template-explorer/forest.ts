import { countBefore } from '../../core/model/sibling-order.js';
import type { Editor } from '../../core/editor/editor.js';
import { displayName, type NodeRecord } from '../../core/model/record.js';
import { idOf, scopeOf, targetIn, type Scope, type Target } from '../../core/model/target.js';
import type { SceneNode } from '../../core/resolve/scene-source.js';

/** Stands for the list of scenes, where a scope would name a scene's actors or the templates. */
export const SCENES = Symbol('scenes');
/** Stands for the folders among the templates, whose ids are their paths. */
export const FOLDERS = Symbol('folders');
export type Tree = Scope | typeof SCENES | typeof FOLDERS;

/** A scene, an actor, a template or a folder. */
export interface Item {
  readonly tree: Tree;
  readonly id: string;
}

/** An item in a list of children. Without a `tree`, it is in the one that its parent implies. */
export type Child = Pick<Item, 'id'> & Partial<Item>;

/** What a list shows, before anything is folded. An undefined parent is the top. */
export interface Forest {
  readonly top: Tree;
  children(parent: Item | undefined): readonly Child[];
  parent(item: Item): Item | undefined;
  /** Among its siblings, or -1 when it is not listed. */
  indexOf(item: Item): number;
}

export function keyOf(item: Item | undefined): string {
  const { tree, id } = item ?? {};
  return JSON.stringify(typeof tree === 'symbol' ? [tree.description, id, true] : [tree, id]);
}

export function itemOf(target: Target): Item {
  return { tree: scopeOf(target), id: idOf(target) };
}

/** Undefined for a scene and for a folder. */
export function targetOf({ tree, id }: Item): Target | undefined {
  return typeof tree === 'symbol' ? undefined : targetIn(tree, id);
}

export function treeUnder(top: Tree, parent: Item | undefined): Tree {
  if (!parent || parent.tree === FOLDERS) return top;
  return parent.tree === SCENES ? parent.id : parent.tree;
}

export function childItem(top: Tree, parent: Item | undefined, { tree, id }: Child): Item {
  return { tree: tree === undefined ? treeUnder(top, parent) : tree, id };
}

/** What `parentId` is for the children of an item. */
export function parentIdUnder(parent: Item | undefined): string | null {
  return parent && targetOf(parent) ? parent.id : null;
}

export function sceneItem(id = ''): Item {
  return { tree: SCENES, id };
}

export function folderItem(path: string): Item {
  return { tree: FOLDERS, id: path };
}

export function nodeOf({ project, view }: Editor, { tree, id }: Item): SceneNode | undefined {
  if (tree === FOLDERS) return undefined;
  if (tree === SCENES) return project.scenes.get(id);
  const { live, sceneId } = view.state;
  return live && tree === sceneId ? live.node(id) : project.tree(tree).get(id);
}

export function nameOf(node: SceneNode | undefined): string {
  if (!node) return '';
  return 'layout' in node ? displayName(node as NodeRecord) : node.name || node.id;
}

/** How many items pass, in a list where those that pass come first. */
export function countLeading<Value>(
  list: readonly Value[],
  passes: (value: Value) => boolean,
): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(list[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Everything under `parent`, in the order of the rows. */
export function* walk(forest: Forest, parent?: Item): Generator<Item> {
  for (const child of forest.children(parent)) {
    const item = childItem(forest.top, parent, child);
    yield item;
    if (forest.children(item).length) yield* walk(forest, item);
  }
}

/** The scenes with their actors, or the templates, read straight from the project. */
export class ProjectForest implements Forest {
  constructor(
    readonly editor: Editor,
    readonly top: Tree,
    /** Lists the top level only. */
    readonly isFlat = false,
  ) {}

  children(parent: Item | undefined): readonly SceneNode[] {
    const { project, view } = this.editor;
    const { live, sceneId } = view.state;
    const tree = treeUnder(this.top, parent);
    if ((parent && this.isFlat) || tree === FOLDERS) return [];
    if (tree === SCENES)
      return live ? [project.scenes.get(sceneId)!] : project.scenes.children(null);
    return (live && tree === sceneId ? live : project.tree(tree)).children(parentIdUnder(parent));
  }

  parent(item: Item): Item | undefined {
    const { tree } = item;
    const id = nodeOf(this.editor, item)?.parentId;
    if (typeof id === 'string') return { tree, id };
    return typeof tree === 'string' ? sceneItem(tree) : undefined;
  }

  indexOf(item: Item): number {
    const node = nodeOf(this.editor, item);
    if (!node) return -1;
    const siblings = this.children(this.parent(item));
    const index = countBefore(siblings, node);
    return siblings[index]?.id === item.id ? index : -1;
  }
}
