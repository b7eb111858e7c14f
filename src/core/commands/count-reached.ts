import { sourceChanges } from '../links/follow-components.js';
import type { Change } from '../model/change.js';
import type { Project } from '../model/project.js';
import { findEntry, type NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import { followersOf } from '../resolve/lineage.js';
import { instanceRoot } from '../resolve/stand-ins.js';
import { locate } from './lookup.js';

/** How many instances, other than the one at `origin`, a change that has not been made would alter. */
export function countReached(project: Project, origin: Target, change: Change): number {
  const reached = new Set<NodeRecord>();
  const reach = (sceneId: Scope, id: string | null): void => {
    const tree = project.tree(sceneId);
    const actor = tree.get(id);
    if (actor) reached.add(instanceRoot(project, tree, actor));
  };
  for (const [scope, edits] of change.records) {
    for (const [id, { before, after }] of edits) {
      const changes = before && after && sourceChanges(before.components, after.components);
      if (scope !== null) {
        if (!changes) reach(scope, (before ?? after)!.parentId);
        else if (changes.length && before.templateId === after.templateId) reach(scope, id);
        continue;
      }
      for (const [sceneId, actor] of changes ? followersOf(project, [id], project.sceneIds) : []) {
        if (changes!.some(({ name }) => !findEntry(actor.components, name)))
          reach(sceneId, actor.id);
      }
    }
  }
  const [originScope, originRecord] = locate(project, origin);
  reached.delete(instanceRoot(project, project.tree(originScope), originRecord));
  return reached.size;
}
