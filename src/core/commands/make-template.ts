import type { ComponentRegistry } from '../components/registry.js';
import type { Transaction } from '../document/transaction.js';
import { keepLinks } from '../links/keep-links.js';
import { configIn } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { ReferenceReader } from '../references/reference-reader.js';
import { writeConfig } from '../writes/components.js';
import { groupRecords } from './group.js';
import { outermost } from './lookup.js';
import { adoptTemplates, templatesFromBranch } from './templates-from.js';

function groupActors(tx: Transaction, sceneId: string, actors: NodeRecord[]): string {
  const id = groupRecords(tx, sceneId, actors);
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
  const root = actors.length > 1 ? tree.get(groupActors(tx, sceneId, actors))! : actors[0]!;

  const ids = templatesFromBranch(tx, project, [sceneId, root], null);
  const template = project.templates.get(ids.get(root.id))!;
  // The instance keeps its place, and the template is drawn around its own origin.
  const transform = configIn(template.components, 'Transform');
  if (transform)
    writeConfig(tx, null, template, 'Transform', { ...transform, offsetX: 0, offsetY: 0 });
  adoptTemplates(tx, sceneId, ids, root.id);
  return template.id;
}
