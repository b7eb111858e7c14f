import type { ChangeJson, RecordEditJson } from '../changes/change-json.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { RecordMap } from '../versions/scopes.js';

/** Undefined for an edit of a scene's own record. */
function placeOf({ scene, template, actor }: RecordEditJson): [Scope, string] | undefined {
  if (template !== undefined) return [null, template];
  return actor === undefined ? undefined : [scene!, actor];
}

/**
 * An undo without the removal of what others have built on since: a template that they have placed, and
 * a plain actor that they have put something in, such as a tile layer. The settings then stay too, since
 * what is kept may need them.
 */
export function sparingReliedOn(project: Project, undo: ChangeJson): ChangeJson {
  const edits = new RecordMap<RecordEditJson>();
  for (const edit of undo.records) {
    const place = placeOf(edit);
    if (place) edits.set(...place, edit);
  }
  const spared = new Set<RecordEditJson>();
  const spare = (scope: Scope, records: readonly NodeRecord[]): void => {
    for (const { id } of records) {
      const edit = edits.get(scope, id);
      if (edit?.remove) spared.add(edit);
    }
  };
  const hasOthersFollower = (id: string): boolean =>
    [null, ...project.sceneIds].some((scope) =>
      [...project.tree(scope).followers(id)].some((follower) => !edits.has(scope, follower)),
    );

  for (const edit of undo.records) {
    const place = edit.remove && placeOf(edit);
    if (!place) continue;
    const [scope, id] = place;
    const tree = project.tree(scope);
    const record = tree.get(id);
    if (!record) continue;
    if (scope === null) {
      if (record.parentId === null && hasOthersFollower(id)) spare(scope, tree.branch(record));
    } else if (tree.children(id).some((child) => !edits.has(scope, child.id))) {
      const holders = [record, ...tree.ancestors(record)];
      if (holders.every(({ templateId }) => templateId === undefined)) spare(scope, holders);
    }
  }
  if (!spared.size) return undo;
  return { ...undo, records: undo.records.filter((edit) => !spared.has(edit)), settings: [] };
}
