import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { displayName, type NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import type { BrokenReference } from '../references/broken.js';
import { followersOf } from '../resolve/lineage.js';
import { isInheritedChild } from '../resolve/stand-ins.js';
import { outermost, requireRecord } from './lookup.js';
import type { Transaction } from '../document/transaction.js';
import { removeBranch } from '../writes/tree.js';

/** What deleting templates would do, for telling the user first. */
export interface Deletion {
  /** The templates that go: those named, their children, and inherited copies of those. */
  readonly templates: readonly NodeRecord[];
  /** Variants and nested uses. They stay, independent and building the same. */
  readonly dependents: readonly NodeRecord[];
  readonly scenes: readonly {
    readonly id: string;
    readonly name: string;
    /** Instances that go. One that came along inside another is not counted again. */
    readonly instances: number;
    /** Other actors that go because they are nested under those. */
    readonly others: readonly NodeRecord[];
  }[];
  /** The references that would be left dangling. */
  readonly references: readonly BrokenReference[];
}

/** The ids of the templates that go. */
function doomedBy(project: Project, ids: Iterable<string>): Set<string> {
  const { templates } = project;
  const doomed = new Set<string>();
  const doom = (root: NodeRecord): void => {
    for (const { id } of templates.branch(root)) doomed.add(id);
  };
  for (const id of ids) doom(requireRecord(project, null, id));
  for (const id of doomed) {
    if (doomed.has(templates.get(id)!.parentId!)) continue;
    for (const followerId of templates.followers(id)) {
      const follower = templates.get(followerId)!;
      if (isInheritedChild(project, templates, follower)) doom(follower);
    }
  }
  return doomed;
}

export function describeDeletion(
  project: Project,
  ids: Iterable<string>,
): Omit<Deletion, 'references'> {
  const doomed = doomedBy(project, ids);
  const followersIn = (scope: Scope): NodeRecord[] =>
    followersOf(project, doomed, [scope]).map(([, record]) => record);
  const isPlaced = (tree: RecordTree, record: NodeRecord): boolean =>
    !isInheritedChild(project, tree, record) || !doomed.has(tree.get(record.parentId)!.templateId!);
  const scenes = project.scenes.children(null).map((scene) => {
    const tree = project.tree(scene.id);
    const instances = followersIn(scene.id);
    const lost = new Set(instances);
    for (const actor of lost) for (const child of tree.children(actor.id)) lost.add(child);
    return {
      id: scene.id,
      name: displayName(scene),
      instances: instances.filter((actor) => isPlaced(tree, actor)).length,
      others: [...lost].slice(instances.length),
    };
  });
  return {
    templates: Array.from(doomed, (id) => project.templates.get(id)!),
    dependents: followersIn(null).filter(
      (record) => !doomed.has(record.id) && isPlaced(project.templates, record),
    ),
    scenes: scenes.filter(({ instances }) => instances > 0),
  };
}

/** Their instances go too. The link pass makes variants and nested uses independent. */
function deleteTemplates(tx: Transaction, ids: Iterable<string>): void {
  const { project } = tx;
  const doomed = doomedBy(project, ids);
  for (const id of doomed) tx.remove(null, id);
  for (const [scope, record] of followersOf(project, doomed, project.sceneIds)) {
    if (project.tree(scope).has(record.id)) removeBranch(tx, scope, record);
  }
}

export function deleteTargets(tx: Transaction, targets: Iterable<Target>): void {
  const templateIds: string[] = [];
  for (const [scope, record] of outermost(tx.project, targets)) {
    if (scope === null) templateIds.push(record.id);
    else removeBranch(tx, scope, record);
  }
  if (templateIds.length) deleteTemplates(tx, templateIds);
}
