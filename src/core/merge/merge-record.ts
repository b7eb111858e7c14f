import type { JsonObject } from '../model/json.js';
import { withEntry } from '../model/linked-entries.js';
import { isDataKey, ownsName, ownsPlace } from '../model/own.js';
import type { Project } from '../model/project.js';
import { findEntry, type Layout, type NodeRecord } from '../model/record.js';
import { builtComponent } from '../resolve/build.js';
import { SCENES, subjectIn, treeIn, type AnyScope } from '../versions/scopes.js';
import { mergeComponents, type RecordVersions } from './merge-components.js';
import { mapThree, mergeValues, winner, type OnClash, type Three } from './merge-values.js';
import type { SideName } from './sides.js';
import type { FoundConflict, Placing } from './conflict-format.js';

export interface RecordMerge {
  readonly projects: Three<Project>;
  readonly scope: AnyScope;
  readonly records: RecordVersions;
  readonly onConflict: (conflict: FoundConflict) => void;
}

/** Where a project has a record. */
export function placingIn(project: Project, scope: AnyScope, id: string): Placing {
  const tree = treeIn(project, scope);
  const record = tree.get(id)!;
  const { parentId } = record;
  const beforeId = tree.children(parentId)[tree.indexOf(record) + 1]?.id;
  const transform =
    scope === SCENES ? undefined : builtComponent(project, scope, record, 'Transform');
  return { id, parentId, beforeId, transform };
}

/** `record` with the Transform that `other` stores. */
export function withTransformOf(record: NodeRecord, other: NodeRecord): NodeRecord {
  const entry = findEntry(other.components, 'Transform');
  return { ...record, components: withEntry(record.components, 'Transform', entry) };
}

/** Of two sides that changed one thing, the one that did not just follow its template. */
function author(
  { projects, scope, records }: RecordMerge,
  owns: typeof ownsName,
): SideName | undefined {
  if (scope === SCENES) return undefined;
  if (!owns(projects.theirs, scope, records.theirs)) return 'ours';
  return owns(projects.ours, scope, records.ours) ? undefined : 'theirs';
}

/** Undefined where the two sides moved the record to different places. */
function whosePlace(merge: RecordMerge): SideName | undefined {
  const { projects, scope, records } = merge;
  const { base, ours, theirs } = records;
  if (ours.parentId !== theirs.parentId) {
    return winner(mapThree(records, (record) => record?.parentId)) ?? author(merge, ownsPlace);
  }
  if (base?.parentId !== ours.parentId) return 'ours';
  const side = winner(mapThree(records, (record) => record!.order)) ?? author(merge, ownsPlace);
  if (side) return side;

  // Both reordered it. They agree if it has the same old neighbour.
  const oldNeighbour = (project: Project): string | undefined => {
    const tree = treeIn(project, scope);
    const isOld = ({ id }: NodeRecord): boolean =>
      [projects.ours, projects.theirs].every((other) => treeIn(other, scope).has(id));
    const siblings = tree.children(ours.parentId);
    let index = tree.indexOf(tree.get(ours.id)!) - 1;
    while (index >= 0 && !isOld(siblings[index]!)) index--;
    return siblings[index]?.id;
  };
  return oldNeighbour(projects.ours) === oldNeighbour(projects.theirs) ? 'ours' : undefined;
}

function mergeLayout(records: RecordVersions, onClash: OnClash): Layout {
  const layouts = mapThree(records, (record) => record?.layout);
  const side = winner(layouts);
  if (side) return records[side].layout;
  const rest = mergeValues(
    mapThree(layouts, (layout) => layout?.rest),
    ['data'],
    (clash) => isDataKey(clash.path[1] as string) && onClash(clash),
  ) as JsonObject;
  const keys = new Set([...records.ours.layout.keys, ...records.theirs.layout.keys]);
  return { keys: [...keys], rest };
}

/** One record that both sides have changed. Where they conflict, it is as ours has it. */
export function mergeRecord(merge: RecordMerge): NodeRecord {
  const { projects, scope, onConflict } = merge;
  const { base, ours } = merge.records;
  let { theirs } = merge.records;
  const { id } = ours;
  const target = subjectIn(scope, id);
  const onClash: OnClash = (clash) => onConflict({ kind: 'field', target, ...clash });

  const names = mapThree(merge.records, (record) => record?.name);
  const namer = winner(names) ?? author(merge, ownsName);
  if (!namer) onClash({ path: ['name'], ...names });

  const links = mapThree(merge.records, (record) => record?.templateId);
  const linkedAs = winner(links);
  if (!linkedAs) {
    // Their overrides are of another template, so they wait in the conflict.
    const { components } = theirs;
    onConflict({ kind: 'field', target, path: ['templateId'], ...links, components });
  }

  const placer = whosePlace(merge);
  if (!placer) {
    const placing = (side: SideName): Placing[] => [placingIn(projects[side], scope, id)];
    onConflict({ kind: 'move', target, ours: placing('ours'), theirs: placing('theirs') });
  }
  const { parentId, order } = merge.records[placer ?? 'ours'];

  // The Transform of a move that lost is relative to a parent that the record does not get.
  const lostMove = ({ parentId: wanted }: NodeRecord): boolean =>
    wanted !== parentId && wanted !== base?.parentId;
  if (lostMove(theirs)) theirs = withTransformOf(theirs, base ?? ours);
  const records = {
    base,
    ours: lostMove(ours) ? withTransformOf(ours, base ?? theirs) : ours,
    theirs,
  };

  return {
    id,
    name: names[namer ?? 'ours']!,
    parentId,
    order,
    templateId: links[linkedAs ?? 'ours'],
    components:
      scope === SCENES || !linkedAs
        ? ours.components
        : mergeComponents({
            projects,
            scope,
            records,
            linkedAs,
            onClash,
          }),
    layout: mergeLayout(records, onClash),
  };
}
