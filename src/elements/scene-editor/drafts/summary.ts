import { parseProject } from '../../../core/file/parse-project.js';
import { jsonEqual } from '../../../core/model/json.js';
import type { Project } from '../../../core/model/project.js';
import type { RecordTree } from '../../../core/model/record-tree.js';
import { displayName, type NodeRecord } from '../../../core/model/record.js';
import { toProject, type Version } from '../../../core/versions/comparable.js';

/** The names of the scenes, templates and actors in which a draft differs from its base. */
export type Summary = Readonly<Record<'added' | 'changed' | 'removed', readonly string[]>>;

const contentOf = ({ name, parentId, templateId, components }: NodeRecord): unknown => [
  name,
  parentId,
  templateId,
  components,
];

/** Undefined when the text cannot be read. Restoring it then tells the user why. */
export function summarize(base: Version, text: string): Summary | undefined {
  let project: Project;
  let draft: Project;
  try {
    project = toProject(base);
    draft = parseProject(text);
  } catch {
    return undefined;
  }
  const summary = { added: [] as string[], changed: [] as string[], removed: [] as string[] };
  const compare = (before: RecordTree, after: RecordTree): void => {
    // A branch that came or went is named by its root.
    const isRootOfNew = ({ parentId }: NodeRecord, other: RecordTree): boolean =>
      parentId === null || other.has(parentId);
    for (const record of after.values()) {
      const old = before.get(record.id);
      if (!old && isRootOfNew(record, before)) summary.added.push(displayName(record));
      if (old && !jsonEqual(contentOf(old), contentOf(record))) {
        summary.changed.push(displayName(record));
      }
    }
    for (const record of before.values()) {
      if (!after.has(record.id) && isRootOfNew(record, after)) {
        summary.removed.push(displayName(record));
      }
    }
  };
  compare(project.scenes, draft.scenes);
  compare(project.templates, draft.templates);
  for (const id of draft.sceneIds) {
    if (project.scenes.has(id)) compare(project.tree(id), draft.tree(id));
  }
  return summary;
}
