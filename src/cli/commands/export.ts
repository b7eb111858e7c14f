import { basename, extname } from 'node:path';
import { Editor } from '../../core/editor/editor.js';
import { exportMap } from '../../extensions/tiled/model/index.js';
import { ASSETS_OPTION, findAssets } from '../shared/assets.js';
import { CliError, defineCommand, EXIT, print } from '../shared/command.js';
import { COMPONENTS_OPTION, loadComponents } from '../shared/components.js';
import { withFileName } from '../shared/files.js';
import { findScene, readProjectFile, SCENE_OPTION } from '../shared/project.js';
import { writeExport } from '../shared/write-export.js';

export const exportCommand = defineCommand({
  summary: 'Writes a scene as a Tiled map, with its images in a folder beside it.',
  arguments: ['<project>', '<map.tmj>'],
  options: {
    scene: SCENE_OPTION,
    force: { help: 'Replaces files that are not from an earlier export, or have changed since' },
    assets: ASSETS_OPTION,
    components: COMPONENTS_OPTION,
  },

  async run(args, options) {
    const [path, out] = args as [string, string];
    if (!/\.(tmj|json)$/i.test(out)) {
      throw new CliError(`${out}: The map is JSON, so its name must end in .tmj or .json.`);
    }
    const project = await readProjectFile(path);
    const sceneId = findScene(project, path, options.scene);
    const editor = new Editor(project, { components: await loadComponents(options.components) });
    // The canvas is a native module, which listing the commands should not load.
    const { folderCodec } = await import('../../node/pixels.js');
    const codec = folderCodec(await findAssets(path, options.assets));
    const name = basename(out, extname(out));
    const map = await withFileName(path, () => exportMap(editor, { sceneId, name, codec }));
    await writeExport(out, map, { project: path, force: options.force });

    for (const note of map.notes) print(`${path}: note: ${note.text}`);
    const { size } = map.images;
    const images = size ? `, with ${size} ${size > 1 ? 'images' : 'image'} in ${map.folder}` : '';
    print(`${out}: Wrote the scene "${project.scenes.get(sceneId)!.name}"${images}.`);
    return EXIT.ok;
  },
});
