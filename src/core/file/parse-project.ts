import type { Project } from '../model/project.js';
import { parseJson } from './parse-json.js';
import { readProject } from './read-project.js';

/** Reads a dacha project file. Throws a `ProjectError` that names the place and the cause. */
export function parseProject(text: string): Project {
  const project = readProject(parseJson(text));
  project.source = text;
  return project;
}
