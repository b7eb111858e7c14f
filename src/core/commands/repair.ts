import { completeLayout } from '../model/record.js';
import type { Target } from '../model/target.js';
import { locate, requireScene } from './lookup.js';
import type { Transaction } from '../document/transaction.js';

export function repair(tx: Transaction, target: Target | { scene: string }): void {
  if ('actor' in target || 'template' in target) {
    const [scope, record] = locate(tx.project, target);
    const layout = completeLayout(record.layout);
    if (layout !== record.layout) tx.put(scope, { ...record, layout });
    return;
  }
  const scene = requireScene(tx.project, target.scene);
  const layout = completeLayout(scene.layout, ['id']);
  if (layout !== scene.layout) tx.putScene(scene.id, { ...scene, layout });
}
