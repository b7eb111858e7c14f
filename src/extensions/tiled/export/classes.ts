import type { NodeRecord, Project } from '../../../core/index.js';
import { tileOfTemplate, tilesetOf } from '../../tiles/model/index.js';
import { stemOf } from '../import/load-map.js';
import { importedAs, textOr } from './values.js';

/** A template and then its bases. */
export function withBases(project: Project, template: NodeRecord | undefined): NodeRecord[] {
  const line = new Set<NodeRecord>();
  for (let at = template; at && !line.has(at); at = project.templates.get(at.templateId))
    line.add(at);
  return [...line];
}

/** A tile that nobody has named is only a picture. */
function isUnnamedTile(project: Project, template: NodeRecord): boolean {
  const ref = tileOfTemplate(template);
  if (!ref) return false;
  const file = stemOf(tilesetOf(project, ref.tileset)?.tiles.get(ref.tile)?.image ?? '');
  return template.name.endsWith(` ${ref.tile}`) || template.name === file;
}

/** The class of each template, by its id. Templates of one name are told apart by a number. */
export function classesOf(project: Project): Map<string, string> {
  const classes = new Map<string, string>();
  const counts = new Map<string, number>();
  const free = (name: string): string => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > 1 ? free(`${name} ${count}`) : name;
  };
  // The list grows as it is read, so that roots come first and keep their names.
  const templates = [...project.templates.children(null)];
  for (const template of templates) {
    const { id, name, parentId } = template;
    const base = project.templates.get(template.templateId);
    const isNested = parentId !== null && base;
    const given = textOr(importedAs(template).class);
    if (given) classes.set(id, given);
    else if (isNested) classes.set(id, classes.get(base.id) ?? free(name || id));
    else classes.set(id, isUnnamedTile(project, template) ? '' : free(name || id));
    for (const child of project.templates.children(id)) templates.push(child);
  }
  return classes;
}
