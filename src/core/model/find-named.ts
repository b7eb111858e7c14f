import { ProjectError } from '../project-error.js';
import type { Project } from './project.js';
import type { NodeRecord } from './record.js';

function onlyNamed(records: Iterable<NodeRecord>, name: string): NodeRecord | undefined {
  const named = [...records].filter((record) => record.name === name);
  if (named.length < 2) return named[0];
  throw new ProjectError('find.several', { name, ids: named.map(({ id }) => id).join(', ') });
}

/** The scene of that id or name. Throws a `ProjectError` unless there is exactly one. */
export function findScene({ scenes }: Project, name: string): NodeRecord {
  const scene = scenes.get(name) ?? onlyNamed(scenes.values(), name);
  if (scene) return scene;
  throw new ProjectError('find.noScene', { name });
}

/** As `findScene`. Nested copies bear their template's name, so the roots are tried first. */
export function findTemplate({ templates }: Project, name: string): NodeRecord {
  const template =
    templates.get(name) ??
    onlyNamed(templates.children(null), name) ??
    onlyNamed(templates.values(), name);
  if (template) return template;
  throw new ProjectError('find.noTemplate', { name });
}
