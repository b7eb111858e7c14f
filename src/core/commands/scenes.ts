import { createId } from '../model/ids.js';
import {
  completeLayout,
  displayName,
  NO_COMPONENTS,
  SCENE_LAYOUT,
  storedId,
  type Layout,
} from '../model/record.js';
import { ProjectError } from '../project-error.js';
import { copyRecords } from './duplicate.js';
import { checkName, requireScene } from './lookup.js';
import type { Transaction } from '../document/transaction.js';
import { ordersIn } from '../writes/tree.js';

export function setStartScene(tx: Transaction, id: string): void {
  const startSceneId = storedId(requireScene(tx.project, id));
  if (tx.project.settings.startSceneId === startSceneId) return;
  tx.setSettings({ ...tx.project.settings, startSceneId });
}

export function createScene(tx: Transaction, name: string, layout: Layout = SCENE_LAYOUT): string {
  const { scenes } = tx.project;
  const id = createId();
  tx.putScene(id, {
    id,
    name: scenes.freeName(null, checkName(name)),
    parentId: null,
    order: scenes.nextOrder(null),
    templateId: undefined,
    components: NO_COMPONENTS,
    layout,
  });
  if (scenes.size === 1) setStartScene(tx, id);
  return id;
}

export function renameScene(tx: Transaction, id: string, name: string): void {
  const scene = requireScene(tx.project, id);
  if (scene.name !== checkName(name)) tx.putScene(id, { ...scene, name });
}

export function duplicateScene(tx: Transaction, id: string): string {
  const scene = requireScene(tx.project, id);
  const copyId = createScene(tx, displayName(scene), completeLayout(scene.layout, ['id']));
  copyRecords(tx, id, copyId, tx.project.tree(id).children(null), { into: null });
  return copyId;
}

export function moveScene(tx: Transaction, id: string, beforeId?: string): void {
  const scene = requireScene(tx.project, id);
  const before = beforeId === undefined ? undefined : requireScene(tx.project, beforeId);
  if (before === scene) return;
  const { scenes } = tx.project;
  if (scenes.children(null)[scenes.indexOf(scene) + 1] === before) return;
  const [order] = ordersIn(scenes, null, beforeId, 1, (moved) => tx.putScene(moved.id, moved));
  tx.putScene(id, { ...scenes.get(id)!, order: order! });
}

export function deleteScene(tx: Transaction, id: string): void {
  const { project } = tx;
  requireScene(project, id);
  if (project.scenes.size === 1) throw new ProjectError('refused.lastScene');
  for (const actor of [...project.tree(id).values()]) tx.remove(id, actor.id);
  tx.putScene(id, undefined);
  if (project.settings.startSceneId === id) setStartScene(tx, project.sceneIds[0]!);
}
