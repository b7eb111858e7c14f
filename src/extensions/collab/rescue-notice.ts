import type { Message, Project } from '../../core/index.js';
import type { Rescue } from '../../core/sharing/index.js';

/** Tells of the first thing that was kept, and counts the rest. */
export function rescueNotice(project: Project, rescues: readonly Rescue[]): Message | undefined {
  const [first, ...others] = rescues;
  if (!first) return undefined;
  const { kind, subject } = first;
  const isScene = !('actor' in subject) && 'scene' in subject;
  const record = isScene ? project.scenes.get(subject.scene) : project.get(subject);
  const name =
    record?.name || project.templates.get(record?.templateId)?.name || (record?.id ?? '');
  const notice = { key: `collab.${kind}`, params: { name } };
  if (!others.length) return notice;
  return { key: 'collab.others', params: { first: notice, count: others.length } };
}
