import type { Step } from '../changes/field-edits.js';
import { listedFields } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import { findEntry, type NodeRecord } from '../model/record.js';
import { followersOf } from '../resolve/lineage.js';

/** Whether a follower takes what is at `path` from its template. */
function inherits({ components }: NodeRecord, [list, step, , field]: readonly Step[]): boolean {
  if (list !== 'components') return true;
  const entry = findEntry(components, (step as { name: string }).name);
  const own = entry ? listedFields(entry) : [];
  return !!own && !own.includes(field as string);
}

/** How many actors get what a template has at `path`, directly or through variants. */
export function countFollowing(
  project: Project,
  templateId: string,
  path: readonly Step[],
): number {
  const templateIds = new Set([templateId]);
  let count = 0;
  for (const id of templateIds) {
    for (const [scope, follower] of followersOf(project, [id])) {
      if (!inherits(follower, path)) continue;
      if (scope === null) templateIds.add(follower.id);
      else count++;
    }
  }
  return count;
}
