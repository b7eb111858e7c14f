import { createId } from '../model/ids.js';
import { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import type { NodeRecord } from '../model/record.js';

/** Whether the file leaves the record's id out, or gives it to an earlier record too. */
export function lacksId({ layout }: NodeRecord): boolean {
  return layout.rest.id !== undefined || !layout.keys.includes('id');
}

function hasRecordWithoutId(tree: RecordTree): boolean {
  for (const record of tree.values()) if (lacksId(record)) return true;
  return false;
}

type Likeness = (record: NodeRecord, tree: RecordTree) => unknown;

const content: Likeness = ({ name, templateId, components, layout }) => [
  name,
  templateId,
  components,
  layout.rest,
];

/** Ways to know a record again, the surest first. The last one tells a record that was only renamed. */
const LIKENESSES: readonly Likeness[] = [
  (record, tree) => tree.branch(record).map((member) => content(member, tree)),
  content,
  ({ name, templateId, layout }) => [name, templateId, layout.rest.id],
  ({ templateId, components, layout }) => [templateId, components, layout.rest.id],
];

/** The id that each of the siblings without one has in `reference`, where it is there. */
function matchSiblings(
  reference: RecordTree,
  known: readonly NodeRecord[],
  tree: RecordTree,
  siblings: readonly NodeRecord[],
): Map<NodeRecord, string> {
  const matches = new Map<NodeRecord, string>();
  const unmatched = new Set(siblings.filter(lacksId));
  // A record may have been given its stand-in as a real id since.
  const isTaken = ({ id }: NodeRecord): boolean => tree.has(id) && !lacksId(tree.get(id)!);
  const candidates = new Set(unmatched.size ? known.filter((old) => !isTaken(old)) : []);
  for (const likeness of LIKENESSES) {
    if (!unmatched.size) break;
    const waiting = new Map<string, NodeRecord[]>();
    for (const old of [...candidates].reverse()) {
      const key = JSON.stringify(likeness(old, reference));
      if (!waiting.get(key)?.push(old)) waiting.set(key, [old]);
    }
    for (const record of unmatched) {
      const old = waiting.get(JSON.stringify(likeness(record, tree)))?.pop();
      if (!old) continue;
      matches.set(record, old.id);
      candidates.delete(old);
      unmatched.delete(record);
    }
  }
  return matches;
}

/** Fills `copy` with the records of `tree`. Returns the new id of each, by its old one. */
function copyMatched(
  reference: RecordTree,
  tree: RecordTree,
  copy: RecordTree,
): Map<string | null, string | null> {
  const ids = new Map<string | null, string | null>([[null, null]]);
  for (const [oldParentId, parentId] of ids) {
    const siblings = tree.children(oldParentId);
    if (!siblings.length) continue;
    const matches = matchSiblings(reference, reference.children(parentId), tree, siblings);
    for (const record of siblings) {
      const id = lacksId(record) ? (matches.get(record) ?? createId()) : record.id;
      ids.set(record.id, id);
      copy.write(id, { ...record, id, parentId });
    }
  }
  return ids;
}

/**
 * A record without an id gets a stand-in from its position, which any insertion shifts. This gives
 * each such record of `version` the stand-in that it has in `reference`, or a new one.
 */
export function matchIds(reference: Project, version: Project): Project {
  const trees = [version.scenes, ...version.sceneIds.map((id) => version.tree(id))];
  if (!trees.some(hasRecordWithoutId)) return version;

  const { templates, settings, source, asRead, numbers, repeatedKeys, imported } = version;
  const copy = Object.assign(new Project(), {
    templates: templates.clone(),
    settings,
    source,
    asRead,
    numbers,
    repeatedKeys,
    imported,
  });
  for (const [oldId, id] of copyMatched(reference.scenes, version.scenes, copy.scenes)) {
    if (id !== null) copyMatched(reference.tree(id), version.tree(oldId), copy.tree(id));
  }
  return copy;
}
