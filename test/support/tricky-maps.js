// Small maps that use what the examples do not.
import * as maps from './small-maps.js';

const { flipped, group, imageLayer, mapOf, objectLayer, picture, sheet, tileLayer } = maps;

export const TRICKY_PICTURES = {
  'ground.png': picture(64, 64),
  'tall.png': picture(76, 84, 1),
  'tree.png': picture(24, 40, 2),
  'log.png': picture(48, 12, 3),
};

const filled = (gidAt, size = 8) =>
  Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => gidAt(x, y)));
const everyFlip = (count, first = 1) =>
  filled((x, y) => flipped(first + ((x + y * 3) % count), (x + y) % 8));
const plainTiles = (count) => filled((x, y) => 1 + ((x * 5 + y * 3) % count));
const tall = {
  image: 'tall.png',
  imagewidth: 76,
  imageheight: 84,
  tilewidth: 20,
  tileheight: 36,
};
const tallSheet = (more) =>
  sheet({ ...tall, margin: 3, spacing: 5, transparentcolor: '#ff00ff', ...more });
const collection = (more) => ({
  firstgid: 1,
  name: 'things',
  tilewidth: 48,
  tileheight: 40,
  tiles: [
    { id: 0, image: 'tree.png', imagewidth: 24, imageheight: 40 },
    { id: 1, image: 'log.png', imagewidth: 48, imageheight: 12 },
    { id: 2, image: 'ground.png', imagewidth: 64, imageheight: 64 },
  ],
  ...more,
});
const scattered = (gids) =>
  Array.from({ length: 12 }, (_, i) => ({
    id: i + 1,
    gid: flipped(gids[i % gids.length], (i % 4) * 2),
    x: 24 + ((i * 28) % 88),
    y: 40 + ((i * 36) % 72),
    width: [24, 48, 96][i % 3],
    height: [40, 24, 32][i % 3],
    rotation: [0, 0, 90, 180, 0][i % 5],
  }));
const staggered = (orientation, staggeraxis, staggerindex) =>
  mapOf([tileLayer(1, 'Ground', everyFlip(6))], {
    ...{ orientation, staggeraxis, staggerindex, hexsidelength: 6 },
    tilesets: [tallSheet()],
  });

export const TRICKY_MAPS = {
  'eight flips of large, keyed tiles with a margin and an offset': mapOf(
    [tileLayer(1, 'Ground', everyFlip(6))],
    { tilesets: [tallSheet({ tileoffset: { x: -3, y: 5 } })] },
  ),
  'a collection that is drawn from the bottom right': mapOf(
    [tileLayer(1, 'Ground', plainTiles(3))],
    {
      renderorder: 'left-up',
      tilesets: [collection()],
    },
  ),
  'groups, image layers and an animated tile': mapOf(
    [
      imageLayer(1, 'Sky', 'ground.png', { offsetx: 30 }),
      group(
        2,
        'Near',
        [
          tileLayer(3, 'Ground', [[1, 2, 3, 4]], { offsetx: 7, tintcolor: '#ff8040' }),
          imageLayer(4, 'Tree', 'tree.png', { offsety: 9, transparentcolor: '#ff00ff' }),
          tileLayer(5, 'Hidden', plainTiles(9), { visible: false }),
        ],
        { offsetx: 5, offsety: 3, opacity: 0.6, tintcolor: '#80ffff' },
      ),
      group(6, 'Nearer', [objectLayer(7, 'Things', scattered([1]).slice(0, 2), { offsetx: 4 })], {
        offsety: 20,
      }),
    ],
    {
      tilesets: [
        sheet({
          tiles: [{ id: 1, animation: [9, 4].map((tileid) => ({ tileid, duration: 500 })) }],
        }),
      ],
    },
  ),
  'objects from the top down': mapOf([objectLayer(1, 'Things', scattered([1, 2, 3]))], {
    tilesets: [collection({ tileoffset: { x: 4, y: -2 } })],
  }),
  'centred objects in their own order': mapOf(
    [objectLayer(1, 'Things', scattered([1, 2, 3]), { draworder: 'index' })],
    { tilesets: [collection({ objectalignment: 'center' })] },
  ),
  'isometric tiles and objects': mapOf(
    [
      tileLayer(1, 'Ground', plainTiles(2)),
      objectLayer(2, 'Things', scattered([1, 2]).slice(0, 5)),
    ],
    { orientation: 'isometric', tilewidth: 32, tilesets: [collection()] },
  ),
  'staggered rows': staggered('staggered', 'y', 'even'),
  'staggered columns': staggered('staggered', 'x', 'odd'),
  'hexagonal columns': staggered('hexagonal', 'x', 'even'),
};

/**
 * Tiles that are scaled to the grid. Tiled before 1.9 cannot draw those, so `shown` has tile objects
 * of the sizes that its manual gives them.
 */
export function scaledToGrid(fillmode) {
  const grid = { tilewidth: 48, tileheight: 24, width: 3, height: 1 };
  const sizes = {
    stretch: [
      [48, 24],
      [48, 24],
    ],
    'preserve-aspect-fit': [
      [48, 12],
      [24, 24],
    ],
  }[fillmode];
  const objects = sizes.map(([width, height], at) => ({
    ...{ id: at + 1, gid: at + 2, width, height },
    ...{ x: at * 48 + (48 - width) / 2, y: 12 + height / 2 },
  }));
  const tilesets = [collection({ tilerendersize: 'grid', fillmode })];
  return {
    map: mapOf([tileLayer(1, 'Ground', [[2, 3, 0]])], { ...grid, tilesets }),
    shown: mapOf([objectLayer(1, 'Ground', objects)], { ...grid, tilesets: [collection()] }),
  };
}

/** Images that repeat. Tiled's rasterizer draws each only once, so `shown` has an object for each copy. */
export function repeatingImages() {
  const images = [
    { gid: 1, width: 24, height: 40, offsetx: 7, offsety: -9, repeatx: true, repeaty: true },
    { gid: 2, width: 48, height: 12, offsetx: -5, offsety: 30, repeatx: true },
    { gid: 2, width: 48, height: 12, offsetx: 50, offsety: 3, repeaty: true },
  ];
  const steps = (repeats) => (repeats ? Array.from({ length: 13 }, (_, at) => at - 1) : [0]);
  const copies = ({ gid, width, height, offsetx, offsety, repeatx, repeaty }) =>
    steps(repeatx).flatMap((column) =>
      steps(repeaty).map((row) => ({
        ...{ gid, width, height },
        ...{ x: offsetx + column * width, y: offsety + (row + 1) * height },
      })),
    );
  const things = collection();
  return {
    map: mapOf(
      images.map((it, at) => imageLayer(at + 1, 'Sky', things.tiles[it.gid - 1].image, it)),
    ),
    shown: mapOf(
      images.map((it, at) => objectLayer(at + 1, 'Sky', copies(it))),
      { tilesets: [things] },
    ),
  };
}
