import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { importMap, loadMap } from 'scene-elements/tiled/core';
import { layersOf, tilesetOf } from 'scene-elements/tiles/core';
import { editorWith } from '../support/importing.js';
import { ENCODINGS, randomMap, SHEETS, tilesInJson, writeMap } from '../support/random-maps.js';
import { folderWith } from '../support/small-maps.js';
import { convertMap, withoutTiled } from '../support/tiled-programs.js';

const folder = folderWith();

/** The tiles of the scene that a map becomes. */
async function tilesImported(path) {
  const editor = editorWith();
  const loaded = await loadMap(readFileSync(path), {
    name: 'random',
    readFile: async (name) => readFileSync(join(folder, name)),
    measure: async (bytes) => PNG.sync.read(bytes),
  });
  const { sceneId } = await importMap(editor, loaded);
  const lines = layersOf(editor, sceneId).flatMap((layer) =>
    Array.from(layer.cells(), ({ x, y, tileset, tile, flip }) => {
      const { name } = tilesetOf(editor.project, tileset);
      const [column, row] = tile.split(',').map(Number);
      return `${layer.name} ${x},${y} ${name} ${row * SHEETS[name].columns + column} ${flip}`;
    }),
  );
  return lines.sort();
}

describe(
  'a random map, imported, has the tiles that Tiled finds in it',
  { skip: withoutTiled },
  () => {
    Object.keys(ENCODINGS).forEach((encoding, seed) => {
      for (const infinite of [false, true]) {
        it(`as ${encoding}, ${infinite ? 'infinite' : 'finite'}`, async () => {
          const map = randomMap(seed, infinite);
          // Tiled's JSON keeps a map's encoding, and only CSV gives lists that need no reader.
          const plain = convertMap(
            'json',
            writeMap(folder, map, 'csv'),
            join(folder, 'plain.json'),
          );
          const expected = tilesInJson(JSON.parse(readFileSync(plain, 'utf8')));
          assert.ok(expected.length > 5);

          const tmx = writeMap(folder, map, encoding);
          const json = convertMap('json', tmx, join(folder, 'saved.json'));
          assert.deepEqual(await tilesImported(tmx), expected);
          assert.deepEqual(await tilesImported(json), expected);
        });
      }
    });
  },
);
