import { ownValue, type Json, type JsonObject } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import type { NodeRecord } from '../model/record.js';
import { ACTOR, SCENE, TEMPLATE, type RecordKeys } from './record-keys.js';

/** `mends` writes an empty list where the file had null. */
function writeRecord(
  record: NodeRecord,
  keys: RecordKeys,
  children: readonly Json[],
  mends?: boolean,
): JsonObject {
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
      if (children.length || value === undefined || mends) value = children;
    } else if (key === 'components' && keys !== SCENE) {
      if (record.components.length || value === undefined || mends)
        value = record.components as never;
    }
    if (value !== undefined) entries.push([key, value]);
  }
  return Object.fromEntries(entries);
}

/** A record and all under it, as the file stores them. */
export function writeBranch(
  tree: RecordTree,
  keys: RecordKeys,
  record: NodeRecord,
  mends?: boolean,
): JsonObject {
  return writeRecord(record, keys, writeChildren(tree, keys, record.id, mends), mends);
}

function writeChildren(
  tree: RecordTree,
  keys: RecordKeys,
  parentId: string | null,
  mends?: boolean,
): JsonObject[] {
  return tree.children(parentId).map((child) => writeBranch(tree, keys, child, mends));
}

/** The value that the file holds. It shares configs with the project. */
export function writeProject(project: Project, mends?: boolean): JsonObject {
  const scenes = project.scenes
    .children(null)
    .map((scene) =>
      writeRecord(scene, SCENE, writeChildren(project.tree(scene.id), ACTOR, null, mends)),
    );
  const templates = writeChildren(project.templates, TEMPLATE, null);
  return { ...project.settings, scenes, ...(templates.length > 0 && { templates }) };
}
