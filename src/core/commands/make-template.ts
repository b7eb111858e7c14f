import type { ComponentRegistry } from '../components/registry.js';
import type { Transaction } from '../document/transaction.js';
import { keepLinks } from '../links/keep-links.js';
import { configIn } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { ReferenceReader } from '../references/reference-reader.js';
import { worldMatrixOf } from '../resolve/build.js';
import { writeConfig } from '../writes/components.js';
import { createNode } from './create.js';
import { outermost } from './lookup.js';
import { move } from './move.js';
import { adoptTemplates, templatesFromBranch } from './templates-from.js';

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
  // The template is made of what the actors refer to after the move.
  keepLinks(tx);
  return id;
}

/** Whether each copy must refer to its own children, which only a placed copy can do in dacha. */
export function refersToItsParts(
  project: Project,
  components: ComponentRegistry,
  root: NodeRecord,
): boolean {
  const reader = new ReferenceReader(project, components);
  return project.templates
    .branch(root)
    .some((template) => reader.innerReferences(template).length > 0);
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

  const ids = templatesFromBranch(tx, project, [sceneId, root], null);
  const template = project.templates.get(ids.get(root.id))!;
  // The instance keeps its place, and the template is drawn around its own origin.
  const transform = configIn(template.components, 'Transform');
  if (transform)
    writeConfig(tx, null, template, 'Transform', { ...transform, offsetX: 0, offsetY: 0 });
  adoptTemplates(tx, sceneId, ids, root.id);
  return template.id;
}
