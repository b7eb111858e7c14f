import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { templateChain } from './lineage.js';

/** A tree of any kind of node: stored records, or live actors. */
export interface ReferenceTree<Node> {
  byId(id: string): Node | undefined;
  parentOf(node: Node): Node | undefined;
  childrenOf(node: Node): readonly Node[];
  templateIdOf(node: Node): string | undefined;
}

/**
 * The node that an actor reference held by `holder` means. In a scene, a reference is an actor's
 * id. In a template it is the id of a template in the same branch, and means the node that stands
 * for that template in the holder's own copy, through any number of bases.
 */
export function findReferenced<Node extends object>(
  project: Project,
  tree: ReferenceTree<Node>,
  holder: Node,
  reference: string,
): Node | undefined {
  const wanted = project.templates.get(reference);
  if (!wanted) return tree.byId(reference);
  const path = [wanted, ...project.templates.ancestors(wanted)];
  const standsFor = (node: Node, id: string): boolean =>
    templateChain(project, tree.templateIdOf(node)).some((template) => template.id === id);

  let top: Node | undefined;
  for (let at: Node | undefined = holder; at; at = tree.parentOf(at)) {
    const start: Node = at;
    const depth = path.findIndex((template) => standsFor(start, template.id));
    if (depth < 0) continue;
    let found: Node | undefined = start;
    for (let step = depth - 1; found && step >= 0; step--) {
      found = tree.childrenOf(found).find((child) => standsFor(child, path[step]!.id));
    }
    if (found) return found;
    top = start;
    if (depth === path.length - 1) break;
  }

  // The child may have been moved within its copy. Another copy nested in this one is not searched.
  const rootId = path.at(-1)!.id;
  const queue = top ? [top] : [];
  for (const node of queue) {
    if (standsFor(node, reference)) return node;
    for (const child of tree.childrenOf(node)) if (!standsFor(child, rootId)) queue.push(child);
  }
  return tree.byId(reference);
}

/** `findReferenced` over stored records: a scene's actors, or the templates for a null scope. */
export function findReferencedRecord(
  project: Project,
  scope: Scope,
  holder: NodeRecord,
  reference: string,
): NodeRecord | undefined {
  const tree = project.tree(scope);
  const records: ReferenceTree<NodeRecord> = {
    byId: (id) => tree.get(id),
    parentOf: (record) => tree.get(record.parentId),
    childrenOf: (record) => tree.children(record.id),
    templateIdOf: (record) => (scope === null ? record.id : record.templateId),
  };
  return findReferenced(project, records, holder, reference);
}
