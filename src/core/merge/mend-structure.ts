import { wholeEntry } from '../model/linked-entries.js';
import { ownsNothing, ownsPlace } from '../model/own.js';
import type { NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { dependencyPath } from '../resolve/lineage.js';
import { SCENES, subjectIn } from '../versions/scopes.js';
import type { MergeDraft } from './merge-draft.js';
import { placingIn, withTransformOf } from './merge-record.js';
import type { SideName } from './sides.js';
import type { Placing } from './conflict-format.js';

// Two trees that are each right can merge into none. These make one again, and lose nothing.

/** The records above this one, if they lead back to it. */
function parentLoop(draft: MergeDraft, scope: Scope, record: NodeRecord): NodeRecord[] | undefined {
  const way = new Set([record]);
  for (const { parentId } of way) {
    const parent = draft.get(scope, parentId);
    if (parent === record) return [...way];
    if (parent) way.add(parent);
  }
  return undefined;
}

function takeBackMove(
  draft: MergeDraft,
  scope: Scope,
  record: NodeRecord,
  loop: readonly NodeRecord[],
): void {
  const { ours, theirs } = draft.sides;
  const mine = ours.record(scope, record.id);
  const { parentId, order } = mine ?? { parentId: null, order: record.order };
  draft.write(scope, record.id, { ...withTransformOf(record, mine ?? record), parentId, order });

  // A copy that only followed its template's move will follow again when that is resolved.
  if (!mine || !ownsPlace(theirs.project, scope, theirs.record(scope, record.id)!)) return;
  const movedByUs = loop.filter(({ id, parentId: merged }) => {
    const theirRecord = theirs.record(scope, id);
    return theirRecord && theirRecord.parentId !== merged && ours.record(scope, id);
  });
  const placings = (side: SideName): Placing[] =>
    [record, ...movedByUs].map(({ id }) => placingIn(draft.sides[side].project, scope, id));
  const target = subjectIn(scope, record.id);
  draft.conflicts.push({
    kind: 'loop',
    target,
    ours: placings('ours'),
    theirs: placings('theirs'),
  });
}

/** The template stays and builds the same, but no longer follows its base. */
function cutLink(draft: MergeDraft, template: NodeRecord): void {
  const { id, templateId } = template;
  const components = template.components.map(wholeEntry);
  draft.write(null, id, { ...template, templateId: undefined, components });
  const target = { template: id };
  draft.conflicts.push({ kind: 'field', target, path: ['templateId'], theirs: templateId });
}

/** Takes back one of their steps that closes a loop. Returns whether there was one. */
function breakLoop(draft: MergeDraft, scope: Scope, record: NodeRecord): boolean {
  const { ours, theirs } = draft.sides;
  const mine = ours.record(scope, record.id);
  const isTheirMove = record.parentId !== null && record.parentId !== mine?.parentId;
  if (!theirs.record(scope, record.id)) return false;
  if (isTheirMove && mine) {
    const loop =
      scope === null
        ? dependencyPath(draft.project, record, record.parentId)
        : parentLoop(draft, scope, record);
    if (loop) takeBackMove(draft, scope, record, loop);
    if (loop) return true;
  }
  const base = scope === null ? draft.project.templates.get(record.templateId) : undefined;
  const isTheirLink = base && base.id !== mine?.templateId;
  if (!isTheirLink || !dependencyPath(draft.project, base, record.id)) return false;
  cutLink(draft, record);
  return true;
}

export function breakLoops(draft: MergeDraft): void {
  // Taking one move back can close another loop.
  for (let isMended = false; !isMended;) {
    isMended = true;
    for (const [scope, record] of draft.records()) {
      if (scope !== SCENES && breakLoop(draft, scope, record)) isMended = false;
    }
  }
}

/** Whether one side's template gave a child to a copy that the other side deleted or relinked. */
function isStray(draft: MergeDraft, scope: Scope, record: NodeRecord): boolean {
  const holders = Object.values(draft.sides).filter((side) => side.record(scope, record.id));
  const [side] = holders;
  if (holders.length !== 1 || side!.base.tree(scope).has(record.id)) return false;
  const { project } = side!;
  const parentTemplateId = project.tree(scope).get(record.parentId)?.templateId;
  return (
    draft.get(scope, record.parentId)?.templateId !== parentTemplateId &&
    draft.project
      .tree(scope)
      .branch(record)
      .every((member) => project.tree(scope).has(member.id) && ownsNothing(project, scope, member))
  );
}

/** Drops the inherited children that have lost their reason. Any other orphan goes to the top. */
export function settleOrphans(draft: MergeDraft): void {
  for (const [scope, record] of draft.records()) {
    if (scope === SCENES || record.parentId === null) continue;
    if (isStray(draft, scope, record)) {
      for (const { id } of draft.project.tree(scope).branch(record))
        draft.write(scope, id, undefined);
    } else if (!draft.get(scope, record.parentId)) {
      const order = draft.project.tree(scope).nextOrder(null);
      draft.write(scope, record.id, { ...record, parentId: null, order });
    }
  }
}
