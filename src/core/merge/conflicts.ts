import { pathLabel, pathRoot, recordLabel, valueLabel } from '../diff/wording.js';
import { formatMessage, type Message } from '../messages/format.js';
import { coreMessages } from '../messages/table.js';
import type { Project } from '../model/project.js';
import { displayName } from '../model/record.js';
import { locateSubject, SCENES, treeIn, type AnyScope } from '../versions/scopes.js';
import type { SideName } from './sides.js';
import { storedConflicts, type StoredConflict } from './conflict-format.js';

/** A conflict in users' words, which can be translated. */
interface ConflictWording {
  /** The actor, template or scene, or the project. */
  readonly where: Message | string;
  /** What the two sides disagree about. */
  readonly what: Message | string;
  /** What each side has. */
  readonly labels: Readonly<Record<SideName, Message | string>>;
}

/** Two edits that cannot both hold. `ours` and `theirs` are the two values. */
export type Conflict = StoredConflict &
  ConflictWording & {
    /** All of it in one line of English. */
    readonly text: string;
  };

function nameIn(project: Project, scope: AnyScope, id: string): string {
  const record = treeIn(project, scope).get(id);
  return record ? displayName(record) : id;
}

function sideLabel(
  project: Project,
  scope: AnyScope,
  conflict: StoredConflict,
  side: SideName,
): Message | string {
  if (conflict.kind === 'deleted') {
    return { key: conflict[side] === 'deleted' ? 'conflict.deleted' : 'conflict.kept' };
  }
  if (conflict.kind === 'field') {
    const isName = conflict.target && conflict.path[0] === 'name';
    const value = isName
      ? JSON.stringify(conflict[side])
      : valueLabel([project], scope, conflict[side]);
    return conflict.follows === side ? { key: 'conflict.follows', params: { value } } : value;
  }
  // In a loop, our move is the one that their move runs into.
  const { id, parentId, beforeId } = conflict[side].at(side === 'ours' ? -1 : 0)!;
  const name = nameIn(project, scope, id);
  if (conflict.kind === 'move' && conflict.ours[0]!.parentId === conflict.theirs[0]!.parentId) {
    const params = { name, next: nameIn(project, scope, beforeId ?? '') };
    return { key: beforeId === undefined ? 'conflict.last' : 'conflict.before', params };
  }
  if (parentId === null) return { key: 'conflict.atTop', params: { name } };
  return { key: 'conflict.under', params: { name, parent: nameIn(project, scope, parentId) } };
}

function wordConflict(project: Project, conflict: StoredConflict): ConflictWording {
  const [scope, id] = conflict.target ? locateSubject(conflict.target) : [SCENES as AnyScope];
  const record = treeIn(project, scope).get(id);
  const root = conflict.target ? pathRoot(record) : project.settings;
  let what: Message | string = { key: `conflict.of.${conflict.kind}` };
  if (conflict.kind === 'field') {
    const isLink = conflict.target && conflict.path[0] === 'templateId';
    what = isLink ? { key: 'conflict.of.template' } : pathLabel(conflict.path, [root]);
  }
  return {
    where: record ? recordLabel(project, scope, record) : (id ?? { key: 'diff.project' }),
    what,
    labels: {
      ours: sideLabel(project, scope, conflict, 'ours'),
      theirs: sideLabel(project, scope, conflict, 'theirs'),
    },
  };
}

/** The conflicts that a project holds, and that nobody has resolved yet. */
export function conflictsOf(project: Project): Conflict[] {
  return storedConflicts(project.settings).map((conflict) => {
    const wording = wordConflict(project, conflict);
    const params = { where: wording.where, what: wording.what, ...wording.labels };
    const text = formatMessage(coreMessages, { key: 'conflict.line', params });
    return { ...conflict, ...wording, text };
  });
}
