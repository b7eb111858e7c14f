import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { readMap, tileOfGid } from '../../dist/extensions/tiled/format/index.js';
import { ENCODINGS, randomMap, tilesInJson, writeMap } from '../support/random-maps.js';
import { convertMap, withoutTiled } from '../support/tiled-programs.js';

const folder = mkdtempSync(join(tmpdir(), 'tiled-encodings-'));
after(() => rmSync(folder, { recursive: true }));

async function tilesRead(path) {
  const readFile = async (name) => readFileSync(join(folder, name));
  const { layers, tilesets } = await readMap(readFileSync(path), { readFile });
  const lines = layers.flatMap(({ name, chunks }) =>
    chunks.flatMap(({ x, y, width, gids }) =>
      [...gids].flatMap((gid, at) => {
        const tile = tileOfGid(tilesets, gid);
        const place = [x + (at % width), y + Math.floor(at / width)];
        return tile ? `${name} ${place} ${tile.tileset.name} ${tile.id} ${tile.flip}` : [];
      }),
    ),
  );
  return lines.sort();
}

describe('a random map has the tiles that Tiled finds in it', { skip: withoutTiled }, () => {
  Object.keys(ENCODINGS).forEach((encoding, seed) => {
    for (const infinite of [false, true]) {
      it(`as ${encoding}, ${infinite ? 'infinite' : 'finite'}`, async () => {
        const map = randomMap(seed, infinite);
        // Tiled's JSON keeps a map's encoding, and only CSV gives lists that need no reader.
        const plain = convertMap('json', writeMap(folder, map, 'csv'), join(folder, 'plain.json'));
        const expected = tilesInJson(JSON.parse(readFileSync(plain, 'utf8')));
        assert.ok(expected.length > 5);

        const tmx = writeMap(folder, map, encoding);
        const json = convertMap('json', tmx, join(folder, 'saved.json'));
        assert.deepEqual(await tilesRead(tmx), expected);
        assert.deepEqual(await tilesRead(json), expected);
      });
    }
  });
});
