import {
  dataOf,
  modernConfig,
  type Config,
  type Field,
  type Fields,
  type Json,
  type JsonObject,
  type NodeRecord,
  type Point,
} from '../../../core/index.js';
import { definedOnly } from '../import/made.js';
import { objectOf } from '../import/stored.js';
import { withBases } from './classes.js';
import { tiledColor } from './colors.js';
import type { Job } from './job.js';
import { numberOr, settled, textOr } from './values.js';

type Typed = { readonly type: string; readonly value: Json; readonly propertytype?: string };

/** Tiled's integers have 32 bits. */
const isInt = (value: number): boolean => value === (value | 0);

/**
 * Writes components as properties such as `Health.points`. They are not properties of a class,
 * since Tiled drops the members of a class that its project does not define.
 */
export class Properties {
  constructor(
    readonly job: Job,
    /** By actor, the id of its object. */
    readonly objectIds: ReadonlyMap<string, number>,
    /** Where the world's origin is on the map. */
    readonly origin: Point,
  ) {}

  /** A record's properties. Its place is the object's own, so the Transform is left out. */
  of(
    record: NodeRecord | undefined,
    components: Iterable<readonly [string, Config]>,
    more: Readonly<Record<string, Typed | undefined>> = {},
  ): JsonObject[] | undefined {
    const { editor, sceneId } = this.job;
    const { project } = editor;
    const found = new Map<string, Typed>();
    const holders = [record, ...withBases(project, project.templates.get(record?.templateId))];
    for (const holder of holders.reverse()) this.#addImported(dataOf(holder, 'properties'), found);
    for (const [name, stored] of components) {
      if (name === 'Transform') continue;
      const fields = this.job.components.fields(name, stored, project, sceneId);
      this.#addMembers(name, this.#members(modernConfig(name, stored), fields), found);
      if (!Object.keys(stored).length) found.set(name, { type: 'bool', value: true });
    }
    for (const [name, typed] of Object.entries(more)) if (typed) found.set(name, typed);
    return listed(found);
  }

  /** Properties as an import stored them. */
  imported(stored: Json | undefined): JsonObject[] | undefined {
    const found = new Map<string, Typed>();
    this.#addImported(stored, found);
    return listed(found);
  }

  #members(values: JsonObject, fields: Fields | undefined): [string, Json, Field | undefined][] {
    return Object.entries(values).map(([key, value]) => [
      key,
      value,
      settled(fields?.[key], values),
    ]);
  }

  /** The members of an object, with a point of the world moved as the map has moved. */
  #inside(value: JsonObject, field: Field | undefined): [string, Json, Field | undefined][] {
    if (field?.kind === 'point') {
      const by = field.space === 'world' ? this.origin : { x: 0, y: 0 };
      return (['x', 'y'] as const).map((axis) => [
        axis,
        numberOr(value[axis], 0) + by[axis],
        { kind: 'number' },
      ]);
    }
    return this.#members(value, field?.kind === 'struct' ? field.fields : undefined);
  }

  #addMembers(
    prefix: string,
    members: readonly [string, Json, Field | undefined][],
    found: Map<string, Typed>,
  ): void {
    for (const [key, value, field] of members) {
      const name = `${prefix}.${key}`;
      const object = objectOf(value);
      if (object) this.#addMembers(name, this.#inside(object, field), found);
      else if (Array.isArray(value)) {
        this.job.report.add('list', name);
        found.set(name, { type: 'string', value: JSON.stringify(this.#plain(name, value, field)) });
      } else if (value !== null) found.set(name, this.#typed(name, value, field));
    }
  }

  /** A value for JSON text, with its references as the map has them. */
  #plain(name: string, value: Json, field: Field | undefined): Json {
    const object = objectOf(value);
    if (object) {
      const members = this.#inside(object, field);
      return Object.fromEntries(members.map(([key, ...rest]) => [key, this.#plain(name, ...rest)]));
    }
    if (Array.isArray(value)) {
      const item = field?.kind === 'list' ? settled(field.item, {}) : undefined;
      return value.map((each: Json) => this.#plain(name, each, item));
    }
    return value === null || field?.kind === 'color'
      ? value
      : this.#typed(name, value, field).value;
  }

  #typed(name: string, value: Json, field: Field | undefined): Typed {
    const { classes, report } = this.job;
    if (typeof value === 'boolean') return { type: 'bool', value };
    if (typeof value === 'number') {
      return {
        type: field?.kind === 'number' && field.integer && isInt(value) ? 'int' : 'float',
        value,
      };
    }
    const text = String(value);
    // Where no definition says what a text is, the editor takes an id for a reference too.
    const kind = field?.kind ?? 'json';
    if (kind === 'actor' || (kind === 'json' && this.objectIds.has(text))) {
      return this.#reference(name, text);
    }
    if (kind === 'template' || kind === 'json')
      return { type: 'string', value: classes.get(text) || text };
    if (kind === 'asset' && text && !/^(Sprite|Mesh)\.src$/.test(name)) report.add('file', text);
    const color = kind === 'color' && tiledColor(text);
    return color ? { type: 'color', value: color } : { type: 'string', value: text };
  }

  #reference(name: string, actorId: string): Typed {
    const value = this.objectIds.get(actorId) ?? 0;
    if (actorId && !value) this.job.report.add('reference', name);
    return { type: 'object', value };
  }

  #addImported(stored: Json | undefined, found: Map<string, Typed>): void {
    for (const [name, property] of Object.entries(objectOf(stored) ?? {})) {
      found.set(name, this.#fromImported(name, property));
    }
  }

  #fromImported(name: string, stored: Json): Typed {
    const { type = 'string', typeName, value = '' } = objectOf(stored) ?? {};
    const named = typeof typeName === 'string' && { propertytype: typeName };
    if (type === 'object') return this.#reference(name, textOr(value));
    if (type === 'color') return { type, value: tiledColor(value) ?? '' };
    if (type === 'file' && value) this.job.report.add('file', textOr(value));
    if (Array.isArray(value)) {
      return { type: 'list', value: value.map((item: Json) => this.#fromImported(name, item)) };
    }
    const members = objectOf(value);
    const entries = Object.entries(members ?? {}).map(
      ([key, member]) => [key, this.#fromImported(name, member).value] as const,
    );
    return { type: textOr(type), ...named, value: members ? Object.fromEntries(entries) : value };
  }
}

function listed(found: ReadonlyMap<string, Typed>): JsonObject[] | undefined {
  return found.size
    ? Array.from(found, ([name, typed]) => definedOnly({ name, ...typed }))
    : undefined;
}
