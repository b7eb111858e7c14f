import {
  dataOf,
  jsonEqual,
  modernConfig,
  type Config,
  type DataOwner,
  type DataPath,
  type Editor,
  type Json,
  type JsonObject,
  type NodeRecord,
  type Scope,
  type Target,
} from '../../../core/index.js';
import type { Steps } from './job.js';
import type { Notes } from './messages.js';
import { objectOf, type Made, type MadeRecords } from './stored.js';

const NOTHING: Made = { components: {}, data: {} };

const keysOf = (...objects: (object | undefined)[]): Set<string> =>
  new Set(objects.flatMap((object) => Object.keys(object ?? {})));

/** A property may be called `constructor`. */
const valueAt = (object: JsonObject | undefined, key: string): Json | undefined =>
  object && Object.hasOwn(object, key) ? object[key] : undefined;

/** One value as the last import gave it, as the map has it now, and as it is here. */
interface Versions {
  readonly base: Json | undefined;
  readonly next: Json | undefined;
  readonly here: Json | undefined;
}

/**
 * Makes the records of a scene, or the templates, follow a map. Only what the map has changed since
 * the last import is written, and where that was changed here too, it stays as it is here.
 */
export class Follower {
  constructor(
    readonly editor: Editor,
    readonly scope: Scope,
    readonly notes: Notes,
  ) {}

  get(id: string | undefined): NodeRecord | undefined {
    return this.editor.project.tree(this.scope).get(id);
  }

  target(id: string): Target {
    return this.scope === null ? { template: id } : { scene: this.scope, actor: id };
  }

  /** Adds and updates records. One that was deleted here stays deleted, with all under it. */
  *follow(base: MadeRecords, next: MadeRecords): Steps {
    for (const [id, made] of next) {
      const hasParent = made.parentId === undefined || this.get(made.parentId);
      if (this.get(id)) this.#update(id, base.get(id) ?? NOTHING, made);
      else if (hasParent && !base.has(id)) this.#add(id, made);
      else if (hasParent) this.notes.add('deleted', { name: made.name ?? id });
      yield 1;
    }
  }

  /** Deletes what has left the map, and returns those that stay for what was added to them here. */
  removeGone(base: MadeRecords, next: MadeRecords): MadeRecords {
    const isGone = (id: string): boolean => base.has(id) && !next.has(id);
    const kept: MadeRecords = new Map();
    const removed: Target[] = [];
    for (const [id, made] of base) {
      const record = isGone(id) && this.get(id);
      if (!record) continue;
      if (
        !this.hasAdditions(record, (child) => (isGone(child) ? base.get(child) : undefined), made)
      ) {
        removed.push(this.target(id));
      } else {
        kept.set(id, made);
        this.notes.add('kept', { name: record.name });
      }
    }
    this.editor.delete(removed);
    return kept;
  }

  /** Whether a branch has a component or a child that came from neither the map nor a template. */
  hasAdditions(
    record: NodeRecord,
    madeOf: (id: string) => Made | undefined = () => undefined,
    made = NOTHING,
  ): boolean {
    const { project } = this.editor;
    const inherited = project.templates.get(record.templateId)?.components ?? [];
    const known = new Set([
      'Transform',
      ...keysOf(made.components),
      ...inherited.map((it) => it.name),
    ]);
    if (record.components.some(({ name }) => !known.has(name))) return true;
    return project
      .tree(this.scope)
      .children(record.id)
      .some((child) => {
        if (dataOf(child, 'derived')) return false;
        const isStandIn =
          !!record.templateId &&
          project.templates.get(child.templateId)?.parentId === record.templateId;
        const own = madeOf(child.id);
        return (!own && !isStandIn) || this.hasAdditions(child, madeOf, own);
      });
  }

