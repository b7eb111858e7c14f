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
import { entryOf, Records, valueAt } from './records.js';
import { objectOf, type Made, type MadeRecords } from './stored.js';

const keysOf = (...objects: (object | undefined)[]): Set<string> =>
  new Set(objects.flatMap((object) => Object.keys(object ?? {})));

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
export class Follower extends Records {
  readonly #notes: Notes;

  constructor(editor: Editor, scope: Scope, notes: Notes) {
    super(editor, scope);
    this.#notes = notes;
  }

  /** Adds and updates records. One that was deleted here stays deleted, with all under it. */
  *follow(base: MadeRecords, next: MadeRecords): Steps {
    for (const [id, made] of next) {
      const hasParent = made.parentId === undefined || this.get(made.parentId);
      if (this.get(id)) this.#update(id, base.get(id), made);
      else if (hasParent && !base.has(id)) this.#add(id, made);
      else if (hasParent) this.#notes.add('deleted', { name: made.name ?? id });
      yield 1;
    }
  }

  /** Deletes what has left the map, and returns those that stay for what was added to them here. */
  removeGone(base: MadeRecords, next: MadeRecords): MadeRecords {
    const gone = new Map([...base].filter(([id]) => !next.has(id) && this.get(id)));
    const kept: MadeRecords = new Map();
    const removed: Target[] = [];
    for (const [id, made] of gone) {
      const record = this.get(id)!;
      if (this.hasAdditions(record, (each) => gone.get(each))) {
        kept.set(id, made);
        this.#notes.add('kept', { name: record.name });
      } else removed.push(this.target(id));
    }
    this.editor.delete(removed);
    return kept;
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
    const [record, target] = [this.get(id)!, this.target(id)];
    if (!editor.components.get(name) || !editor.components.canAdd(name, editor.project)) {
      if (next) this.#notes.add('component', { component: name, name: record.name });
      return;
    }
    const inherited = this.inherited(record, name);
    const edits = this.edits(record, name, base);
    if (!entryOf(record, name) && !inherited) {
      // With a base, it was removed here.
      if (base || !next) return;
      editor.addComponent(target, name);
    } else if (!next && !inherited && !Object.keys(edits).length) {
      return editor.removeComponent(target, name);
    }

    for (const field of keysOf(next, base)) {
      const [was, now] = [valueAt(base, field), valueAt(next, field)];
      const versions = { base: was, next: now, here: valueAt(edits, field) ?? was };
      if (!this.#takes(versions, `${name}.${field}`, record.name)) continue;
      if (now === undefined) this.#unset(this.get(id)!, name, field);
      else editor.setField(target, name, field, now);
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

  /** Whether to write the map's value. */
  #takes({ base, next, here }: Versions, field: string, name: string): boolean {
    if (jsonEqual(base, next)) return false;
    if (jsonEqual(here, base)) return true;
    if (!jsonEqual(here, next)) {
      const value = JSON.stringify(next ?? null).slice(0, 80);
      this.#notes.add('conflict', { field, name, value });
    }
    return false;
  }

  #unset(record: NodeRecord, component: string, field: string): void {
    const target = this.target(record.id);
    const { own, config = {} } = entryOf(record, component) ?? {};
    if (own?.includes(field)) this.editor.revert({ kind: 'field', target, component, field });
    else if (!own && valueAt(modernConfig(component, config), field) !== undefined) {
      this.editor.setField(target, component, field, valueAt(this.unset(record, component), field));
    }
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

  /** A record with no `base` was made by something else, as a tile's template is. */
  #update(id: string, base: Made | undefined, next: Made): void {
    const { editor } = this;
    const [record, target] = [this.get(id)!, this.target(id)];
    const takes = (key: 'name' | 'parentId' | 'templateId'): boolean =>
      !!base &&
      this.#takes(
        { base: base[key], next: next[key], here: record[key] ?? undefined },
        key,
        record.name,
      );
    const { parentId = null } = next;
    if (takes('parentId') && (parentId === null || this.get(parentId))) this.move(record, parentId);
    if (takes('name') && next.name) editor.rename(target, next.name);
    this.followData(target, record, base?.data ?? {}, next.data);
    const isRelinked = takes('templateId');
    if (isRelinked && this.scope !== null) return this.#remake(this.get(id)!, base!, next);
    if (isRelinked) editor.replaceTemplate(target, next.templateId!);
    for (const name of keysOf(next.components, base?.components)) {
      this.followComponent(id, name, base?.components[name], next.components[name]);
    }
  }

  /**
   * Makes an actor again under its id, with another template or with none, and gives it back all
   * that was set and added here.
   */
  #remake(old: NodeRecord, base: Made, next: Made): void {
    const { editor } = this;
    const { id, name, parentId } = old;
    const target = this.target(id);
    const added = this.addedComponents(old, base);
    const children = this.children(id).filter((it) => !this.isStandIn(it) || this.hasAdditions(it));
    const [holder] = editor.addRecords(this.scope, [{ parentId }]) as [string];
    editor.moveActor(this.target(holder), parentId, id);
    for (const child of children) this.move(child, holder);
    editor.delete(target);
    const data = Object.fromEntries(
      Object.entries(old.layout.rest).filter(([key]) => key !== 'id'),
    );
    this.#add(id, { ...next, name, parentId: parentId ?? undefined, data });
    editor.moveActor(target, parentId, holder);
    for (const child of children) this.move(child, id);
    editor.delete(this.target(holder));

    for (const { name: component, config = {} } of old.components) {
      const record = this.get(id)!;
      if (added.includes(component)) editor.setConfig(target, component, config);
      else if (entryOf(record, component) ?? this.inherited(record, component)) {
        const [was, now] = [base.components[component], next.components[component]];
        for (const [field, here] of Object.entries(this.edits(old, component, was))) {
          this.#takes(
            { base: valueAt(was, field), next: valueAt(now, field), here },
            `${component}.${field}`,
            name,
          );
          editor.setField(target, component, field, here);
        }
      }
    }
  }
}
