import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { Editor } from '../../core/editor/editor.js';
import { createProject } from '../../core/file/empty-project.js';
import { parseProject } from '../../core/file/parse-project.js';
import { serializeProject } from '../../core/file/serialize-project.js';
import type { Project } from '../../core/model/project.js';
import { countOf } from '../../extensions/tiled/import/load-map.js';
import { importMap, mapScenes, type LoadedMap } from '../../extensions/tiled/model/index.js';
import { ASSETS_OPTION, findAssets } from '../shared/assets.js';
import { CliError, defineCommand, EXIT, print } from '../shared/command.js';
import { COMPONENTS_OPTION, loadComponents } from '../shared/components.js';
import { EXTENSIONS } from '../shared/extensions.js';
import { withFileName, writeAtomically } from '../shared/files.js';
import { findScene, readProjectFile } from '../shared/project.js';

/** From this many actors, indentation would make a file of hundreds of megabytes. */
const TOO_MANY_TO_INDENT = 500_000;

function newProject({ map }: LoadedMap): Project {
  const project = createProject();
  const { tiles, objects } = countOf(map);
  if (tiles + objects < TOO_MANY_TO_INDENT) return project;
  return parseProject(JSON.stringify(JSON.parse(project.source)));
}

async function openProject(path: string): Promise<Project> {
  const project = await readProjectFile(path);
  if (!project.imported) return project;
  throw new CliError(`${path}: It is for dacha 0.14 or earlier, and importing would convert it.`);
}

/** The scene that this file became. Failing that, one whose map had its name and is no longer there. */
function sceneOfMap(
  project: Project,
  path: string,
  { name, origin }: LoadedMap,
): string | undefined {
  const scenes = mapScenes(project);
  const hasMoved = (from: string | undefined): boolean =>
    !from || !existsSync(resolve(dirname(path), from));
  const found =
    scenes.find((scene) => scene.origin === origin) ??
    scenes.find((scene) => scene.name === name && hasMoved(scene.origin));
  return found?.sceneId;
}

function refuseMissing(path: string, { missing }: LoadedMap): never {
  const names = missing.map((file) => `the ${file.kind} ${file.path}`).join(', ');
  throw new CliError(
    `${path}: Cannot find or read ${names}. Name a folder to look in with --search, or go on with --skip-missing.`,
  );
}

/** A line that rewrites itself, for terminals only. */
function showProgress(done: number): void {
  const { stderr } = process;
  if (stderr.isTTY) stderr.write(done < 1 ? `\rImporting: ${Math.floor(done * 100)}%` : '\r\x1b[K');
}

export const importCommand = defineCommand({
  summary: 'Adds a Tiled map as a scene, or updates the scene that it became before.',
  arguments: ['<map>', '<project>'],
  options: {
    scene: { value: 'name or id', help: 'The scene to update, if the map has been renamed' },
    new: { help: 'Adds a scene even if the map has been imported before' },
    search: { value: 'folder', help: 'Where else to look for tilesets, templates and images' },
    'skip-missing': { help: 'Imports the map without the files that cannot be found' },
    assets: ASSETS_OPTION,
    components: COMPONENTS_OPTION,
  },

  async run(args, options) {
    const [mapPath, path] = args as [string, string];
    const { search } = options;
    if (options.new && options.scene !== undefined) {
      throw new CliError('Give either --new or --scene, and not both.');
    }
    if (search !== undefined) await withFileName(search, () => readdir(search));
    // The canvas is a native module, which listing the commands should not load.
    const { loadMapFile } = await import('../../node/load-map-file.js');
    const { writeAssets } = await import('../../node/write-assets.js');
    const loaded = await withFileName(mapPath, () =>
      loadMapFile(mapPath, { project: path, search }),
    );
    if (loaded.missing.length && !options['skip-missing']) refuseMissing(mapPath, loaded);

    const isNew = !existsSync(path);
    const project = isNew ? newProject(loaded) : await openProject(path);
    const editor = new Editor(project, { components: await loadComponents(options.components) });
    for (const extension of EXTENSIONS) editor.use(extension);
    const assets = await findAssets(path, options.assets);
    editor.assets.provider = { list: () => readdir(assets, { recursive: true }).catch(() => []) };
    const named = options.scene === undefined ? undefined : findScene(project, path, options.scene);
    const scene = options.new ? undefined : (named ?? sceneOfMap(project, path, loaded));

    const { sceneId, notes } = await withFileName(mapPath, () =>
      importMap(editor, loaded, { scene, onProgress: showProgress }),
    );
    // Nothing refers to a new project's empty scene, so no actor need be searched.
    if (isNew)
      editor.transact('import', () => editor.deleteScene(project.sceneIds[0]!), {
        broken: 'allow',
      });
    const text = await withFileName(path, () => serializeProject(editor.project));
    await withFileName(assets, () => writeAssets(editor, assets));
    await withFileName(path, () => mkdir(dirname(path), { recursive: true }));
    await writeAtomically(path, text);

    for (const note of notes) print(`${mapPath}: note: ${note.text}`);
    const { name } = editor.project.scenes.get(sceneId)!;
    const count = editor.project.tree(sceneId).size.toLocaleString('en');
    print(`${path}: ${scene ? 'Updated' : 'Added'} the scene "${name}", with ${count} actors.`);
    return EXIT.ok;
  },
});
