import { isList, isObject, jsonEqual, type Json, type JsonObject } from '../model/json.js';
import {
  NO_COMPONENTS,
  NODE_LAYOUT,
  type ComponentEntry,
  type Layout,
  type NodeRecord,
} from '../model/record.js';
import { isOrder } from '../model/sibling-order.js';
import { toStoredValue } from '../model/stored-value.js';
import { ProjectError } from '../project-error.js';
import type { FieldEdit } from './field-edits.js';

export const CHANGE_VERSION = 1;

/** `copy` marks a field of a linked component that only follows its template. */
export type RecordFieldEdit = FieldEdit & { readonly copy?: true };

/**
 * What happened to a template, an actor or, with `scene` alone, a scene. It has one of `add`, `remove`
 * and `set`.
 */
export interface RecordEditJson {
  readonly template?: string;
  readonly scene?: string;
  readonly actor?: string;
  readonly add?: JsonObject;
  readonly remove?: true;
  readonly set?: readonly RecordFieldEdit[];
}

/** A change as plain data, field by field. */
export interface ChangeJson {
  readonly version: typeof CHANGE_VERSION;
  readonly records: readonly RecordEditJson[];
  readonly settings?: readonly FieldEdit[];
  /** Linked records that the author knew of and left alone, by scene. Null stands for the templates. */
  readonly known?: readonly (readonly [scene: string | null, ids: readonly string[]])[];
}

/** A record as a change holds it. Its parent and order are one value, so that a move is one edit. */
export function recordToJson({
  name,
  parentId,
  order,
  templateId,
  components,
  layout,
}: NodeRecord): JsonObject {
  return {
    name,
    place: [parentId, order],
    templateId: templateId ?? null,
    components: components as unknown as Json,
    layout: layout as unknown as Json,
  };
}

function demand(holds: unknown, cause: string): asserts holds {
  if (!holds) throw new ProjectError('refused.notChange', { cause });
}

const isText = (value: unknown): value is string => typeof value === 'string';
const isListOf = (value: unknown, isItem: (item: Json) => unknown): boolean =>
  isList(value) && value.every(isItem);

export function recordFromJson(id: string, json: Json | undefined): NodeRecord {
  demand(isObject(json), 'a record is not an object');
  const { name, place, templateId = null, components = [], layout = null } = json;
  const [parentId, order] = isList(place) ? place : [];
  demand(isText(name), 'a name is not text');
  demand(
    (parentId === null || isText(parentId)) && isOrder(order),
    'a place is not a parent and an order',
  );
  demand(templateId === null || isText(templateId), 'a template’s id is not text');
  demand(
    isListOf(components, (entry) => isObject(entry) && isText(entry.name)),
    'a component has no name',
  );
  demand(
    layout === null || (isObject(layout) && isListOf(layout.keys, isText) && isObject(layout.rest)),
    'a record’s keys are not listed',
  );
  const entries = components as unknown as ComponentEntry[];
  return {
    id,
    name,
    parentId,
    order,
    templateId: templateId || undefined,
    components: entries.length ? entries : NO_COMPONENTS,
    layout: !layout || jsonEqual(layout, NODE_LAYOUT) ? NODE_LAYOUT : (layout as unknown as Layout),
  };
}

export function isFieldEdit(edit: Json): boolean {
  const isStep = (step: Json): boolean =>
    isText(step) || (isObject(step) && isText('id' in step ? step.id : step.name));
  if (!isObject(edit) || !isListOf(edit.path, isStep)) return false;
  const { path, to, order } = edit;
  const isItem = isObject((path as Json[]).at(-1));
  return (
    (order === undefined || isListOf(order, isText)) &&
    (!isItem || to === undefined || isObject(to))
  );
}

function isRecordEdit(edit: Json): boolean {
  if (!isObject(edit)) return false;
  const { template, scene, actor, add, remove, set } = edit;
  const isNamed =
    template === undefined
      ? isText(scene) && (actor === undefined || isText(actor))
      : isText(template);
  return isNamed && (isObject(add) || remove === true || isListOf(set, isFieldEdit));
}

/** From a record down to a field: its components, one of them, its config, and the field. */
const STEPS_TO_FIELD = 4;

/** A value that is nested too deeply would save as a file that does not open. */
function checkValues({ records, settings = [] }: ChangeJson): void {
  for (const { add, set = [] } of records) {
    toStoredValue(add ?? null, -STEPS_TO_FIELD);
    for (const { path, to = null } of set) toStoredValue(to, path.length - STEPS_TO_FIELD);
  }
  for (const { path, to = null } of settings) toStoredValue(to, path.length - 1);
}

/** Throws a `ProjectError` unless the value has the shape of a change. */
export function checkChangeJson(json: Json): ChangeJson {
  demand(
    isObject(json) && json.version === CHANGE_VERSION,
    `it is not of version ${CHANGE_VERSION}`,
  );
  const { records, settings = [], known = [] } = json;
  const isKnown = (item: Json): boolean =>
    isList(item) && (item[0] === null || isText(item[0])) && isListOf(item[1], isText);
  demand(isListOf(records, isRecordEdit), 'its records are not a list of edits');
  demand(isListOf(settings, isFieldEdit), 'its settings are not a list of edits');
  demand(isListOf(known, isKnown), 'its known records are not lists of ids');
  const change = json as unknown as ChangeJson;
  checkValues(change);
  return change;
}