  /** Follows a component's fields. An undefined `next` is a component that the map no longer gives. */
  followComponent(
    id: string,
    name: string,
    base: Config | undefined,
    next: Config | undefined,
  ): void {
    if (jsonEqual(base, next)) return;
    const { editor } = this;
    const { components, project } = editor;
    const target = this.target(id);
    const owner = this.get(id)!.name;
    if (!components.get(name) || !components.canAdd(name, project)) {
      if (next) this.notes.add('component', { component: name, name: owner });
      return;
    }
    const inherited = this.#entry(project.templates.get(this.get(id)!.templateId), name);
    const entry = this.#entry(this.get(id), name);
    if (!entry && !inherited) {
      // With a base, it was removed here.
      if (base || !next) return;
      editor.addComponent(target, name);
    }
    const built = (): Config =>
      modernConfig(name, (this.#entry(this.get(id), name) ?? inherited)!.config ?? {});
    const start = built();
    const isLinked = !!inherited && (!entry || !!entry.own);
    const plain = modernConfig(
      name,
      (isLinked && inherited.config) || components.defaults(name, project),
    );
    const isUntouched = (key: string): boolean =>
      jsonEqual(valueAt(start, key), valueAt(base, key) ?? valueAt(plain, key));
    if (!next && !inherited && [...keysOf(start)].every(isUntouched)) {
      return editor.removeComponent(target, name);
    }

    for (const key of keysOf(next, base)) {
      const [was, now] = [valueAt(base, key), valueAt(next, key)];
      // A new component has no edits of its own yet.
      const here = !entry || isUntouched(key) ? was : valueAt(start, key);
      if (!this.#takes({ base: was, next: now, here }, `${name}.${key}`, owner)) continue;
      if (now !== undefined) editor.setField(target, name, key, now);
      else if (isLinked) this.#revert(id, name, key);
      else if (key in built()) editor.setField(target, name, key, valueAt(plain, key));
    }
  }

  /** Follows data by key, and inside an object by member. */
  followData(owner: DataOwner, holder: NodeRecord, base: JsonObject, next: JsonObject): void {
    const follow = (path: DataPath, was: Json | undefined, now: Json | undefined): void => {
      const versions = { base: was, next: now, here: dataOf(holder, path) };
      if (this.#takes(versions, [path].flat().join('.'), holder.name)) {
        this.editor.setData(owner, path, now);
      }
    };
    for (const key of keysOf(next, base)) {
      const [was, now] = [objectOf(base[key]), objectOf(next[key])];
      if (!was && !now) follow(key, base[key], next[key]);
      for (const member of keysOf(now, was)) {
        follow([key, member], valueAt(was, member), valueAt(now, member));
      }
    }
  }

  #entry(record: NodeRecord | undefined, name: string): NodeRecord['components'][0] | undefined {
    return record?.components.findLast((entry) => entry.name === name);
  }

  #revert(id: string, component: string, field: string): void {
    if (!this.#entry(this.get(id), component)?.own?.includes(field)) return;
    this.editor.revert({ kind: 'field', target: this.target(id), component, field });
  }

  /** Whether to write the map's value. */
  #takes({ base, next, here }: Versions, field: string, name: string): boolean {
    if (jsonEqual(base, next)) return false;
    if (jsonEqual(here, base)) return true;
    if (!jsonEqual(here, next)) {
      this.notes.add('conflict', { field, name, value: JSON.stringify(next ?? null).slice(0, 80) });
    }
    return false;
  }

  #add(id: string, { name, parentId, templateId, components, data }: Made): void {
    const { Transform = {}, ...others } = components;
    this.editor.addRecords(this.scope, [
      { id, name, parentId, templateId, components: { Transform }, data },
    ]);
    for (const [component, fields] of Object.entries(others)) {
      this.followComponent(id, component, undefined, fields);
    }
  }

  #update(id: string, base: Made, next: Made): void {
    const { editor } = this;
    const target = this.target(id);
    const record = this.get(id)!;
    const takes = (key: 'name' | 'parentId' | 'templateId'): boolean => {
      const here = base === NOTHING ? undefined : (record[key] ?? undefined);
      return this.#takes({ base: base[key], next: next[key], here }, key, record.name);
    };
    if (takes('parentId')) this.#move(record, next.parentId);
    if (takes('templateId')) this.#relink(record, base, next);
    if (takes('name') && next.name) editor.rename(target, next.name);
    for (const name of keysOf(next.components, base.components)) {
      this.followComponent(id, name, base.components[name], next.components[name]);
    }
    this.followData(target, record, base.data, next.data);
  }

  /** The map's positions are in the parent's space, so the record keeps its Transform. */
  #move(record: NodeRecord, parentId: string | undefined): void {
    if (parentId !== undefined && !this.get(parentId)) return;
    const transform = this.#entry(record, 'Transform')?.config;
    this.editor.moveActor(this.target(record.id), parentId ?? null);
    if (transform) this.editor.setConfig(this.target(record.id), 'Transform', transform);
  }

  /** What only the old template gave goes with it. */
  #relink({ id, templateId }: NodeRecord, base: Made, next: Made): void {
    const { editor } = this;
    const target = this.target(id);
    if (next.templateId) return editor.replaceTemplate(target, next.templateId);
    const { templates } = editor.project;
    const standIns = editor.project
      .tree(this.scope)
      .children(id)
      .filter((child) => templates.get(child.templateId)?.parentId === templateId);
    editor.delete(standIns.map((child) => this.target(child.id)));
    editor.unpack(target);
    for (const { name } of templates.get(templateId)?.components ?? []) {
      const staysOn = name === 'Transform' || (name in next.components && name in base.components);
      if (!staysOn) editor.removeComponent(target, name);
    }
  }
}
