import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import type { NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { templateChain } from '../resolve/lineage.js';

/** A copy of up to this many records is quicker to read whole than to search. */
const WIDE = 64;

export function isWide(tree: RecordTree, top: NodeRecord): boolean {
  const members = [top];
  for (const { id } of members) {
    if (members.length + tree.childCount(id) > WIDE) return true;
    members.push(...tree.children(id));
  }
  return false;
}

/** Finds the members of one tree's wide copies that an edit can affect, without reading the others. */
export class WideCopies {
  readonly #project: Project;
  readonly #scope: Scope;
  /** By a template's id, the records that hold it, under their own id and each ancestor's. */
  readonly #holders = new Map<string, Map<string, NodeRecord[]>>();

  constructor(project: Project, scope: Scope) {
    this.#project = project;
    this.#scope = scope;
  }

  /**
   * The members under `top` whose references depend on where `record` is in `view`: those under it,
   * and those that name a template which it or one of them stands for. The latter are given only once.
   */
  affectedBy(view: ProjectReader, record: NodeRecord, top: NodeRecord): NodeRecord[] {
    const scope = this.#scope;
    const chainOf = ({ id, templateId }: NodeRecord): NodeRecord[] =>
      templateChain(view, scope === null ? id : templateId);
    const branch = view.tree(scope).branch(record);
    const named = new Set([
      ...branch.flatMap(chainOf),
      // The way to a child template leads through its parent's stand-in, even one that lacks the child.
      ...chainOf(record).flatMap((template) => view.templates.branch(template)),
    ]);
    const naming = [...named].flatMap(({ id }) => {
      const holders = this.#holdersOf(id);
      const found = holders.get(top.id) ?? [];
      holders.delete(top.id);
      return found;
    });
    return branch.flatMap(({ id }) => this.#project.tree(scope).get(id) ?? []).concat(naming);
  }

  #holdersOf(templateId: string): Map<string, NodeRecord[]> {
    let holders = this.#holders.get(templateId);
    if (holders) return holders;
    this.#holders.set(templateId, (holders = new Map()));
    const tree = this.#project.tree(this.#scope);
    const inheriting = [...this.#project.templates.mentioning(templateId)].flatMap((id) => [
      ...tree.followers(id),
    ]);
    for (const holderId of new Set([...tree.mentioning(templateId), ...inheriting])) {
      const holder = tree.get(holderId)!;
      for (const { id } of [holder, ...tree.ancestors(holder)]) {
        if (!holders.get(id)?.push(holder)) holders.set(id, [holder]);
      }
    }
    return holders;
  }
}
