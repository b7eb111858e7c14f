import { assetKey } from '../assets/asset-path.js';
import { mapPaths, mapPathsInData } from '../assets/map-paths.js';
import { allRecords } from '../components/uses.js';
import type { Transaction } from '../document/transaction.js';
import { ProjectError } from '../project-error.js';

/** Changes a file's path wherever and however it is spelt. A template and its copies change alike. */
export function replaceAsset(tx: Transaction, from: string, to: string): void {
  if (!from || typeof to !== 'string') throw new ProjectError('refused.assetPath');
  const { project, components } = tx;
  const key = assetKey(from);
  const replace = (text: string): string => (text && assetKey(text) === key ? to : text);

  for (const [scope, record] of allRecords(project)) {
    const replaced = mapPaths(record, components, replace);
    if (replaced !== record) tx.put(scope, replaced);
  }
  for (const scene of project.scenes.values()) {
    const replaced = mapPaths(scene, components, replace);
    if (replaced !== scene) tx.putScene(scene.id, replaced);
  }
  const settings = mapPathsInData(project.settings, replace);
  if (settings !== project.settings) tx.setSettings(settings);
}
