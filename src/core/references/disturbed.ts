import type { ComponentRegistry } from '../components/registry.js';
import { isStructural, type Change, type RecordEdit } from '../model/change.js';
import type { Project } from '../model/project.js';
import { configOf, type ComponentEntry, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { allFollowers, templateChain, type Located } from '../resolve/lineage.js';
import { candidatesIn, holdsOnlyNumbers } from './candidates.js';

/** Gathers the records whose references a change may have led astray, and as few others as it can. */
class Disturbed {
  readonly holders = new Map<Scope, Set<string>>();
  readonly #project: Project;
  readonly #before: ProjectReader;
  readonly #components: ComponentRegistry;
  readonly #templatesThatRefer = new Map<NodeRecord, boolean>();
  /** The work that many edits of one change would otherwise repeat. */
  readonly #done = { ancestors: new Set(), copies: new Set(), followers: new Set() };

  constructor(project: Project, before: ProjectReader, components: ComponentRegistry) {
    this.#project = project;
    this.#before = before;
    this.#components = components;
  }

  note(scope: Scope, id: string, edit: RecordEdit): void {
    const { before, after } = edit;
    const isRelinked = before?.templateId !== after?.templateId;
    const isReparented = before?.parentId !== after?.parentId;
    if (after && (!before || isRelinked || this.#componentsMatter(before, after))) {
      this.#addWithFollowers(scope, after);
    }
    if (!isRelinked && !isStructural(edit) && before!.name === after!.name) return;

    if (before) this.#addAround(this.#before, scope, before);
    if (after) this.#addAround(this.#project, scope, after);
    if (before && (!after || isRelinked)) this.#addMentioning(scope, id);
    if (scope === null && before && after && isRelinked) {
      // Its instances no longer stand for its old base.
      for (const [where, follower] of allFollowers(this.#project, id))
        this.#addMentioning(where, follower.id);
    }
    if (!before || !after || !isReparented) return;
    for (const member of this.#project.tree(scope).branch(after)) {
      this.#addWithFollowers(scope, member);
      if (scope === null) this.#addMentioning(null, member.id);
      if (this.#isNamed(this.#project, scope, member)) {
        this.#addCopy(this.#before, scope, before);
        this.#addCopy(this.#project, scope, member);
      }
    }
  }

  /** The records that hold a template's or an actor's id. */
  #addMentioning(scope: Scope, id: string): void {
    const project = this.#project;
    for (const where of scope === null ? [null, ...project.sceneIds] : [null, scope]) {
      const tree = project.tree(where);
      for (const holderId of tree.mentioning(id))
        this.#addWithFollowers(where, tree.get(holderId)!);
    }
  }

  /** The ancestors, whose paths go by names, and the rest of a copy that knows the record by its template. */
  #addAround(view: ProjectReader, scope: Scope, record: NodeRecord): void {
    const tree = view.tree(scope);
    let at = tree.get(record.parentId);
    for (; at && isNew(this.#done.ancestors, at); at = tree.get(at.parentId)) {
      const current = this.#project.tree(scope).get(at.id);
      if (current) this.#addWithFollowers(scope, current);
    }
    if (record.parentId !== null && this.#isNamed(view, scope, record))
      this.#addCopy(view, scope, record);
  }

  #addCopy(view: ProjectReader, scope: Scope, record: NodeRecord): void {
    const way = [record, ...view.tree(scope).ancestors(record)];
    const tree = this.#project.tree(scope);
    const top = tree.get(way.findLast(({ templateId }) => scope === null || templateId)?.id);
    if (!top || !isNew(this.#done.copies, top)) return;
    for (const member of tree.branch(top)) this.#addWithFollowers(scope, member);
  }

  #addWithFollowers(scope: Scope, record: NodeRecord): void {
    const old = scope === null ? this.#before.templates.get(record.id) : undefined;
    if (!this.#refers(scope, record) && !(old && this.#refers(null, old))) return;
    this.#add(scope, record.id);
    if (scope !== null || !isNew(this.#done.followers, record)) return;
    for (const [where, { id }] of allFollowers(this.#project, record.id)) this.#add(where, id);
  }

  #add(scope: Scope, id: string): void {
    if (!this.holders.get(scope)?.add(id)) this.holders.set(scope, new Set([id]));
  }

  #componentsMatter(before: NodeRecord, after: NodeRecord): boolean {
    const differ = (a: NodeRecord, b: NodeRecord): boolean =>
      a.components.some((entry) => !b.components.includes(entry) && this.#mayRefer(entry));
    return (
      before.components !== after.components && (differ(before, after) || differ(after, before))
    );
  }

  /** Whether some template holds the id of one that the record stands for. */
  #isNamed(view: ProjectReader, scope: Scope, record: NodeRecord): boolean {
    const chain = templateChain(view, scope === null ? record.id : record.templateId);
    return chain.some(({ id }) => this.#project.templates.mentioning(id).size > 0);
  }

  #refers(scope: Scope, record: NodeRecord): boolean {
    if (scope !== null) {
      const template = this.#project.templates.get(record.templateId);
      return (template && this.#refers(null, template)) || record.components.some(this.#mayRefer);
    }
    let refers = this.#templatesThatRefer.get(record);
    if (refers === undefined) {
      this.#templatesThatRefer.set(record, (refers = record.components.some(this.#mayRefer)));
    }
    return refers;
  }

  /** Names of layers and groups do not depend on any record. */
  readonly #mayRefer = (entry: ComponentEntry): boolean => {
    if (entry.refs) return true;
    const fields = this.#components.get(entry.name)?.fields;
    return candidatesIn(entry.name, configOf(entry), fields).some(({ role, value }) =>
      role === 'id' ? this.#mayBeId(value as string) : ['actor', 'template', 'path'].includes(role),
    );
  };

  #mayBeId(text: string): boolean {
    return [this.#project, this.#before].some(
      (view) =>
        view.templates.has(text) ||
        view.scenes.children(null).some(({ id }) => view.tree(id).has(text)),
    );
  }
}

function isNew<Item>(seen: Set<Item>, item: Item): boolean {
  return seen.size < seen.add(item).size;
}

/** False for the commonest change, such as a drag, which leaves every record in its place and edits only Transforms. */
export function mayDisturb({ records }: Change): boolean {
  for (const edits of records.values()) {
    for (const edit of edits.values()) {
      const { before, after } = edit;
      if (!before || !after || isStructural(edit)) return true;
      if (before.name !== after.name || before.templateId !== after.templateId) return true;
      if (before.components.length !== after.components.length) return true;
      const isPlain = (entry: ComponentEntry): boolean => holdsOnlyNumbers(configOf(entry));
      const matters = (entry: ComponentEntry, index: number): boolean =>
        entry !== before.components[index] &&
        !(isPlain(entry) && isPlain(before.components[index]!));
      if (after.components.some(matters)) return true;
    }
  }
  return false;
}

/**
 * The records whose references to actors, templates and children may mean something else after the
 * change. Each comes after the template that it follows, since mending that mends most followers.
 */
export function disturbedHolders(
  project: Project,
  before: ProjectReader,
  components: ComponentRegistry,
  change: Change,
): Located[] {
  if (!mayDisturb(change)) return [];
  const disturbed = new Disturbed(project, before, components);
  for (const [scope, edits] of change.records) {
    for (const [id, edit] of edits) disturbed.note(scope, id, edit);
  }
  const levelOf = ([scope, { id }]: Located): number =>
    scope === null ? templateChain(project, id).length : Number.MAX_SAFE_INTEGER;
  return [...disturbed.holders]
    .flatMap(([scope, ids]) =>
      Array.from(ids, (id): Located => [scope, project.tree(scope).get(id)!]),
    )
    .sort((a, b) => levelOf(a) - levelOf(b));
}
