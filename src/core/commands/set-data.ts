import type { Transaction } from '../document/transaction.js';
import { dataOf, withData, type DataOwner, type DataPath } from '../model/extension-data.js';
import { jsonEqual } from '../model/json.js';
import type { NodeRecord } from '../model/record.js';
import { toStoredValue } from '../model/stored-value.js';
import { ProjectError } from '../project-error.js';
import { locate, requireScene } from './lookup.js';

/** The keys that dacha or the editor's core reads. */
const RECORD_KEYS = ['id', 'name', 'components', 'children', 'actors', 'templateId', 'base'];
const PROJECT_KEYS = [
  'scenes',
  'levels',
  'templates',
  'systems',
  'globalOptions',
  'startSceneId',
  'assets',
];

export function setData(tx: Transaction, owner: DataOwner, path: DataPath, value: unknown): void {
  const { project } = tx;
  const keys = typeof path === 'string' ? [path] : path;
  const [key] = keys;
  if (!key || (owner === 'project' ? PROJECT_KEYS : RECORD_KEYS).includes(key)) {
    throw new ProjectError('refused.dataKey', { key: key ?? '' });
  }
  const stored = value === undefined ? undefined : toStoredValue(value, keys.length - 1);
  const isNew = (holder: Parameters<typeof dataOf>[0]): boolean =>
    !jsonEqual(dataOf(holder, path), stored);
  const edited = (record: NodeRecord): NodeRecord => ({
    ...record,
    layout: { ...record.layout, rest: withData(record.layout.rest, keys, stored) },
  });

  if (owner === 'project') {
    if (isNew(project)) tx.setSettings(withData(project.settings, keys, stored));
  } else if ('template' in owner || 'actor' in owner) {
    const [scope, record] = locate(project, owner);
    if (isNew(record)) tx.put(scope, edited(record));
  } else {
    const scene = requireScene(project, owner.scene);
    if (isNew(scene)) tx.putScene(scene.id, edited(scene));
  }
}
