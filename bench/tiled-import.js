// Imports ever larger Tiled maps: npm run build && node bench/tiled-import.js [side…]
import assert from 'node:assert/strict';
import { cpus } from 'node:os';
import { deflateSync } from 'node:zlib';
import { Editor } from '../dist/core/index.js';
import { importMap, loadMap } from '../dist/extensions/tiled/model/index.js';
import { tilesModel } from '../dist/extensions/tiles/model/index.js';

const SIDES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [250, 500, 1000];
const SHEET = { width: 256, height: 256 };

/** One full layer of 256 different tiles, with every `step`th cell shifted to the next tile. */
function mapText(side, step = Infinity) {
  const gids = Uint32Array.from({ length: side * side }, (_, at) => {
    return 1 + (((Math.imul(at, 0x9e3779b1) >>> 24) + (at % step ? 0 : 1)) % 256);
  });
  return `<map orientation="orthogonal" width="${side}" height="${side}" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16"><image source="ground.png"/></tileset>
    <layer id="1" name="Ground" width="${side}" height="${side}">
      <data encoding="base64" compression="zlib">${deflateSync(gids).toString('base64')}</data>
    </layer>
  </map>`;
}

/** In CPU time, which other work on the machine disturbs less than it does the clock. */
async function timeImport(editor, text, scene) {
  const now = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1000;
  const marks = [now()];
  const loaded = await loadMap(text, {
    name: 'large.tmx',
    readFile: async () => new Uint8Array(1),
    measure: async () => SHEET,
  });
  const { sceneId } = await importMap(editor, loaded, {
    scene,
    onProgress: () => marks.push(now()),
  });
  const pauses = marks.slice(1).map((mark, index) => mark - marks[index]);
  const last = pauses.pop();
  return { sceneId, total: marks.at(-1) - marks[0], pause: Math.max(...pauses), last };
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log(
  '| Map | Import (s) | For each tile (µs) | Longest pause (ms) | Last step (ms) | Again, 1% changed (s) |',
);
console.log('| ---: | ---: | ---: | ---: | ---: | ---: |');
for (const side of SIDES) {
  const editor = new Editor();
  editor.use(tilesModel);
  const { sceneId, total, pause, last } = await timeImport(editor, mapText(side));
  const again = await timeImport(editor, mapText(side, 100), sceneId);
  assert.equal(editor.project.actorCount, side * side + 1);
  const seconds = (ms) => (ms / 1000).toFixed(1);
  const rounded = [(total * 1000) / side ** 2, pause, last].map(Math.round);
  console.log(
    `| ${[`${side}×${side}`, seconds(total), ...rounded, seconds(again.total)].join(' | ')} |`,
  );
}
