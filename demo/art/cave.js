import { hash, LEAF, noise, picture, pixelMap, ROCK, shade, STEEL } from './picture.js';

const TILE = 16;

/** The standard square of 47 tiles. Each bit is a side that the rock goes on at, clockwise from the top. */
const BLOB = [
  [0, 4, 92, 124, 116, 80],
  [16, 20, 87, 223, 241, 21, 64],
  [29, 117, 85, 71, 221, 125, 112],
  [31, 253, 113, 28, 127, 247, 209],
  [23, 199, 213, 95, 255, 245, 81],
  [5, 84, 93, 119, 215, 193, 17],
  [undefined, 1, 7, 197, 69, 68, 65],
];

function rock(bits) {
  const isOpen = (side) => !((bits >> side) & 1);
  return picture(TILE, TILE, (x, y) => {
    const [top, right, bottom, left] = [y, TILE - 1 - x, TILE - 1 - y, x];
    const away = [top, right, bottom, left];
    let depth = Math.min(...away.map((far, edge) => (isOpen(edge * 2) ? far : Infinity)));
    for (let edge = 0; edge < 4; edge++) {
      const [a, b] = [away[edge], away[(edge + 1) % 4]];
      const isOuter = isOpen(edge * 2) && isOpen((edge * 2 + 2) % 8);
      if (isOuter && a < 4 && b < 4)
        depth = Math.min(depth, Math.round(4 - Math.hypot(4 - a, 4 - b)));
      if (isOpen(edge * 2 + 1) && !isOuter) depth = Math.min(depth, Math.round(Math.hypot(a, b)));
    }
    if (depth < 0) return undefined;
    const moss = isOpen(0) ? 3 + Math.round(hash(x, 0, 3) * 2) : 0;
    if (top < moss) return LEAF[top === moss - 1 ? 0 : 3 - Math.min(2, depth ? top : 0)];
    if (depth === 0) return ROCK[0];
    const grain = noise(x / 4, y / 4, 5, TILE / 4);
    return shade(ROCK, 0.14 + Math.max(0, 6 - depth) * 0.09 + grain * 0.2, x, y, 0.15);
  });
}

const wall = (seed) =>
  picture(TILE, TILE, (x, y) => {
    const along = x + (y & 8 ? 4 : 0);
    if (y % 8 === 7 || along % 8 === 7) return STEEL[0];
    return hash((along >> 3) & 1, y >> 3, seed) > 0.7 && y % 8 < 2 ? STEEL[2] : STEEL[1];
  });

/** A small picture that stands on the bottom of its tile, or hangs from the top. */
function standing(text, hangs = false) {
  const { width, height, at } = pixelMap(text);
  const top = hangs ? 0 : TILE - height;
  return picture(TILE, TILE, (x, y) => at(x - ((TILE - width) >> 1), y - top));
}

const grass = (seed) =>
  picture(TILE, TILE, (x, y) => {
    const tall = hash(x, 1, seed) > 0.45 ? 1 + Math.round(hash(x, 2, seed) * 5) : 0;
    return TILE - y <= tall && LEAF[TILE - y === tall ? 3 : 2];
  });

const ladder = picture(TILE, TILE, (x, y) => {
  if (x === 2 || x === 12) return STEEL[5];
  if (x === 3 || x === 13) return STEEL[3];
  return x > 3 && x < 12 && y % 4 < 2 && STEEL[y % 4 ? 2 : 4];
});

const spikes = picture(TILE, TILE, (x, y) => {
  const across = (x % 5) - 2;
  return x < 15 && y >= 7 + Math.abs(across) * 3 && STEEL[across < 0 ? 6 : across ? 3 : 5];
});

const crystal = standing(`
  ....d......
  ...dec.....
  ...ddb...d.
  ...dcb..dcb
  .d.dcb..dcb
  dcbdcb.dcb.
  dcbdcbdcba.
  .cbccbcba..
  .bacbabba..`);

const mushrooms = standing(`
  ..ssss......
  .stsssr.....
  ssssstrq....
  qrrrrrqq.ss.
  ...65...stsr
  ...65...qrrq
  ...65....6..
  ..6654...65.`);

const vine = standing(
  `
  .vw...v..
  .wv..uw..
  ..w...v..
  .xw...wx.
  ..v...w..
  ..wx..v..
  ..w..xw..
  .xv......
  ..w......
  ..x......`,
  true,
);

const lamp = standing(
  `
  ...3...
  ...4...
  ...3...
  ..454..
  .45543.
  .hijih.
  .ijjji.
  .hijih.
  ..343..`,
  true,
);

const EXTRAS = [
  [wall(1), wall(2), wall(7)],
  [grass(1), grass(2), grass(3)],
  [crystal, mushrooms, spikes],
  [vine, lamp, ladder],
];

const tiles = BLOB.map((row, y) =>
  Array.from({ length: 10 }, (_, x) =>
    x > 6 ? EXTRAS[y]?.[x - 7] : row[x] !== undefined && rock(row[x]),
  ),
);

/** The tile demo's sheet: a terrain of rock, with walls and plants beside it. */
export const cave = picture(10 * TILE, 7 * TILE, (x, y) => {
  const tile = tiles[Math.floor(y / TILE)][Math.floor(x / TILE)];
  return tile && tile.at(x % TILE, y % TILE);
});
