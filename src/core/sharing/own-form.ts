import { isFieldEdit } from '../changes/change-json.js';
import type { FieldEdit } from '../changes/field-edits.js';
import { limits } from '../limits.js';
import { isList, isObject, ownValue, type Json, type JsonObject } from '../model/json.js';
import { listedFields, sourceConfig } from '../model/linked-entries.js';
import { ownsName } from '../model/own.js';
import {
  configOf,
  NO_CONFIG,
  NODE_LAYOUT,
  type Config,
  type Layout,
  type NodeRecord,
} from '../model/record.js';
import { isOrder } from '../model/sibling-order.js';
import type { ProjectReader } from '../model/tree-reader.js';
import type { Matrix } from '../resolve/matrix.js';
import { SCENES, type AnyScope } from '../versions/scopes.js';
import { depthOf } from './cell-store.js';
import type { Cutting } from './cell-values.js';

type ByComponent = Readonly<Record<string, Config>>;

/** How a record's entries differ from those that its own fields give, as in key order or a stale copy. */
export interface Spelling {
  /** The linked entries that it stores with no field of its own. */
  readonly copies: readonly string[];
  /** Each holds only while the value that it starts from is there. */
  readonly edits: readonly FieldEdit[];
}

/** What is shared of a record: all that its author decided, and nothing that its template gives. */
export interface OwnForm {
  /** Without a name or an order, it has its template's. */
  readonly name: string | undefined;
  readonly order: string | undefined;
  readonly parentId: string | null;
  /** The world matrix of the parent that it was last moved to, for when that move closes a loop. */
  readonly frame: Matrix | undefined;
  readonly templateId: string | undefined;
  /** The components that follow no template. */
  readonly whole: ByComponent;
  /** The overridden fields of the others, and those that are overridden by being left out. */
  readonly own: ByComponent;
  readonly unset: ByComponent;
  readonly spelling: Spelling | undefined;
  readonly layout: Layout;
  /** It came with its parent's template, and is stored only so that others can name it. */
  readonly isImplied: boolean;
  readonly deleted: 'alone' | 'withParent' | undefined;
}

export const RECORD_CUTTING: Cutting = {
  isImplied: ([key, ...rest]) =>
    key === 'own' || key === 'unset'
      ? rest.length <= 1
      : (key === undefined || key === 'whole' || key === 'data') && !rest.length,
  isJoint: ([key]) => key === 'data',
};

export function impliedJson(parentId: string, templateId: string): JsonObject {
  return { implied: true, place: [parentId, null], template: templateId };
}

const isText = (value: Json | undefined): value is string => typeof value === 'string';
const texts = (value: Json | undefined): string[] => (isList(value) ? value.filter(isText) : []);

/** A value that is nested too deeply would save as a file that does not open. */
export const fitsFile = (value: Json): boolean => depthOf(value) <= limits.valueDepth + 1;

function membersThat(
  value: Json | undefined,
  isGood: (key: string, member: Json) => boolean,
): JsonObject {
  if (!isObject(value)) return NO_CONFIG;
  const members = Object.entries(value);
  const good = members.filter(([key, member]) => isGood(key, member));
  return !good.length ? NO_CONFIG : good.length < members.length ? Object.fromEntries(good) : value;
}

function byComponent(value: Json | undefined, mayBeEmpty: boolean): ByComponent {
  return membersThat(
    value,
    (_, config) =>
      isObject(config) && (mayBeEmpty || Object.keys(config).length > 0) && fitsFile(config),
  ) as ByComponent;
}

/** A record keeps a key of the format among its data only with a value that reading the file allows. */
function mayBeData(scope: AnyScope, key: string, value: Json): boolean {
  if (key === 'id')
    return scope !== null && (isText(value) || (value === null && scope !== SCENES));
  if (scope === SCENES ? key === 'actors' : key === 'children' || key === 'components') {
    return value === null;
  }
  if (key === (scope === null ? 'base' : scope !== SCENES && 'templateId')) {
    return scope === null ? !value || !isText(value) : value === null || value === '';
  }
  return fitsFile(value);
}

