import type { NodeRecord } from '../model/record.js';
import type { TreeReader } from '../model/tree-reader.js';

// An animation path such as `children.Tower.components.Mesh.disabled` starts at the actor that holds
// it. For each name, dacha steps to the first child of that name.

export type ChildPath = string | readonly string[];

/** The names of the children that a path steps through, and the segments after them. */
export function splitChildPath(path: ChildPath): { names: string[]; rest: string[] } {
  const segments = typeof path === 'string' ? path.split('.') : path;
  const names: string[] = [];
  let index = 0;
  for (; segments[index] === 'children' && index + 1 < segments.length; index += 2) {
    names.push(segments[index + 1]!);
  }
  return { names, rest: segments.slice(index) };
}

/** The last child that the path steps to, if all are there. */
export function followChildPath(
  tree: TreeReader,
  holder: NodeRecord,
  path: ChildPath,
): NodeRecord | undefined {
  let at: NodeRecord | undefined = holder;
  for (const name of splitChildPath(path).names) {
    at = at && tree.children(at.id).find((child) => child.name === name);
  }
  return at;
}

/**
 * `path` rewritten to lead to `target`. None can where the target is not under the holder, or a name
 * on the way has a dot or is also an earlier sibling's.
 */
export function childPathTo(
  tree: TreeReader,
  holder: NodeRecord,
  target: NodeRecord,
  path: ChildPath,
): ChildPath | undefined {
  const way = [target, ...tree.ancestors(target)];
  const length = way.findIndex(({ id }) => id === holder.id);
  if (length < 1) return undefined;
  const steps = way.slice(0, length).reverse();
  const segments = [
    ...steps.flatMap(({ name }) => ['children', name]),
    ...splitChildPath(path).rest,
  ];
  const rewritten = typeof path === 'string' ? segments.join('.') : segments;
  return followChildPath(tree, holder, rewritten)?.id === target.id ? rewritten : undefined;
}
