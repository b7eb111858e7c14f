import { deriveId } from '../model/ids.js';
import { objectsIn } from '../model/json.js';
import { completeLayout } from '../model/record.js';
import { lacksId } from '../versions/match-ids.js';
import { locateSubject, SCENES } from '../versions/scopes.js';
import type { MergeDraft } from './merge-draft.js';
import { CONFLICTS_KEY, withConflicts, type FoundConflict } from './conflict-format.js';

/**
 * A conflict names records by id, so the file must hold those ids. A stand-in will not do, since
 * whichever record has its position next time would get it too. Returns the new ids by the old.
 */
function giveIds(draft: MergeDraft): Map<unknown, string> {
  const given = new Map<unknown, string>();
  for (const conflict of draft.conflicts) {
    const [scope, targetId] = conflict.target ? locateSubject(conflict.target) : [];
    if (scope === undefined || scope === SCENES) continue;
    const isMove = conflict.kind === 'move' || conflict.kind === 'loop';
    const parentIds = isMove ? conflict.theirs.map(({ parentId }) => parentId) : [];
    for (const oldId of [targetId!, ...parentIds]) {
      const record = draft.get(scope, oldId);
      if (!record || !lacksId(record)) continue;
      const id = deriveId(record.id, CONFLICTS_KEY);
      given.set(record.id, id);
      draft.write(scope, record.id, undefined);
      draft.write(scope, id, { ...record, id, layout: completeLayout(record.layout, ['id']) });
      for (const child of [...draft.project.tree(scope).children(record.id)]) {
        draft.write(scope, child.id, { ...child, parentId: id });
      }
    }
  }
  return given;
}

/** Adds the draft's conflicts to those that its settings hold. */
export function storeConflicts(draft: MergeDraft): void {
  const { project } = draft;
  const given = giveIds(draft);
  const all = new Map<unknown, unknown>(
    objectsIn(project.settings[CONFLICTS_KEY]).map((conflict) => [conflict.id, conflict]),
  );
  for (const conflict of draft.conflicts) {
    const text = JSON.stringify(conflict, (_key, value: unknown) => given.get(value) ?? value);
    // The same conflict has the same id whoever finds it, so that merging again does not repeat it.
    const id = deriveId('conflict', text);
    all.set(id, { id, ...(JSON.parse(text) as FoundConflict) });
  }
  project.settings = withConflicts(project.settings, [...all.values()]);
}
