import type { FieldPath } from '../components/field-values.js';
import type { ComponentRegistry } from '../components/registry.js';
import { withValueAt } from '../components/value-path.js';
import { deriveId } from '../model/ids.js';
import { configIn } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import type { Config, NodeRecord } from '../model/record.js';
import { ReferenceReader } from '../references/reference-reader.js';

/** A template's reference to a member of its branch, as the templates on the way there. */
export interface Route {
  readonly component: string;
  readonly path: FieldPath;
  readonly up: readonly string[];
  readonly down: readonly string[];
}

export type Routes = ReadonlyMap<string, readonly Route[]>;

/** By the id of each template that has any. */
export function findRoutes(project: Project, components: ComponentRegistry): Routes {
  const { templates } = project;
  const reader = new ReferenceReader(project, components);
  const lineOf = (template: NodeRecord): string[] =>
    [template, ...templates.ancestors(template)].map(({ id }) => id);
  const routes = new Map<string, Route[]>();
  for (const template of templates.values()) {
    if (template.parentId === null && !templates.childCount(template.id)) continue;
    const found = template.components.flatMap(({ name: component }) =>
      reader
        .references(null, template, component, configIn(template.components, component)!)
        .flatMap(({ kind, path, value }) => {
          const named = kind === 'actor' && reader.findActor(null, template, value as string);
          if (!named) return [];
          const [from, to] = [lineOf(template), lineOf(named)];
          const top = from.findIndex((id) => to.includes(id));
          if (top < 0) return [];
          const down = to.slice(0, to.indexOf(from[top]!)).reverse();
          return { component, path, up: from.slice(1, top + 1), down };
        }),
    );
    if (found.length) routes.set(template.id, found);
  }
  return routes;
}

function follow(tree: RecordTree, holder: NodeRecord, { up, down }: Route): string | undefined {
  let at: NodeRecord | undefined = holder;
  for (const templateId of up) {
    at = tree.get(at.parentId);
    if (!at || at.templateId !== templateId) return undefined;
  }
  for (const templateId of down) {
    const derived = tree.get(deriveId(at.id, templateId));
    const isThere: boolean = derived?.parentId === at.id && derived.templateId === templateId;
    at = isThere ? derived : tree.childrenFollowing(at.id, templateId)[0];
    if (!at) return undefined;
  }
  return at.id;
}

/** The template's configs that name members of its branch, with the ids of the holder's own copy. */
export function repointedConfigs(
  tree: RecordTree,
  holder: NodeRecord,
  template: NodeRecord,
  routes: readonly Route[],
): Map<string, Config> {
  const configs = new Map<string, Config>();
  for (const route of routes) {
    const id = follow(tree, holder, route);
    if (id === undefined) continue;
    const config = configs.get(route.component) ?? configIn(template.components, route.component);
    configs.set(route.component, withValueAt(config, route.path, id) as Config);
  }
  return configs;
}

/** The actors that a route from or through any of these may join. */
export function copiesAround(
  project: Project,
  tree: RecordTree,
  ids: Iterable<string>,
): Set<NodeRecord> {
  const { templates } = project;
  const members = new Set<NodeRecord>();
  for (const id of ids) {
    let top = tree.get(id);
    while (
      top &&
      tree.get(top.parentId)?.templateId === (templates.get(top.templateId)?.parentId ?? null)
    ) {
      top = tree.get(top.parentId);
    }
    if (top?.templateId) members.add(top);
  }
  for (const { id, templateId } of members) {
    for (const child of templates.children(templateId!)) {
      for (const member of tree.childrenFollowing(id, child.id)) members.add(member);
    }
  }
  return members;
}
