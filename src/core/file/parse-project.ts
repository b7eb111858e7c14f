import type { Project } from '../model/project.js';
import { hasLevels, importLevels } from './levels/import-levels.js';
import { parseJson } from './parse-json.js';
import { readProject } from './read-project.js';

/**
 * Reads a dacha project file, converting one of 0.14 or earlier (see `Project.imported`).
 * Throws a `ProjectError` that names the place and the cause.
 */
export function parseProject(text: string): Project {
  const root = parseJson(text);
  if (hasLevels(root)) return importLevels(root, text);
  const project = readProject(root);
  project.source = text;
  return project;
}
