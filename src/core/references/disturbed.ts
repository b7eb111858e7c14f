import type { ComponentRegistry } from '../components/registry.js';
import { isStructural, type Change, type RecordEdit } from '../model/change.js';
import type { Project } from '../model/project.js';
import { configOf, type ComponentEntry, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { builtComponents } from '../resolve/build.js';
import { allFollowers, templateChain, type Located } from '../resolve/lineage.js';
import { candidatesIn, holdsOnlyNumbers } from './candidates.js';
import { isWide, WideCopies } from './wide-copies.js';

/**
 * A record whose references may mean something else. One `isAside` is listed only for following such
 * a template, and names what it means outright: nothing is wrong with it unless it is rewritten.
 */
export type Holder = readonly [...Located, isAside?: boolean];

/** Gathers the records whose references a change may have led astray, and as few others as it can. */
class Disturbed {
  /** By id, whether it was only reached through its template. */
  readonly #holders = new Map<Scope, Map<string, boolean>>();
  readonly #wide = new Map<Scope, WideCopies>();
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

  /** Each comes after the template that it follows. */
  list(): Holder[] {
    const project = this.#project;
    const levelOf = ([, { id }]: Holder): number => templateChain(project, id).length;
    const listIn = (scope: Scope): Holder[] =>
      Array.from(this.#holders.get(scope) ?? [], ([id, isIndirect]) => {
        const record = project.tree(scope).get(id)!;
        return [scope, record, isIndirect && scope !== null && this.#isOutright(scope, record)];
      });
    const scenes = [...this.#holders.keys()].filter((scope) => scope !== null);
    return listIn(null)
      .sort((a, b) => levelOf(a) - levelOf(b))
      .concat(...scenes.map(listIn));
  }

  /** Whether no reference of an actor depends on the copy around it, or on a guess at its kind. */
  #isOutright(scene: string, actor: NodeRecord): boolean {
    const project = this.#project;
    if (actor.components.some(({ refs }) => refs)) return false;
    for (const [name, config] of builtComponents(project, scene, actor)) {
      for (const { role, value } of candidatesIn(
        name,
        config,
        this.#components.get(name)?.fields,
      )) {
        const id = value as string;
        if (role === 'path' || (role === 'id' && this.#mayBeId(id))) return false;
        if (role === 'actor' && (project.templates.has(id) || !project.tree(scene).has(id)))
          return false;
      }
    }
    return true;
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
    if (!top || this.#done.copies.has(top)) return;
    const isRelinked = this.#before.tree(scope).get(top.id)?.templateId !== top.templateId;
    const isWhole = isRelinked || !isWide(tree, top);
    if (isWhole) this.#done.copies.add(top);
    const members = isWhole ? tree.branch(top) : this.#wideIn(scope).affectedBy(view, record, top);
    for (const member of members) this.#addWithFollowers(scope, member);
  }

  #wideIn(scope: Scope): WideCopies {
    let copies = this.#wide.get(scope);
    if (!copies) this.#wide.set(scope, (copies = new WideCopies(this.#project, scope)));
    return copies;
  }

  #addWithFollowers(scope: Scope, record: NodeRecord): void {
    const old = scope === null ? this.#before.templates.get(record.id) : undefined;
    if (!this.#refers(scope, record) && !(old && this.#refers(null, old))) return;
    this.#add(scope, record.id, false);
    if (scope !== null || !isNew(this.#done.followers, record)) return;
    for (const [where, { id }] of allFollowers(this.#project, record.id))
      this.#add(where, id, true);
  }

  #add(scope: Scope, id: string, isIndirect: boolean): void {
    let holders = this.#holders.get(scope);
    if (!holders) this.#holders.set(scope, (holders = new Map()));
    if (!isIndirect || !holders.has(id)) holders.set(id, isIndirect);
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
): Holder[] {
  if (!mayDisturb(change)) return [];
  const disturbed = new Disturbed(project, before, components);
  for (const [scope, edits] of change.records) {
    for (const [id, edit] of edits) disturbed.note(scope, id, edit);
  }
  return disturbed.list();
}

/** The `disturbedHolders` of a change that is complete, and so rewrites no more of them. */
export function astrayHolders(...args: Parameters<typeof disturbedHolders>): Located[] {
  return disturbedHolders(...args).flatMap(([scope, record, isAside]) =>
    isAside ? [] : [[scope, record] as const],
  );
}
