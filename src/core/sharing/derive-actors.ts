import { checkLimit } from '../limits.js';
import { isStructural } from '../model/change.js';
import { deriveId } from '../model/ids.js';
import { configIn } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { NO_COMPONENTS, type NodeRecord } from '../model/record.js';
import { IDENTITY, localMatrix, multiply, type Matrix } from '../resolve/matrix.js';
import { ActorPlaces, type Place } from './actor-places.js';
import { copiesAround, repointedConfigs, type Routes } from './copy-references.js';
import { deriveEntries, type Sources } from './derive-entries.js';
import { entriesByForms, recordOf, withOuterMatrix, type RescueKind } from './derived-record.js';
import type { Rename } from './former-names.js';
import { IMPLIED_FORM, type OwnForm } from './own-form.js';
import type { Stored, StoredTree } from './stored-tree.js';

/** What deriving a scene's actors reads and writes of the whole project. */
export interface ActorContext {
  readonly project: Project;
  readonly storedTemplates: StoredTree;
  readonly routes: Routes;
  readonly rename: Rename;
  /** Writes the record, unless it is the same as the one that is there. */
  put(scope: string, id: string, record: NodeRecord | undefined): void;
  /** Notes that one more or one fewer stored actor follows a template. */
  countUse(templateId: string, by: 1 | -1): void;
  noteRescue(scope: string, id: string, kind: RescueKind | undefined): void;
}

/** What one update has yet to do, as sets of ids. */
interface Work {
  /** Actors to derive again. */
  waiting: Set<string>;
  /** Actors whose children may have to come or go. */
  parents: Set<string>;
  /** Actors whose own cells may have moved, removed or brought them back. */
  readonly unsettled: Set<string>;
  readonly moved: Set<string>;
  /** Actors through which references may now lead elsewhere. */
  readonly reshaped: Set<string>;
  /** Actors with references, which wait until every actor is in its place. */
  readonly holders: Set<string>;
}

function noWork(): Work {
  return {
    waiting: new Set(),
    parents: new Set(),
    unsettled: new Set(),
    moved: new Set(),
    reshaped: new Set(),
    holders: new Set(),
  };
}

function hasSameStanding(a: Stored | undefined, b: Stored | undefined): boolean {
  return (
    a?.parentId === b?.parentId &&
    a?.templateId === b?.templateId &&
    a?.isFirm === b?.isFirm &&
    a?.isImplied === b?.isImplied &&
    a?.deleted === b?.deleted &&
    !a?.frame === !b?.frame
  );
}

/** Keeps one scene's actors what their cells and the templates give, at the cost of what changed. */
export class DerivedActors {
  readonly stored: StoredTree;
  readonly #scene: string;
  readonly #context: ActorContext;
  readonly #tree: RecordTree;
  readonly #places: ActorPlaces;
  /** The template that each surviving actor was counted for, or null. */
  readonly #survivors = new Map<string, string | null>();
  /** Actors that depend on more than their parent and template. They are few, and always redone. */
  readonly #irregular = new Set<string>();
  readonly #withStandIns = new Set<string>();
  #work = noWork();

  constructor(scene: string, stored: StoredTree, context: ActorContext) {
    this.#scene = scene;
    this.stored = stored;
    this.#context = context;
    this.#tree = context.project.tree(scene);
    this.#places = new ActorPlaces(stored, context.project.templates);
  }

  /** First step: reads the cells that changed. */
  read(): void {
    for (const [id, before] of this.stored.refresh()) {
      this.#work.waiting.add(id);
      const after = this.stored.get(id);
      if (hasSameStanding(before, after) && !before?.deleted && !before?.isImplied) continue;
      this.#work.unsettled.add(id);
      for (const form of [before, after]) if (form?.parentId) this.#work.parents.add(form.parentId);
    }
  }

