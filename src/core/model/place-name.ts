import { displayName, type NodeRecord } from './record.js';
import type { Scope } from './target.js';
import type { ProjectReader } from './tree-reader.js';

/** Where a record is, by name: `Level 1 > Turret 3`. A template's place starts with its root. */
export function placeName(project: ProjectReader, scope: Scope, record: NodeRecord): string {
  const scene = project.scenes.get(scope);
  const above = project.tree(scope).ancestors(record).toReversed();
  return [...(scene ? [scene] : []), ...above, record].map(displayName).join(' > ');
}
