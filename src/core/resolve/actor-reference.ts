import type { NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { templateChain } from './lineage.js';
import { chooseStandIn } from './stand-ins.js';

/** A tree of any kind of node: stored records, or live actors. */
export interface ReferenceTree<Node> {
  byId(id: string, holder: Node): Node | undefined;
  parentOf(node: Node): Node | undefined;
  childrenOf(node: Node): readonly Node[];
  templateIdOf(node: Node): string | undefined;
  /** The children that follow a template directly, where the tree can tell without reading them all. */
  childrenFollowing?(node: Node, templateId: string): Node[];
  /** Picks among siblings that follow one template. By default the first. */
  choose?(siblings: readonly Node[]): Node | undefined;
}

/** Nodes under each template of their chains. */
type ByTemplate<Node> = Map<string, Node[]>;

/**
 * Finds what actor references mean. In a scene, a reference is an actor's id. In a template it is
 * the id of a template in the same branch, and means the node that stands for that template in the
 * holder's own copy, through any number of bases.
 *
 * It indexes what it visits, so that many references among many siblings take linear time. Make a
 * new one after a node is added, moved, relinked or removed.
 */
export class ReferenceFinder<Node extends { readonly id: string }> {
  readonly #project: ProjectReader;
  readonly #tree: ReferenceTree<Node>;
  readonly #children = new Map<string, ByTemplate<Node>>();
  readonly #members = new Map<string, ByTemplate<Node>>();

  constructor(project: ProjectReader, tree: ReferenceTree<Node>) {
    this.#project = project;
    this.#tree = tree;
  }

  find(holder: Node, reference: string): Node | undefined {
    const wanted = this.#project.templates.get(reference);
    return (wanted && this.#findInCopy(holder, wanted)) ?? this.#tree.byId(reference, holder);
  }

  #findInCopy(holder: Node, wanted: NodeRecord): Node | undefined {
    const path = [wanted, ...this.#project.templates.ancestors(wanted)];
    for (let at: Node | undefined = holder; at; at = this.#tree.parentOf(at)) {
      const chain = this.#chainOf(at);
      const depth = path.findIndex((template) => chain.includes(template));
      if (depth < 0) continue;
      const bases = chain.slice(0, chain.indexOf(path[depth]!));

      let found: Node | undefined = at;
      for (let step = depth - 1; found && step >= 0; step--) {
        const siblings: Node[] =
          (bases.length ? undefined : this.#tree.childrenFollowing?.(found, path[step]!.id)) ??
          this.#cameAs(this.#childrenOf(found), path[step]!, bases);
        found = this.#tree.choose?.(siblings) ?? siblings[0];
      }
      if (found) return found;

      // The child may have been moved within its copy, or replaced by a variant of it.
      const members = this.#membersOf(at, path.at(-1)!);
      found = this.#cameAs(members, wanted, bases)[0] ?? members.get(wanted.id)?.[0];
      if (found || depth === path.length - 1) return found;
    }
    return undefined;
  }

  /** What came with a copy has its bases in the same branches as the copy. A variant of a child has not. */
  #cameAs(nodes: ByTemplate<Node>, template: NodeRecord, bases: readonly NodeRecord[]): Node[] {
    const { templates } = this.#project;
    return (nodes.get(template.id) ?? []).filter((node) => {
      const chain = this.#chainOf(node);
      return (
        chain[bases.length] === template &&
        bases.every((base, i) => templates.rootOf(base) === templates.rootOf(chain[i]!))
      );
    });
  }

  #childrenOf(parent: Node): ByTemplate<Node> {
    let index = this.#children.get(parent.id);
    if (!index) this.#children.set(parent.id, (index = this.#index(this.#tree.childrenOf(parent))));
    return index;
  }

  /** All under `top`, breadth first, but for other copies of the branch. */
  #membersOf(top: Node, branchRoot: NodeRecord): ByTemplate<Node> {
    const key = JSON.stringify([top.id, branchRoot.id]);
    let index = this.#members.get(key);
    if (!index) {
      const members = [top];
      for (const member of members) {
        for (const child of this.#tree.childrenOf(member)) {
          if (!this.#chainOf(child).includes(branchRoot)) members.push(child);
        }
      }
      this.#members.set(key, (index = this.#index(members)));
    }
    return index;
  }

  #index(nodes: readonly Node[]): ByTemplate<Node> {
    const index: ByTemplate<Node> = new Map();
    for (const node of nodes) {
      for (const { id } of this.#chainOf(node))
        if (!index.get(id)?.push(node)) index.set(id, [node]);
    }
    return index;
  }

  #chainOf(node: Node): NodeRecord[] {
    return templateChain(this.#project, this.#tree.templateIdOf(node));
  }
}

/** A finder over stored records: a scene's actors, or the templates for a null scope. */
export function recordFinder(project: ProjectReader, scope: Scope): ReferenceFinder<NodeRecord> {
  const tree = project.tree(scope);
  return new ReferenceFinder(project, {
    byId(id, holder) {
      const record = tree.get(id);
      // A copy of a template holds nothing of any other branch.
      const isApart = scope === null && record && tree.rootOf(record).id !== tree.rootOf(holder).id;
      return isApart ? undefined : record;
    },
    parentOf: (record) => tree.get(record.parentId),
    childrenOf: (record) => tree.children(record.id),
    templateIdOf: (record) => (scope === null ? record.id : record.templateId),
    childrenFollowing(parent, templateId) {
      if (scope !== null) return tree.childrenFollowing(parent.id, templateId);
      const template = tree.get(templateId);
      return template?.parentId === parent.id ? [template] : [];
    },
    choose: chooseStandIn,
  });
}

export function findReferencedRecord(
  project: ProjectReader,
  scope: Scope,
  holder: NodeRecord,
  reference: string,
): NodeRecord | undefined {
  return recordFinder(project, scope).find(holder, reference);
}