  /** Second step: finds who survives, which decides the templates that are needed. */
  countSurvivors(isSceneThere: boolean): void {
    const { stored } = this;
    if (isSceneThere !== this.#places.isSceneThere) {
      this.#places.isSceneThere = isSceneThere;
      for (const { id } of stored.all()) this.#work.unsettled.add(id);
    }
    for (const id of this.#work.unsettled) {
      const actor = stored.get(id);
      const before = this.#survivors.get(id);
      const uses = actor && (actor.isFirm || !actor.isImplied) ? actor.templateId : undefined;
      const after = actor && this.#places.survives(actor) ? (uses ?? null) : undefined;
      if (after === undefined) this.#survivors.delete(id);
      else this.#survivors.set(id, after);
      if (before) this.#context.countUse(before, -1);
      if (after) this.#context.countUse(after, 1);
      if (before !== undefined && after !== undefined) continue;
      for (const child of stored.children(id)) this.#work.unsettled.add(child.id);
    }
  }

  /** Has these actors derived again, because something else than their cells has changed. */
  outdate(ids: Iterable<string>, { withChildren = false } = {}): void {
    for (const id of ids) {
      this.#work.waiting.add(id);
      if (withChildren) this.#work.parents.add(id);
    }
  }

  /** Last step, once the templates are up to date. */
  derive(haveTemplatesChanged: boolean): void {
    const work = this.#work;
    this.outdate(work.unsettled);
    if (haveTemplatesChanged || work.unsettled.size) this.outdate(this.#irregular);
    // Each round may find children to add or remove, which are the next round's.
    while (work.waiting.size || work.parents.size) {
      for (const id of work.waiting) this.#place(id);
      const { parents } = work;
      work.waiting = new Set();
      work.parents = new Set();
      for (const id of parents) this.#inheritChildren(id);
    }
    this.#checkDepth();
    this.#repoint();
    this.#work = noWork();
  }

  sourcesOf(record: NodeRecord): Sources {
    const { project, routes, rename } = this.#context;
    const template = project.templates.get(record.templateId);
    const found = template && routes.get(template.id);
    const repointed = found && repointedConfigs(this.#tree, record, template, found);
    return { entries: template?.components ?? NO_COMPONENTS, storesAll: false, repointed, rename };
  }

  #place(id: string): void {
    const actor = this.stored.get(id);
    const place = actor && this.#places.isThere(actor) ? this.#places.placeOf(actor) : undefined;
    const rescue = place && rescueOf(actor!, place);
    this.#context.noteRescue(this.#scene, id, rescue);
    if (place && (rescue || this.#isLoose(actor!))) this.#irregular.add(id);
    else this.#irregular.delete(id);
    if (place?.breaker) this.#work.waiting.add(place.breaker.id);
    if (place) return this.#write(id, actor!, place.parentId);

    // With no cells, it is a stand-in or is gone, and its parent decides which.
    const parentId = this.#tree.get(id)?.parentId;
    const isStandIn = !actor && !this.#work.unsettled.has(id) && !!parentId;
    if (isStandIn) this.#work.parents.add(parentId);
    else this.#write(id, undefined, null);
  }

  /** Whether it counts on something that its template does not give, and so no index finds it. */
  #isLoose({ templateId, parentId, name, order, own, unset, spelling }: Stored): boolean {
    const template = this.#context.project.templates.get(templateId);
    if (parentId !== null && !this.stored.get(parentId)) return true;
    if (template?.parentId === null && (name === undefined || order === undefined)) return true;
    const entries = template?.components;
    const linked = [...Object.keys({ ...own, ...unset }), ...(spelling?.copies ?? [])];
    return linked.some((component) => !configIn(entries, component));
  }

  #write(id: string, form: OwnForm | undefined, parentId: string | null): void {
    const { project, routes } = this.#context;
    const before = this.#tree.get(id);
    const template = project.templates.get(form?.templateId);
    let after = form && recordOf(id, form, parentId, template, before?.components ?? NO_COMPONENTS);
    if (after && routes.has(after.templateId!)) this.#work.holders.add(id);
    else after &&= this.#withEntries(after);
    this.#context.put(this.#scene, id, after);

    const isRelinked = !before !== !after || before?.templateId !== after?.templateId;
    if (isRelinked) this.#work.parents.add(id);
    if (after?.parentId && after.parentId !== before?.parentId) this.#work.moved.add(id);
    if (!routes.size || !(isRelinked || isStructural({ before, after }))) return;
    const { reshaped } = this.#work;
    for (const near of [id, before?.parentId, after?.parentId]) if (near) reshaped.add(near);
    // The children that came with its former template are no part of its new copy.
    if (before && isRelinked) for (const child of this.#tree.children(id)) reshaped.add(child.id);
  }

  /** Gives an actor a stand-in for each child of its template that it has none for, and no other. */
  #inheritChildren(parentId: string): void {
    const { stored } = this;
    const { templates } = this.#context.project;
    const parent = this.#tree.get(parentId);
    const due = parent?.templateId === undefined ? [] : templates.children(parent.templateId);
    // A tile layer has many children and no stand-ins.
    const hadStandIns = this.#withStandIns.delete(parentId);
    if (due.length) this.#withStandIns.add(parentId);
    else if (parent && !hadStandIns) return;

    const siblings = stored.children(parentId);
    const taken = new Set(siblings.map(({ templateId }) => templateId));
    const standIns = new Map<string, OwnForm>();
    for (const { id: templateId } of due) {
      const id = !taken.has(templateId) && deriveId(parentId, templateId);
      if (id && !stored.get(id)) standIns.set(id, { ...IMPLIED_FORM, templateId });
    }
    for (const { id } of [...this.#tree.children(parentId)]) {
      if (!stored.get(id) && !standIns.has(id)) this.#write(id, undefined, null);
    }
    for (const [id, form] of standIns) this.#write(id, form, parentId);
    for (const child of siblings) {
      const isDue = child.isImplied ? this.#places.isThere(child) : this.#tree.has(child.id);
      const isLeft = !parent && this.#tree.get(child.id)?.parentId === parentId;
      if (isLeft || isDue !== this.#tree.has(child.id)) this.#work.waiting.add(child.id);
    }
  }

  #withEntries(record: NodeRecord): NodeRecord {
    const actor = this.stored.get(record.id);
    const sources = this.sourcesOf(record);
    const components = deriveEntries(actor ?? IMPLIED_FORM, sources);
    const outer = actor && this.#irregular.has(actor.id) && this.#lostMatrix(actor);
    return {
      ...record,
      components: outer ? withOuterMatrix(components, sources.entries, outer) : components,
    };
  }

  /** What the parents that an actor has lost did to it. */
  #lostMatrix(actor: Stored): Matrix | undefined {
    const { storedTemplates, rename } = this.#context;
    const { lost, breaker } = this.#places.placeOf(actor);
    if (breaker === actor || !lost.length) return breaker === actor ? actor.frame : undefined;
    return lost
      .map((parent) => configIn(entriesByForms(storedTemplates, parent, rename), 'Transform'))
      .reduceRight((outer, transform) => multiply(outer, localMatrix(transform)), IDENTITY);
  }

  #repoint(): void {
    const { project, routes } = this.#context;
    const { reshaped, holders } = this.#work;
    if (!routes.size) return;
    for (const { id, templateId } of copiesAround(project, this.#tree, reshaped)) {
      if (routes.has(templateId!)) holders.add(id);
    }
    for (const id of holders) {
      const record = this.#tree.get(id);
      if (record) this.#context.put(this.#scene, id, this.#withEntries(record));
    }
  }

  /** Two moves can each keep to the limit, and pass it together. */
  #checkDepth(): void {
    const tree = this.#tree;
    for (const id of this.#work.moved) {
      const record = tree.get(id);
      if (record) checkLimit('nesting', tree.ancestors(tree.branch(record).at(-1)!).length);
    }
  }
}

function rescueOf(actor: Stored, { lost, breaker }: Place): RescueKind | undefined {
  if (breaker === actor) return 'loop';
  if (actor.deleted === 'alone') return 'revived';
  return lost.length ? 'orphan' : undefined;
}
