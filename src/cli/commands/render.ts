import type { Area } from '../../render/export-options.js';
import { ASSETS_OPTION, findAssets } from '../shared/assets.js';
import { CliError, defineCommand, EXIT, print } from '../shared/command.js';
import { writeAtomically } from '../shared/files.js';
import { findScene, readProjectFile, SCENE_OPTION } from '../shared/project.js';

function readNumber(text: string): number {
  return text.trim() ? Number(text) : NaN;
}

function readArea(text: string): Area {
  const parts = text.split(',').map(readNumber);
  if (parts.length !== 4 || !parts.every(Number.isFinite)) {
    throw new CliError(`--area takes four numbers, x,y,w,h, and not "${text}".`);
  }
  const [x, y, width, height] = parts as [number, number, number, number];
  return { x, y, width, height };
}

function given<Value>(text: string | undefined, read: (text: string) => Value): Value | undefined {
  return text === undefined ? undefined : read(text);
}

export const render = defineCommand({
  summary: 'Draws a scene, a part of it or a template as a PNG, with no browser.',
  arguments: ['<project>', '<out.png>'],
  options: {
    scene: SCENE_OPTION,
    template: { value: 'name or id', help: 'A template to draw alone, in place of a scene' },
    area: { value: 'x,y,w,h', help: 'A part of the world, from its top left. By default, all' },
    scale: { value: 'number', help: 'Pixels for each unit of the world. By default, 1' },
    width: { value: 'pixels', help: "The picture's width, in place of --scale" },
    height: { value: 'pixels', help: "The picture's height, in place of --scale" },
    background: { value: 'colour', help: "A colour, or transparent. By default, the project's" },
    assets: ASSETS_OPTION,
  },

  async run(args, options) {
    const [path, out] = args as [string, string];
    // This also keeps swapped arguments from writing over the project.
    if (!/\.png$/i.test(out)) throw new CliError(`${out}: The picture's name must end in .png.`);
    const project = await readProjectFile(path);
    const { template, scene, background } = options;
    const wanted = {
      template,
      scene: template === undefined ? findScene(project, path, scene) : scene,
      area: given(options.area, readArea),
      scale: given(options.scale, readNumber),
      width: given(options.width, readNumber),
      height: given(options.height, readNumber),
      background,
      assets: await findAssets(path, options.assets),
    };
    // The canvas is a native module, which listing the commands should not load.
    const { renderScene } = await import('../../node/render-scene.js');
    const { png, width, height, problems } = await renderScene(project, wanted);
    await writeAtomically(out, png);
    for (const problem of problems) print(`${path}: warning: ${problem}`, process.stderr);
    print(`${out}: ${width} × ${height} pixels`);
    return EXIT.ok;
  },
});
