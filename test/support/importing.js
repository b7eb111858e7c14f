// Imports maps that are in memory, with the built package.
import { PNG } from 'pngjs';
import { dataOf, Editor } from 'scene-elements/core';
import { importMap, loadMap } from 'scene-elements/tiled/core';
import { layersOf, tilesModel } from 'scene-elements/tiles/core';
import { picture } from './small-maps.js';

const PICTURES = { 'ground.png': picture(64, 64) };

export function load(map, files = {}, name = 'level.tmj') {
  const bytesOf = (file) => (file instanceof Uint8Array ? file : Buffer.from(JSON.stringify(file)));
  const all = { ...PICTURES, ...files };
  return loadMap(JSON.stringify(map), {
    name,
    readFile: async (path) => all[path] && bytesOf(all[path]),
    measure: async (bytes) => PNG.sync.read(Buffer.from(bytes)),
  });
}

export function editorWith(components = [], project = undefined) {
  const editor = new Editor(project, { components });
  editor.use(tilesModel);
  return editor;
}

/** Imports a map, and gives ways to look at its scene and to import it again. */
export async function imported(map, { files, editor = editorWith(), name, scene } = {}) {
  const { sceneId, notes } = await importMap(editor, await load(map, files, name), { scene });
  const record = (actor) =>
    [...editor.project.tree(sceneId).values()].find((it) => it.name === actor);
  const target = (actor) => ({ scene: sceneId, actor: record(actor).id });
  const layer = (called) => layersOf(editor, sceneId).find((it) => it.name === called);
  return {
    editor,
    sceneId,
    notes: notes.map(({ key }) => key.replace('tiled.note.', '')),
    record,
    target,
    layer,
    data: (actor, path) => dataOf(record(actor), path),
    built: (actor, component) =>
      editor.componentStates(target(actor)).find((it) => it.name === component)?.config,
    place: (actor) =>
      editor
        .worldMatrix(target(actor))
        .slice(4)
        .map((it) => Math.round(it) + 0),
    row: (called, length, y = 0) =>
      Array.from({ length }, (_, x) => layer(called).get(x, y)?.tile ?? '').join(' '),
    again: (changed, others = files) =>
      imported(changed, { files: others, editor, name, scene: sceneId }),
  };
}
