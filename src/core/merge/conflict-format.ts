import type { Step } from '../changes/field-edits.js';
import { isList, isObject, objectsIn, withKey, type Json, type JsonObject } from '../model/json.js';
import type { ComponentEntry, Config } from '../model/record.js';
import type { Subject } from '../versions/scopes.js';
import type { Clash } from './merge-values.js';

/** The top-level key, which dacha ignores, that holds the conflicts until they are resolved. */
export const CONFLICTS_KEY = 'mergeConflicts';

/** Where one side has a record. Its Transform goes with it, since that is relative to the parent. */
export type Placing = {
  readonly id: string;
  readonly parentId: string | null;
  /** The sibling that it comes before. */
  readonly beforeId?: string;
  readonly transform?: Config;
};

/** The project holds our value. Without a target, the path is in the project's settings. */
export interface FieldConflict extends Clash {
  readonly kind: 'field';
  readonly target?: Subject;
  /** In a conflict over which template a record follows, the components that their record has. */
  readonly components?: readonly ComponentEntry[];
}

/** One side deleted what the other edited, added to or began to use. The project still holds it. */
export interface DeletionConflict {
  readonly kind: 'deleted';
  readonly target: Subject;
  readonly ours: 'deleted' | 'kept';
  readonly theirs: 'deleted' | 'kept';
}

/** One record went to two places, or several moves form a loop. The project holds ours. */
export interface MoveConflict {
  readonly kind: 'move' | 'loop';
  readonly target: Subject;
  readonly ours: readonly Placing[];
  readonly theirs: readonly Placing[];
}

export type FoundConflict = FieldConflict | DeletionConflict | MoveConflict;

export type StoredConflict = FoundConflict & { readonly id: string };

const isText = (value: unknown): value is string => typeof value === 'string';

function isSubject(value: Json | undefined): boolean {
  if (!isObject(value)) return false;
  if ('template' in value) return isText(value.template);
  return isText(value.scene) && (!('actor' in value) || isText(value.actor));
}

const isStep = (step: Json): step is Step =>
  isText(step) || (isObject(step) && isText('id' in step ? step.id : step.name));

function isPlacings(value: Json | undefined): boolean {
  const isPlacing = (item: Json): boolean =>
    isObject(item) && isText(item.id) && (item.parentId === null || isText(item.parentId));
  return isList(value) && value.length > 0 && value.every(isPlacing);
}

function isWellFormed(conflict: JsonObject): boolean {
  const { id, kind, target, path, order, ours, theirs, components = [] } = conflict;
  if (!isText(id)) return false;
  if (kind === 'field') {
    const hasPath = isList(path) && path.length > 0 && path.every(isStep);
    const hasValues = !order || (isList(ours) && isList(theirs));
    const hasEntries =
      isList(components) && components.every((it) => isObject(it) && isText(it.name));
    return hasPath && hasValues && hasEntries && (target === undefined || isSubject(target));
  }
  if (kind === 'deleted') return isSubject(target);
  const isMove = kind === 'move' || kind === 'loop';
  return isMove && isSubject(target) && isPlacings(ours) && isPlacings(theirs);
}

/** A file may hold anything under the key. What is no conflict stays there, and is not listed. */
export function storedConflicts(settings: JsonObject): StoredConflict[] {
  return objectsIn(settings[CONFLICTS_KEY]).filter(isWellFormed) as unknown as StoredConflict[];
}

/** A project with no conflicts has no such key. */
export function withConflicts(settings: JsonObject, conflicts: readonly unknown[]): JsonObject {
  return withKey(settings, CONFLICTS_KEY, conflicts.length ? (conflicts as Json) : undefined);
}
