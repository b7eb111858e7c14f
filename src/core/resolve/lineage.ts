import { limits } from '../limits.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';

/** The template `templateId`, then its base, and so on. A loop or a missing base ends the chain. */
export function templateChain(
  project: ProjectReader,
  templateId: string | undefined,
): NodeRecord[] {
  const chain: NodeRecord[] = [];
  let template = project.templates.get(templateId);
  while (template && !chain.includes(template) && chain.length <= limits.nesting) {
    chain.push(template);
    template = project.templates.get(template.templateId);
  }
  return chain;
}

/**
 * A path from `from` to the template `toId` through children and bases, both ends included.
 * Putting `from` inside `toId` would close it into a loop.
 */
export function dependencyPath(
  project: Project,
  from: NodeRecord,
  toId: string,
): NodeRecord[] | undefined {
  const { templates } = project;
  const paths = new Map([[from, [from]]]);
  for (const [template, path] of paths) {
    if (template.id === toId) return path;
    for (const next of [templates.get(template.templateId), ...templates.children(template.id)]) {
      if (next && !paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return undefined;
}

/** The ids of a template and of all that follow it, through any number of bases. */
export function derivedTemplates(project: Project, templateId: string): Set<string> {
  const ids = new Set([templateId]);
  for (const id of ids)
    for (const followerId of project.templates.followers(id)) ids.add(followerId);
  return ids;
}

/** A record together with the tree that it is in. */
export type Located = readonly [scope: Scope, record: NodeRecord];

/** Every record that follows one of the templates directly: templates, then each scene's actors. */
export function followersOf(
  project: Project,
  templateIds: Iterable<string>,
  scopes = [null, ...project.sceneIds],
): Located[] {
  const followers: Located[] = [];
  for (const scope of scopes) {
    const tree = project.tree(scope);
    for (const templateId of templateIds) {
      for (const id of tree.followers(templateId)) followers.push([scope, tree.get(id)!]);
    }
  }
  return followers;
}

/** What follows a template through any number of bases. Each comes after the one that it follows. */
export function allFollowers(project: Project, templateId: string): Located[] {
  return followersOf(project, derivedTemplates(project, templateId));
}

export function usages(project: Project, templateId: string): Target[] {
  const actors = followersOf(project, derivedTemplates(project, templateId), project.sceneIds);
  return actors.map(([scope, { id }]) => targetIn(scope, id));
}
