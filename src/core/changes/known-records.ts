import { isStructural, staysAtTop, type Change } from '../model/change.js';
import type { Project } from '../model/project.js';
import type { Scope } from '../model/target.js';
import { followersOf, type Located } from '../resolve/lineage.js';

export type KnownRecords = ReadonlyMap<Scope, ReadonlySet<string>>;

/**
 * The linked records that a change, just made, left alone on purpose: followers of the templates that
 * it added, moved or renamed, and child templates of the copies that it added or removed. Whoever
 * applies the change can then tell a child that was left out from one that its author never saw.
 */
export function knownRecords(
  project: Project,
  change: Change,
  others: readonly Located[],
): KnownRecords {
  const followed = new Set<string>();
  const copied = new Set<string>();
  for (const [scope, edits] of change.records) {
    for (const [id, edit] of edits) {
      const { before, after } = edit;
      if (before?.templateId !== after?.templateId) {
        for (const record of [before, after]) if (record?.templateId) copied.add(record.templateId);
      }
      if (
        scope === null &&
        !staysAtTop(edit) &&
        (isStructural(edit) || before?.name !== after?.name)
      ) {
        for (const templateId of [id, before?.parentId, after?.parentId])
          if (templateId) followed.add(templateId);
      }
    }
  }

  const known = new Map<Scope, Set<string>>();
  const note = (scope: Scope, id: string): void => {
    if (change.records.get(scope)?.has(id)) return;
    if (!known.get(scope)?.add(id)) known.set(scope, new Set([id]));
  };
  for (const [scope, { id }] of followed.size ? followersOf(project, followed) : [])
    note(scope, id);
  for (const [scope, { id }] of others) note(scope, id);
  for (const templateId of copied)
    for (const { id } of project.templates.children(templateId)) note(null, id);
  return known;
}
