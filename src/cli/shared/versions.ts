import { hasConflictMarkers, mergeConflictMarkers } from '../../core/merge/conflict-markers.js';
import { parseProject } from '../../core/file/parse-project.js';
import type { Project } from '../../core/model/project.js';
import { readText, withFileName } from './files.js';

/**
 * A version of a project as git hands it over. Undefined for an empty file, which stands for a
 * version that is not there. `name` is what errors call it.
 */
export async function readVersion(path: string, name = path): Promise<Project | undefined> {
  const text = path === '/dev/null' ? '' : await readText(path, name);
  if (!text.trim()) return undefined;
  return withFileName(name, () =>
    hasConflictMarkers(text) ? mergeConflictMarkers(text).project : parseProject(text),
  );
}
