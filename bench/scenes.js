// Generates large projects as text. It runs in a browser, whose canvas draws the textures.

const CELL = 24;
const LAYERS = ['ground', 'default', 'sky'];

function randomFrom(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** As long as the UUIDs of real files, since ids are much of a file's size. */
const idOf = (kind, index) =>
  `${index.toString(16).padStart(8, '0')}-${kind}-4000-8000-000000000000`;

/** The fragment makes dacha, which goes by a path's ending, take it for a PNG file. */
function texture(hue, isRound) {
  const canvas = Object.assign(document.createElement('canvas'), { width: CELL, height: CELL });
  const context = canvas.getContext('2d');
  for (const [inset, lightness] of [
    [0, 28],
    [1, 46],
    [5, 56],
  ]) {
    context.fillStyle = `hsl(${hue} 45% ${lightness}%)`;
    context.beginPath();
    context.roundRect(inset, inset, CELL - inset * 2, CELL - inset * 2, isRound ? 8 : 0);
    context.fill();
  }
  return `${canvas.toDataURL()}#.png`;
}

const transform = (offsetX, offsetY, rotation = 0, scale = 1) => ({
  name: 'Transform',
  config: { offsetX, offsetY, rotation, scaleX: scale, scaleY: scale },
});

const sprite = (src, more) => ({
  name: 'Sprite',
  config: {
    src,
    width: CELL,
    height: CELL,
    slice: 1,
    flipX: false,
    flipY: false,
    fit: 'stretch',
    color: '#ffffff',
    blending: 'normal',
    opacity: 1,
    sortingLayer: 'default',
    sortOffsetX: 0,
    sortOffsetY: 0,
    disabled: false,
    ...more,
  },
});

const template = (index, name, components, children = []) => ({
  id: idOf('7e00', index),
  name,
  components,
  children,
});

const instance = (index, { id, name }, components, children = []) => ({
  id: idOf('ac00', index),
  templateId: id,
  name: `${name} ${index + 1}`,
  components,
  children,
});

function projectText(name, templates, actors, count) {
  const camera = {
    id: 'camera',
    name: 'Camera',
    components: [transform(0, 0), { name: 'Camera', config: { zoom: 1, current: true } }],
    children: [],
  };
  const layers = LAYERS.map((layer) => ({ id: layer, name: layer }));
  const project = {
    scenes: [{ id: 'scene', name, actors: [camera].concat(actors) }],
    systems: [
      { name: 'CameraSystem', options: { windowNodeId: 'game' } },
      { name: 'Renderer', options: { windowNodeId: 'game', backgroundColor: '#14161c' } },
    ],
    templates,
    globalOptions: [{ name: 'sorting', options: { order: 'bottomRight', layers } }],
    startSceneId: 'scene',
  };
  // Indented as dacha saves it, unless that would be longer than a string can be.
  return JSON.stringify(project, null, count > 500_000 ? 0 : 2);
}

/** Instances of four 24 px sprite templates, edge to edge in a square about the origin. */
export function gridScene(count) {
  const random = randomFrom(1);
  const templates = Object.entries({ Grass: 110, Water: 205, Sand: 45, Clay: 12 }).map(
    ([name, hue], index) => template(index, name, [transform(0, 0), sprite(texture(hue))]),
  );
  const side = Math.ceil(Math.sqrt(count));
  const place = (cell) => (cell - (side >> 1)) * CELL + CELL / 2;
  let first = 0;
  const actors = Array.from({ length: count }, (_, index) => {
    // Each run of four has one of each, so that a template has exactly a quarter of the actors.
    if (index % 4 === 0) first = Math.floor(random() * 4);
    const at = transform(place(index % side), place(Math.floor(index / side)));
    return instance(index, templates[(first + index) % 4], [at]);
  });
  return projectText('Grid', templates, actors, count);
}

/**
 * Hard on caches: branches of four actors that overlap about three deep, rotated and scaled, on
 * three layers, with 64 textures. One root in five overrides its tint, with one of 32 colours.
 */
export function hardScene(count) {
  const random = randomFrom(2);
  const between = (min, max) => Math.round((min + random() * (max - min)) * 100) / 100;
  const tints = Array.from(
    { length: 32 },
    () => `rgb(${[0, 0, 0].map(() => Math.floor(between(128, 255)))})`,
  );
  const part = (index, children) =>
    template(
      index,
      `Part ${index}`,
      [
        transform(between(-24, 24), between(-24, 24), between(0, 360)),
        sprite(texture(index * 47, true), {
          width: 40,
          height: 32,
          color: tints[index % 32],
          opacity: index % 5 ? 1 : 0.7,
          sortingLayer: LAYERS[index % 3],
        }),
      ],
      children,
    );
  const templates = Array.from({ length: 16 }, (_, i) =>
    part(i * 4, [part(i * 4 + 1, [part(i * 4 + 2)]), part(i * 4 + 3)]),
  );
  const reach = (Math.sqrt(count) * CELL) / 2;
  let index = 0;
  const branch = (from, components) =>
    instance(
      index++,
      from,
      components,
      from.children.map((child) => branch(child, [])),
    );
  const actors = Array.from({ length: count / 4 }, (_, i) => {
    const from = templates[i % 16];
    const at = transform(
      between(-reach, reach),
      between(-reach, reach),
      between(0, 360),
      between(0.8, 1.4),
    );
    const color = tints[Math.floor(random() * 32)];
    const tinted = { name: 'Sprite', config: { ...from.components[1].config, color } };
    return branch(from, i % 5 ? [at] : [at, tinted]);
  });
  return projectText('Hard', templates, actors, count);
}
