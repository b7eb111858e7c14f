import { createId } from '../model/ids.js';
import { configIn, inheritedEntry, withEntry } from '../model/linked-entries.js';
import type { RecordTree } from '../model/record-tree.js';
import { displayName, type ComponentEntry, type NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { worldMatrixOf } from '../resolve/build.js';
import { createNode } from './create.js';
import { writeConfig } from './edit-components.js';
import { outermost, requireTemplateOf } from './lookup.js';
import { move } from './move.js';
import { redirectEntries } from './references.js';
import { relinkKeepingBuilt } from './relink.js';
import type { Transaction } from './transaction.js';
import { append } from './tree-edits.js';

/** An instance's components as a template with that base stores them: all written out. */
function writtenOut(tx: Transaction, actor: NodeRecord): readonly ComponentEntry[] {
  if (!actor.templateId) return actor.components;
  const inherited: readonly ComponentEntry[] = requireTemplateOf(tx.project, actor).components.map(
    inheritedEntry,
  );
  return actor.components.reduce((all, entry) => withEntry(all, entry.name, entry), inherited);
}

/**
 * Adds templates that build what a branch builds; instances in it become nested templates.
 * Returns each record's template id. The parent's followers are not told. `outerId` says what
 * references to records outside the branch become.
 */
export function templatesFromBranch(
  tx: Transaction,
  tree: RecordTree,
  root: NodeRecord,
  parentId: string | null,
  outerId?: (id: string) => string,
): Map<string, string> {
  const branch = tree.branch(root);
  const ids = new Map(branch.map(({ id }) => [id, createId()]));
  const redirect = (id: string): string | undefined => ids.get(id) ?? outerId?.(id);
  for (const record of branch) {
    const entries = tree === tx.project.templates ? record.components : writtenOut(tx, record);
    const name = displayName(record);
    append(tx, null, {
      id: ids.get(record.id)!,
      name: record === root ? tx.project.templates.freeName(parentId, name) : name,
      parentId: record === root ? parentId : ids.get(record.parentId!)!,
      templateId: record.templateId,
      components: redirectEntries(tx, entries, redirect, ['actor']),
    });
  }
  return ids;
}

/** Makes each record the follower of the template that was made from it. */
export function adoptTemplates(
  tx: Transaction,
  scope: Scope,
  ids: ReadonlyMap<string, string>,
  placedId?: string,
): void {
  const { project } = tx;
  for (const [id, templateId] of ids) {
    const record = project.tree(scope).get(id)!;
    const template = project.templates.get(templateId);
    relinkKeepingBuilt(tx, scope, record, template, { placed: id === placedId });
  }
}

/** Puts the actors under a new one at their middle, where the first of them was in the tree. */
function group(tx: Transaction, sceneId: string, actors: NodeRecord[]): string {
  const tree = tx.project.tree(sceneId);
  const matrices = actors.map(({ id }) => worldMatrixOf(tx.project, sceneId, id));
  const middle = (axis: 4 | 5): number =>
    Math.round(matrices.reduce((sum, matrix) => sum + matrix[axis], 0) / matrices.length);
  const first = actors[0]!;
  const parent = tree
    .ancestors(first)
    .find(({ id }) => actors.every((a) => tree.isWithin(a.id, id)));
  const parentId = parent?.id ?? null;
  const id = createNode(tx, sceneId, { parentId, name: 'Group', x: middle(4), y: middle(5) });
  if (first.parentId === parentId) move(tx, [{ scene: sceneId, actor: id }], parentId, first.id);
  move(
    tx,
    actors.map((actor) => ({ scene: sceneId, actor: actor.id })),
    id,
  );
  return id;
}

export function createTemplateFrom(tx: Transaction, targets: Iterable<Target>): string {
  const { project } = tx;
  const chosen = outermost(project, targets);
  const sceneId = chosen[0]?.[0] ?? null;
  if (sceneId === null || chosen.some(([scope]) => scope !== sceneId)) {
    throw new ProjectError('refused.needActors');
  }
  const tree = project.tree(sceneId);
  const actors = chosen.map(([, actor]) => actor);
  const root = actors.length > 1 ? tree.get(group(tx, sceneId, actors))! : actors[0]!;

  const ids = templatesFromBranch(tx, tree, root, null);
  const template = project.templates.get(ids.get(root.id))!;
  // The instance keeps its place, and the template is drawn around its own origin.
  const transform = configIn(template.components, 'Transform');
  if (transform)
    writeConfig(tx, null, template, 'Transform', { ...transform, offsetX: 0, offsetY: 0 });
  adoptTemplates(tx, sceneId, ids, root.id);
  return template.id;
}
