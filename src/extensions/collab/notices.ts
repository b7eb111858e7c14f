import type { Change, Editor, Message, NodeRecord, Project } from '../../core/index.js';
import type { Rescue } from '../../core/sharing/index.js';

function nameOf(project: Project, record: NodeRecord | undefined): string {
  return record?.name || project.templates.get(record?.templateId)?.name || (record?.id ?? '');
}

/** Tells of the first thing that was kept, and counts the rest. */
export function rescueNotice(project: Project, rescues: readonly Rescue[]): Message | undefined {
  const [first, ...others] = rescues;
  if (!first) return undefined;
  const { kind, subject } = first;
  const isScene = !('actor' in subject) && 'scene' in subject;
  const record = isScene ? project.scenes.get(subject.scene) : project.get(subject);
  const notice = { key: `collab.${kind}`, params: { name: nameOf(project, record) } };
  if (!others.length) return notice;
  return { key: 'collab.others', params: { first: notice, count: others.length } };
}

/** Explains why what the user has open or selected is about to go. Call it before the change is made. */
export function deletionNotice(editor: Editor, { scenes, records }: Change): Message | undefined {
  const { sceneId, templateId, selection } = editor.view.state;
  const inUse = [
    templateId === undefined ? scenes.get(sceneId!) : records.get(null)?.get(templateId),
  ];
  for (const [scope, edits] of records) {
    const selected = selection.idsIn(scope);
    for (const [id, edit] of selected.size ? edits : []) if (selected.has(id)) inUse.push(edit);
  }
  const deleted = inUse.find((edit) => edit && !edit.after)?.before;
  return deleted && { key: 'collab.deleted', params: { name: nameOf(editor.project, deleted) } };
}
