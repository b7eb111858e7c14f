import { ChangeBuilder, invertChange } from '../changes/change-builder.js';
import type { ComponentRegistry } from '../components/registry.js';
import type { Change } from '../model/change.js';
import { objectsIn, withKey, type JsonObject } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import { changeBetween, withChange } from '../versions/change-between.js';
import { allEdits, subjectIn, treeIn, type AnyScope } from '../versions/scopes.js';
import { catchUp } from './catch-up.js';
import { ContestedDeletions } from './deletions.js';
import { breakLoops, settleOrphans } from './mend-structure.js';
import { MergeDraft } from './merge-draft.js';
import { mergeRecord } from './merge-record.js';
import { mapThree, mergeValues, type Three } from './merge-values.js';
import { Side, type SideName } from './sides.js';
import { storeConflicts } from './store-conflicts.js';
import { CONFLICTS_KEY, withConflicts } from './conflict-format.js';

/** Three versions that are `comparable`. Without a base, nothing counts as deleted. */
export interface Versions extends Omit<Three<Project>, 'base'> {
  readonly base: Project | undefined;
}

function mergeRecords(draft: MergeDraft, { base, ours, theirs }: Versions): void {
  const { sides, conflicts } = draft;
  const projects = { base: base ?? ours, ours, theirs };
  const deletions = base && {
    ours: new ContestedDeletions(sides.ours, sides.theirs),
    theirs: new ContestedDeletions(sides.theirs, sides.ours),
  };
  for (const deleter of ['ours', 'theirs'] as const) {
    const fate = (side: SideName): 'deleted' | 'kept' => (side === deleter ? 'deleted' : 'kept');
    for (const root of deletions?.[deleter].roots ?? []) {
      const target = subjectIn(...root);
      conflicts.push({ kind: 'deleted', target, ours: fate('ours'), theirs: fate('theirs') });
    }
  }

  const merged = (scope: AnyScope, id: string): NodeRecord | undefined => {
    const old = base && treeIn(base, scope).get(id);
    const mine = (deletions ?? sides).ours.record(scope, id);
    const other = (deletions ?? sides).theirs.record(scope, id);
    if (!mine || !other) return old ? undefined : (mine ?? other);
    if (mine === old || other === old) return mine === old ? other : mine;
    const records = { base: old, ours: mine, theirs: other };
    return mergeRecord({ projects, scope, records, onConflict: (found) => conflicts.push(found) });
  };
  for (const { change } of [sides.ours, sides.theirs]) {
    for (const [scope, id] of allEdits(change)) {
      if (!draft.touched.has(scope, id)) draft.write(scope, id, merged(scope, id));
    }
  }
}

function mergeSettings(draft: MergeDraft, versions: Versions): JsonObject {
  const settings = mapThree(versions, (project) => project?.settings ?? {});
  const merged = mergeValues(
    mapThree(settings, (values) => withKey(values, CONFLICTS_KEY, undefined)),
    [],
    (clash) => draft.conflicts.push({ kind: 'field', ...clash }),
  ) as JsonObject;
  // Conflicts that were left from an earlier merge stay, unless a side has resolved them.
  const earlier = mapThree(settings, (values) => objectsIn(values[CONFLICTS_KEY]));
  return withConflicts(merged, objectsIn(mergeValues(earlier, [], () => {})));
}

export interface Merged {
  /** A copy of ours with the change made to it. */
  readonly project: Project;
  readonly change: Change;
}

/** Merges their version into ours. The conflicts end up among the settings. */
export function mergeVersions(versions: Versions, components: ComponentRegistry): Merged {
  const { ours, theirs } = versions;
  // All three get sibling orders that fit ours, and share whatever records are the same.
  const toBase = versions.base ? changeBetween(ours, versions.base, ours) : new ChangeBuilder();
  const base = withChange(ours, toBase);
  const project = ours.clone();
  const draft = new MergeDraft(project, {
    ours: new Side(base, ours, invertChange(toBase)),
    theirs: new Side(base, theirs, changeBetween(base, theirs, ours)),
  });

  mergeRecords(draft, { base: versions.base && base, ours, theirs });
  project.settings = mergeSettings(draft, versions);
  breakLoops(draft);
  settleOrphans(draft);
  catchUp(draft, 'ours', components);
  catchUp(draft, 'theirs', components);
  storeConflicts(draft);
  return { project, change: draft.changeFromOurs() };
}
