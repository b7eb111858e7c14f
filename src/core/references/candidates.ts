import { mapValues, type FieldPath } from '../components/field-values.js';
import type { Field, Fields } from '../components/field.js';
import { valueAt } from '../components/value-path.js';
import { isList, type Json } from '../model/json.js';
import type { Config } from '../model/record.js';

export type NameKind = 'sortingLayer' | 'audioGroup' | 'collisionLayer';

/** A value that refers to something, or may: `id` is any text that no definition describes. */
export interface Candidate {
  readonly role: 'actor' | 'template' | 'id' | 'path' | NameKind;
  readonly path: FieldPath;
  /** Only an animation path can be a list, of its segments. */
  readonly value: string | readonly string[];
}

const NONE: readonly Candidate[] = Object.freeze([]);

function isChildPath(value: Json): value is string | readonly string[] {
  if (typeof value === 'string') return value.startsWith('children.');
  return isList(value) && value[0] === 'children' && value.every((key) => typeof key === 'string');
}

/** The key that says what a value is. An animation frame's `value` goes by the property that it sets. */
function describingKey(config: Config, path: FieldPath): string {
  const at = path.findLastIndex((key) => typeof key === 'string');
  const property = path[at] === 'value' && valueAt(config, [...path.slice(0, at), 'name']);
  return typeof property === 'string' ? property : String(path[at]);
}

/** The kind of name that a text is, going by its key, if it is one of the project's names at all. */
function nameRole(key: string, value: string, field: Field | undefined): NameKind | undefined {
  if (/sort(ing)?_?layers?$/i.test(key)) return 'sortingLayer';
  if (/(audio|sound)(source\.|_)?groups?$/i.test(key)) return 'audioGroup';
  if (/colli(sion_?|der\.)layers?$/i.test(key)) return 'collisionLayer';
  const isFromProject = field?.kind === 'select' && typeof field.options === 'function';
  if (field && !isFromProject) return undefined;
  if (/groups?$/i.test(key)) return 'audioGroup';
  // Collision layers have a "default" too.
  return /layers?$/i.test(key) && value !== 'default' ? 'sortingLayer' : undefined;
}

function findCandidates(component: string, fields: Fields, config: Config): Candidate[] {
  const found: Candidate[] = [];
  mapValues(config, { kind: 'struct', fields }, (value, described, at) => {
    if (!value || (typeof value !== 'string' && !isChildPath(value))) return value;
    const field = described?.kind === 'json' ? undefined : described;
    const path = [...at];
    if (isChildPath(value) && field?.kind !== 'text' && field?.kind !== 'id') {
      found.push({ role: 'path', path, value });
      // A value that is replaced is not entered, and the segments of a path are no references.
      return null;
    } else if (field?.kind === 'actor' || field?.kind === 'template') {
      found.push({ role: field.kind, path, value });
    } else if (typeof value === 'string') {
      const key = describingKey(config, path);
      const role = nameRole(path.length === 1 ? `${component}.${key}` : key, value, field);
      if (role) found.push({ role, path, value });
      if (!field) found.push({ role: 'id', path, value });
    }
    return value;
  });
  return found;
}

export function holdsOnlyNumbers(config: Config): boolean {
  for (const key in config) if (typeof config[key] !== 'number') return false;
  return true;
}

const NO_FIELDS: Fields = Object.freeze({});
const known = new WeakMap<Config, { fields: Fields; candidates: readonly Candidate[] }>();

/** What in a config could refer to something. It needs no project, so each config is read once. */
export function candidatesIn(
  component: string,
  config: Config,
  fields: Fields = NO_FIELDS,
): readonly Candidate[] {
  // Most configs of a large scene are Transforms, which are not worth remembering.
  if (holdsOnlyNumbers(config)) return NONE;
  let entry = known.get(config);
  if (entry?.fields !== fields) {
    known.set(config, (entry = { fields, candidates: findCandidates(component, fields, config) }));
  }
  return entry.candidates;
}