const plainLayouts = new Map([[JSON.stringify(NODE_LAYOUT.keys), NODE_LAYOUT]]);
const SHARED_LAYOUTS = 100;

function readLayout(scope: AnyScope, { keys: listed, data }: JsonObject): Layout {
  const keys = isList(listed) ? [...new Set(texts(listed))] : [...NODE_LAYOUT.keys];
  // Only an actor can be read without an id.
  if (typeof scope !== 'string' && !keys.includes('id')) keys.unshift('id');
  const rest = membersThat(data, (key, value) => mayBeData(scope, key, value));
  if (rest !== NO_CONFIG) return { keys, rest };
  const spelled = JSON.stringify(keys);
  const layout = plainLayouts.get(spelled) ?? { keys, rest };
  if (plainLayouts.size < SHARED_LAYOUTS) plainLayouts.set(spelled, layout);
  return layout;
}

function readSpelling(value: Json | undefined): Spelling | undefined {
  if (!isObject(value) || !isList(value.edits) || !value.edits.every(isFieldEdit)) return undefined;
  return { copies: texts(value.copies), edits: value.edits as unknown as FieldEdit[] };
}

/** Any object gives a form. Whatever is malformed in it counts as absent. */
export function readForm(scope: AnyScope, json: JsonObject): OwnForm {
  const { name, place, frame, template, deleted } = json;
  const [parentId, order] = isList(place) ? place : [];
  const isMatrix = isList(frame) && frame.length === 6 && frame.every(Number.isFinite);
  return {
    name: isText(name) ? name : undefined,
    order: isOrder(order) ? order : undefined,
    parentId: isText(parentId) && scope !== SCENES ? parentId : null,
    frame: isMatrix ? (frame as unknown as Matrix) : undefined,
    templateId: (isText(template) && template) || undefined,
    whole: byComponent(json.whole, true),
    own: byComponent(json.own, false),
    unset: byComponent(json.unset, false),
    spelling: readSpelling(json.spelling),
    layout: readLayout(scope, json),
    isImplied: json.implied === true,
    deleted: deleted === 'alone' || deleted === 'withParent' ? deleted : undefined,
  };
}

function ownComponents(project: ProjectReader, record: NodeRecord): JsonObject {
  const [whole, own, unset] = [0, 1, 2].map(() => new Map<string, Json>());
  for (const entry of record.components) {
    const { name } = entry;
    const config = configOf(entry);
    const listed = sourceConfig(project, record, name) && listedFields(entry);
    if (!listed) {
      whole!.set(name, config);
      continue;
    }
    const given = listed.filter((field) => Object.hasOwn(config, field));
    const left = listed.filter((field) => !Object.hasOwn(config, field));
    if (given.length)
      own!.set(name, Object.fromEntries(given.map((f) => [f, ownValue(config, f)!])));
    if (left.length) unset!.set(name, Object.fromEntries(left.map((field) => [field, true])));
  }
  return {
    ...(whole!.size && { whole: Object.fromEntries(whole!) }),
    ...(own!.size && { own: Object.fromEntries(own!) }),
    ...(unset!.size && { unset: Object.fromEntries(unset!) }),
  };
}

/** The stored members of a record's form that the record and its project decide. */
export function ownJson(project: ProjectReader, scope: AnyScope, record: NodeRecord): JsonObject {
  const { name, parentId, order, templateId, layout } = record;
  const template = project.templates.get(templateId);
  const parent = scope === SCENES ? undefined : project.tree(scope).get(parentId);
  const isInPlace = !!template && parent?.templateId === template.parentId;
  const hasUsualKeys = String(layout.keys) === String(NODE_LAYOUT.keys);
  return {
    ...((scope === SCENES || ownsName(project, scope, record)) && { name }),
    place: [parentId, isInPlace && template.order === order ? null : order],
    ...(templateId !== undefined && { template: templateId }),
    ...ownComponents(project, record),
    ...(Object.keys(layout.rest).length > 0 && { data: layout.rest }),
    ...(!hasUsualKeys && { keys: layout.keys }),
  };
}

/** The form of a stand-in that has nothing of its own, but for its parent and template. */
export const IMPLIED_FORM = readForm(null, { implied: true });
