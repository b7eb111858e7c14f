import { PortableChange } from '../changes/portable-change.js';
import { ProjectBefore } from '../document/project-before.js';
import type { Guard } from '../document/project-document.js';
import type { Editor } from '../editor/editor.js';
import { CONFLICTS_KEY } from '../merge/conflict-format.js';
import { formatMessage, type Message } from '../messages/format.js';
import { coreMessages } from '../messages/table.js';
import type { Change } from '../model/change.js';
import { withKey } from '../model/json.js';
import { changeBetween } from '../versions/change-between.js';
import { comparable, toProject, type Version } from '../versions/comparable.js';
import { allEdits, SCENES, treeIn } from '../versions/scopes.js';
import { RightsJudge, type AuthorRights } from './author-rights.js';

/**
 * A guard that holds an editor's user to their rights. Like `checkRights`, it judges the difference
 * from the saved version, so an author can take back whatever they have not saved yet.
 */
export function guardRights(editor: Editor, rights: AuthorRights): Guard {
  return (change, origin) => {
    if (origin === 'remote' || origin === 'merge') return undefined;
    const { project, unsaved } = editor;
    const saved = new ProjectBefore(new ProjectBefore(project, change), unsaved);
    const judge = new RightsJudge(rights, saved, project);
    for (const [scope, id, { before, after }] of allEdits(change)) {
      const judged = (recordId: string): Message | undefined =>
        judge.record(scope, {
          before: (scope === SCENES ? saved.scenes : saved.tree(scope)).get(recordId),
          after: treeIn(project, scope).get(recordId),
        });
      // A new instance that loses a child differs from the saved version in another way than before.
      const leftId = before?.parentId !== after?.parentId && before?.parentId;
      const reason = judged(id) ?? (leftId ? judged(leftId) : undefined);
      if (reason) return reason;
    }
    if (!change.settings) return undefined;
    const { before, after } = change.settings;
    // Undoing a resolution brings its conflict back.
    const known = origin === 'undo' ? withKey(before, CONFLICTS_KEY, after[CONFLICTS_KEY]) : before;
    return judge.settings(known, after) && judge.settings(saved.settings, after);
  };
}

function firstReason(judge: RightsJudge, change: Change): Message | undefined {
  for (const [scope, , edit] of allEdits(change)) {
    const reason = judge.record(scope, edit);
    if (reason) return reason;
  }
  return change.settings && judge.settings(change.settings.before, change.settings.after);
}

/** Why an author with these rights could not have made `posted` out of `stored`. Undefined if they could. */
export function checkRights(
  stored: Version,
  posted: Version,
  rights: AuthorRights,
): string | undefined {
  const before = toProject(stored);
  const after = comparable(before, posted);
  const reason = firstReason(new RightsJudge(rights, before, after), changeBetween(before, after));
  return reason && formatMessage(coreMessages, reason);
}

/** The difference between two versions as one change, for a guard of your own to judge. */
export function projectChange(before: Version, after: Version): PortableChange {
  const old = toProject(before);
  return new PortableChange(changeBetween(old, comparable(old, after)));
}
