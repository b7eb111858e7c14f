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
  const { templates } = project;
  const wanted = templates.get(reference);
  const path = wanted ? [wanted, ...templates.ancestors(wanted)] : [];
  const chainOf = (node: Node): NodeRecord[] => templateChain(project, tree.templateIdOf(node));

  for (let at = wanted && holder; at; at = tree.parentOf(at)) {
    const chain = chainOf(at);
    const depth = path.findIndex((template) => chain.includes(template));
    if (depth < 0) continue;
    // What came with this copy has its bases in the same branches. A variant of a child has not.
    const level = chain.indexOf(path[depth]!);
    const cameAs = (node: Node, template: NodeRecord): boolean => {
      const bases = chainOf(node);
      return (
        bases[level] === template &&
        bases
          .slice(0, level)
          .every((base, i) => templates.rootOf(base) === templates.rootOf(chain[i]!))
      );
    };
    let found: Node | undefined = at;
    for (let step = depth - 1; found && step >= 0; step--) {
      found = tree.childrenOf(found).find((child) => cameAs(child, path[step]!));
    }
    if (found) return found;

    // The child may have been moved within its copy, or replaced by a variant of it.
    const members = [at];
    for (const member of members) {
      if (cameAs(member, wanted!)) return member;
      for (const child of tree.childrenOf(member)) {
        const isOtherCopy = chainOf(child).includes(path.at(-1)!);
        if (!isOtherCopy) members.push(child);
      }
    }
    found = members.find((member) => chainOf(member).includes(wanted!));
    if (found) return found;
    if (depth === path.length - 1) break;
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
