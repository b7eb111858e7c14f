import { ownValue, type Json, type JsonObject } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import type { NodeRecord } from '../model/record.js';
import { ACTOR, SCENE, TEMPLATE, type RecordKeys } from './record-keys.js';

/** A list of records, or a text that stands in for one that is not empty. */
export type Written = readonly Json[] | string;

/** A record as the file stores it, around children that are written already. */
export function writeRecord(record: NodeRecord, keys: RecordKeys, children: Written): JsonObject {
  const { rest } = record.layout;
  const order = [...record.layout.keys];
  const { link } = keys;
  if (link && record.templateId && !order.includes(link)) {
    order.splice(order.indexOf('id') + 1, 0, link);
  }
  if (record.name && !order.includes('name')) order.push('name');
  if (record.components.length && !order.includes('components')) order.push('components');
  if (children.length && !order.includes(keys.children)) order.push(keys.children);
  // Data that was added since goes after the name, and so not behind a long list of children.
  for (const key of Object.keys(rest).reverse()) {
    if (!order.includes(key)) order.splice(order.indexOf('name') + 1, 0, key);
  }

  const entries: [string, Json][] = [];
  for (const key of order) {
    let value = ownValue(rest, key);
    if (key === 'id') {
      if (value === undefined) value = record.id;
    } else if (key === 'name') {
      if (record.name || value === undefined) value = record.name;
    } else if (key === link) {
      value = record.templateId ?? value;
    } else if (key === keys.children) {
      if (children.length || value === undefined) value = children;
    } else if (key === 'components' && keys !== SCENE) {
      if (record.components.length || value === undefined) value = record.components as never;
    }
    if (value !== undefined) entries.push([key, value]);
  }
  return Object.fromEntries(entries);
}

/** A record and all under it, as the file stores them. */
export function writeBranch(tree: RecordTree, keys: RecordKeys, record: NodeRecord): JsonObject {
  return writeRecord(record, keys, writeChildren(tree, keys, record.id));
}

function writeChildren(tree: RecordTree, keys: RecordKeys, parentId: string | null): JsonObject[] {
  return tree.children(parentId).map((child) => writeBranch(tree, keys, child));
}

/** The file's value, around scenes and templates that are written already. */
export function writeRoot(settings: JsonObject, scenes: Written, templates: Written): JsonObject {
  return { ...settings, scenes, ...(templates.length > 0 && { templates }) };
}

/** The value that the file holds. It shares configs with the project. */
export function writeProject(project: Project): JsonObject {
  const scenes = project.scenes
    .children(null)
    .map((scene) => writeRecord(scene, SCENE, writeChildren(project.tree(scene.id), ACTOR, null)));
  return writeRoot(project.settings, scenes, writeChildren(project.templates, TEMPLATE, null));
}
