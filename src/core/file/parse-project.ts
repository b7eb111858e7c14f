import { NumberLiterals } from '../model/number-literals.js';
import type { Project } from '../model/project.js';
import { parseExactJson } from './exact-json.js';
import { hasLevels, importLevels } from './levels/import-levels.js';
import { parseJson } from './parse-json.js';
import { readProject } from './read-project.js';

/**
 * Reads a dacha project file, converting one of 0.14 or earlier (see `Project.imported`).
 * Throws a `ProjectError` that names the place and the cause.
 */
export function parseProject(text: string): Project {
  return parseWithNumbers(text, new NumberLiterals());
}

/** For a project that is only shown. It reads as the engine does, and keeps nothing for saving. */
export function parseToShow(text: string): Project {
  const value = parseJson(text);
  return hasLevels(value) ? importLevels(value, text, new NumberLiterals()) : readProject(value);
}

/** `parseProject` for a file whose values will be put into the project that has these `numbers`. */
export function parseWithNumbers(text: string, numbers: NumberLiterals): Project {
  const { value, repeatedKeys } = parseExactJson(text, numbers);
  const project = hasLevels(value) ? importLevels(value, text, numbers) : readProject(value);
  if (!project.imported) project.setSource(text);
  project.numbers = numbers;
  project.repeatedKeys = repeatedKeys;
  return project;
}
