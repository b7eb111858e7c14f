import { wholeEntry } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import { displayName, type NodeRecord } from '../model/record.js';
import type { Target } from '../model/target.js';
import { isInheritedChild } from '../resolve/lineage.js';
import { outermost, requireRecord } from './lookup.js';
import type { Transaction } from './transaction.js';
import { removeBranch } from './tree-edits.js';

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
}

/** The ids of the templates that go, and the templates that outlive their base. */
function planDeletion(project: Project, ids: Iterable<string>): [Set<string>, NodeRecord[]] {
  const { templates } = project;
  const doomed = new Set<string>();
  const doom = (root: NodeRecord): void => {
    for (const { id } of templates.branch(root)) doomed.add(id);
  };
  const followers = (id: string): NodeRecord[] =>
    Array.from(templates.followers(id), (followerId) => templates.get(followerId)!);

  for (const id of ids) doom(requireRecord(project, null, id));
  for (const id of doomed) {
    if (doomed.has(templates.get(id)!.parentId!)) continue;
    for (const follower of followers(id)) {
      if (isInheritedChild(project, templates, follower)) doom(follower);
    }
  }
  return [doomed, [...doomed].flatMap(followers).filter(({ id }) => !doomed.has(id))];
}

function actorsLost(project: Project, sceneId: string, doomed: Set<string>): Set<NodeRecord> {
  const tree = project.tree(sceneId);
  const lost = new Set<NodeRecord>();
  for (const templateId of doomed)
    for (const id of tree.followers(templateId)) lost.add(tree.get(id)!);
  for (const actor of lost) for (const child of tree.children(actor.id)) lost.add(child);
  return lost;
}

export function describeDeletion(project: Project, ids: Iterable<string>): Deletion {
  const [doomed, orphans] = planDeletion(project, ids);
  const isCarried = (scope: string | null, record: NodeRecord): boolean => {
    const tree = project.tree(scope);
    return (
      isInheritedChild(project, tree, record) && doomed.has(tree.get(record.parentId)!.templateId!)
    );
  };
  const scenes = project.scenes.children(null).map((scene) => {
    const lost = [...actorsLost(project, scene.id, doomed)];
    const isInstance = (actor: NodeRecord): boolean => doomed.has(actor.templateId!);
    return {
      id: scene.id,
      name: displayName(scene),
      instances: lost.filter((actor) => isInstance(actor) && !isCarried(scene.id, actor)).length,
      others: lost.filter((actor) => !isInstance(actor)),
    };
  });
  return {
    templates: Array.from(doomed, (id) => project.templates.get(id)!),
    dependents: orphans.filter((orphan) => !isCarried(null, orphan)),
    scenes: scenes.filter(({ instances }) => instances > 0),
  };
}

export function deleteTemplates(tx: Transaction, ids: Iterable<string>): void {
  const { project } = tx;
  const [doomed, orphans] = planDeletion(project, ids);
  for (const sceneId of project.sceneIds) {
    for (const { id } of actorsLost(project, sceneId, doomed)) tx.remove(sceneId, id);
  }
  for (const id of doomed) tx.remove(null, id);
  for (const orphan of orphans) {
    tx.put(null, {
      ...orphan,
      templateId: undefined,
      components: orphan.components.map(wholeEntry),
    });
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
