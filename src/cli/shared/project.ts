import { parseProject } from '../../core/file/parse-project.js';
import type { Project } from '../../core/model/project.js';
import { displayName } from '../../core/model/record.js';
import { startSceneId } from '../../core/model/settings.js';
import { CliError, type Option } from './command.js';
import { readText, withFileName } from './files.js';

export const SCENE_OPTION = {
  value: 'name or id',
  help: 'The scene. By default, the start scene',
} satisfies Option;

export async function readProjectFile(path: string): Promise<Project> {
  const text = await readText(path);
  return withFileName(path, () => parseProject(text));
}

/** The id of the scene that `--scene` names, in the project that was read from `path`. */
export function findScene(project: Project, path: string, wanted: string | undefined): string {
  const id = wanted ?? startSceneId(project);
  if (id === undefined) throw new CliError(`${path}: The project has no scenes.`);
  if (project.scenes.has(id)) return id;

  const scenes = project.scenes.children(null);
  const named = scenes.filter(({ name }) => name === wanted);
  if (named.length === 1) return named[0]!.id;
  const fault = named.length
    ? `Several scenes are called "${id}". Give one of their ids: ${named.map((it) => it.id).join(', ')}`
    : `There is no scene "${id}". Its scenes are: ${scenes.map(displayName).join(', ')}`;
  throw new CliError(`${path}: ${fault}.`);
}
