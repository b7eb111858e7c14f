import { parseProject, parseWithNumbers } from '../file/parse-project.js';
import { serializeProject } from '../file/serialize-project.js';
import type { Project } from '../model/project.js';
import { matchIds } from './match-ids.js';

/** A project, or the text of its file. */
export type Version = Project | string;

export function toProject(version: Version): Project {
  return typeof version === 'string' ? parseProject(version) : version;
}

/**
 * The version, with the stand-ins that `reference` has for what a file leaves open: numbers that a
 * double cannot hold, and the ids of records that have none.
 */
export function comparable(reference: Project, version: Version): Project {
  const { numbers } = reference;
  const canStay =
    typeof version !== 'string' && (version.numbers === numbers || !version.numbers.size);
  if (!canStay) {
    const text = typeof version === 'string' ? version : serializeProject(version);
    return matchIds(reference, parseWithNumbers(text, numbers));
  }
  const matched = matchIds(reference, version);
  if (matched.numbers === numbers) return matched;
  return Object.assign(matched.clone(), { numbers });
}
