import type { Editor } from '../../core/editor/editor.js';
import type { Conflict } from '../../core/merge/conflicts.js';
import type { Project } from '../../core/model/project.js';
import type { Scope } from '../../core/model/target.js';
import { worldMatrixOf } from '../../core/resolve/build.js';
import { followersOf, derivedTemplates } from '../../core/resolve/lineage.js';
import type { Point } from '../../core/resolve/matrix.js';
import { locateSubject } from '../../core/versions/scopes.js';
import { ViewTemplates } from '../../render/view-templates.js';
import { Review } from '../shared/review/review.js';
import { Strings } from '../strings/strings.js';

const COLORS = {
  added: '#3ecf72',
  changed: '#4da3ff',
  removed: '#ff6b66',
  ours: '#ffb02e',
  theirs: '#c6a5ff',
};

/** More marks than this would say nothing, and slow every frame. */
const MOST_MARKS = 2000;
const MOST_GHOSTS = 100;

/** An actor as another version has it. */
export interface Ghost {
  readonly project: Project;
  readonly origin: Point;
  readonly color: string;
  readonly label?: string;
  /** Where it would cover the actor, it stands beside it. Otherwise it is left out there. */
  readonly stepsAside?: boolean;
}

/** What is drawn around one actor, or where it was. */
export interface ReviewMark {
  readonly color: string;
  readonly label?: string;
  readonly ghost?: Ghost;
}

function originIn(project: Project, scope: Scope, id: string): Point {
  const [, , , , x, y] = worldMatrixOf(project, scope, id);
  return { x, y };
}

/** Whether the two sides look different. */
function isVisible(editor: Editor, conflict: Conflict): boolean {
  if (conflict.kind !== 'field') return true;
  const [first, step] = conflict.path;
  const name = first === 'components' && typeof step === 'object' && 'name' in step && step.name;
  return (
    first === 'templateId' ||
    name === 'Transform' ||
    (!!name && !!editor.service(ViewTemplates).get(name))
  );
}

function markChanges(editor: Editor, scope: Scope, marks: Map<string, ReviewMark>): void {
  const { project } = editor;
  const { changes = [], before } = editor.service(Review);
  let ghosts = MOST_GHOSTS;
  for (const { kind, target, instances } of changes) {
    if (marks.size >= MOST_MARKS) return;
    const [where, id] = target ? locateSubject(target) : [];
    if (where === null && instances && kind !== 'removed' && scope !== null) {
      const followers = followersOf(project, derivedTemplates(project, id!), [scope]);
      for (const [, { id: actorId }] of followers.slice(0, MOST_MARKS - marks.size)) {
        if (!marks.has(actorId)) marks.set(actorId, { color: COLORS.changed });
      }
    }
    if (where !== scope || marks.get(id!)?.ghost) continue;
    const color = kind === 'added' || kind === 'removed' ? COLORS[kind] : COLORS.changed;
    const hasGhost = before!.tree(scope).has(id!) && ghosts-- > 0;
    const ghost = hasGhost
      ? { project: before!, origin: originIn(before!, scope, id!), color }
      : undefined;
    marks.set(id!, { color, ghost });
  }
}

function markConflicts(editor: Editor, scope: Scope, marks: Map<string, ReviewMark>): void {
  const review = editor.service(Review);
  const say = (key: string): string => editor.service(Strings).format({ key });
  const hasGhost = new Set<string>();
  for (const conflict of review.conflicts.slice(0, MOST_MARKS)) {
    const [where, id] = conflict.target ? locateSubject(conflict.target) : [];
    if (where !== scope || hasGhost.has(id!)) continue;
    const color = COLORS.ours;
    if (conflict.kind === 'deleted') {
      const deleter = conflict.ours === 'deleted' ? 'ours' : 'theirs';
      marks.set(id!, { color: COLORS.removed, label: say(`review.deletedBy.${deleter}`) });
    } else if (
      hasGhost.size < MOST_GHOSTS &&
      isVisible(editor, conflict) &&
      review.theirs.tree(scope).has(id!)
    ) {
      const { theirs: project } = review;
      const origin = originIn(project, scope, id!);
      const ghost = {
        project,
        origin,
        color: COLORS.theirs,
        label: say('review.theirs'),
        stepsAside: true,
      };
      marks.set(id!, { color, label: say('review.mine'), ghost });
      hasGhost.add(id!);
    } else {
      marks.set(id!, { color, label: say('review.conflict') });
    }
  }
}

/** The marks for the changes and conflicts in one scene, or among the templates, by id. */
export function reviewMarks(editor: Editor, scope: Scope): Map<string, ReviewMark> {
  const marks = new Map<string, ReviewMark>();
  markChanges(editor, scope, marks);
  markConflicts(editor, scope, marks);
  return marks;
}
