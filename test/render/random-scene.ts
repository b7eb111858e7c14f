import { at, LAYERS, node, projectOf } from './rig.js';

export function randomFrom(seed: number) {
  let state = seed * 7919 + 1;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const int = (min: number, max: number) => min + Math.floor(next() * (max - min + 1));
  return {
    int,
    number: (min: number, max: number) => min + next() * (max - min),
    pick: <T>(items: readonly T[]) => items[int(0, items.length - 1)],
    chance: (share: number) => next() < share,
  };
}

export type Random = ReturnType<typeof randomFrom>;

export const VIEW_KINDS = ['Sprite', 'Mesh', 'Shape', 'BitmapText'] as const;

export const randomColor = ({ int }: Random) =>
  `rgb(${int(40, 255)},${int(40, 255)},${int(40, 255)})`;

/** A complete config, as the engine's editor writes it. `base` goes before each path. */
export function randomView(random: Random, kind: string, base = '') {
  const { int, number, pick, chance } = random;
  const common = {
    sortingLayer: pick([...LAYERS, ...LAYERS, 'unknown']),
    sortOffsetX: chance(0.2) ? int(-30, 30) : 0,
    sortOffsetY: chance(0.2) ? int(-30, 30) : 0,
    blending: pick(['normal', 'normal', 'normal', 'addition', 'multiply', 'substract']),
    opacity: chance(0.3) ? number(0.2, 1) : 1,
    disabled: chance(0.05),
  };
  if (kind === 'BitmapText') {
    return {
      ...common,
      text: pick(['LAVA', 'AT A\nVAT', 'TALL ? LAT\nA V\nAVAL', 'A \nTALL']),
      font: base + pick(['plain.fnt', 'msdf.fnt']),
      fontSize: int(12, 50),
      align: pick(['left', 'center', 'right', 'justify']),
      color: randomColor(random),
    };
  }
  if (kind === 'Shape') {
    return {
      ...common,
      type: pick(['rectangle', 'roundRectangle', 'circle', 'ellipse', 'line']),
      sizeX: int(30, 110),
      sizeY: int(30, 110),
      radius: int(4, 15),
      radiusX: int(15, 50),
      radiusY: int(15, 50),
      point1X: int(-50, 0),
      point1Y: int(-50, 50),
      point2X: int(10, 50),
      point2Y: int(-50, 50),
      strokeColor: randomColor(random),
      strokeWidth: pick([0, 2, 5, 8]),
      strokeAlignment: pick([0, 0.5, 1]),
      pixelLine: chance(0.15),
      fill: pick(['', randomColor(random), randomColor(random), 'rgba(250,90,20,0.5)']),
    };
  }
  const file = pick(['tile.png', 'strip.png', 'strip.png', 'glass.png', '']);
  return {
    ...common,
    src: file && base + file,
    width: int(12, 110),
    height: int(12, 110),
    slice: file === 'strip.png' ? pick([1, 4]) : 1,
    flipX: chance(0.3),
    flipY: chance(0.3),
    color: pick(['#fff', randomColor(random), 'rgba(90,255,160,0.3)']),
    ...(kind === 'Sprite' && { fit: pick(['stretch', 'repeat']) }),
  };
}

export function randomPlace({ int, number, pick, chance }: Random, reach: number) {
  const scale = () => (chance(0.4) ? number(0.6, 1.6) * pick([1, 1, -1]) : 1);
  // A coarse grid makes ties in the draw order common.
  const offset = () => (chance(0.5) ? int(-3, 3) * Math.round(reach / 3) : number(-reach, reach));
  return at(offset(), offset(), chance(0.4) ? pick([90, number(0, 360)]) : 0, scale(), scale());
}

/** Instances and plain actors, three levels deep, with every kind of view. */
export function randomProject(
  random: Random,
  roots: number,
  base = '',
  kinds: readonly string[] = VIEW_KINDS,
) {
  const { int, pick, chance } = random;
  let count = 0;
  const views = () =>
    Object.fromEntries(
      Array.from({ length: pick([0, 1, 1, 1, 2]) }, () => pick(kinds)).map((kind) => [
        kind,
        randomView(random, kind, base),
      ]),
    );
  const templates = ['t0', 't1', 't2'].map((id) => node(id, { ...at(), ...views() }));
  const actor = (depth: number): object => {
    const children = Array.from({ length: depth < 2 && chance(0.35) ? int(1, 3) : 0 }, () =>
      actor(depth + 1),
    );
    const place = depth && chance(0.3) ? at() : randomPlace(random, depth ? 50 : 240);
    return chance(0.3)
      ? node(`a${count++}`, place, children, pick(templates).id)
      : node(`a${count++}`, { ...place, ...views() }, children);
  };
  const order = pick(['bottomRight', 'bottomLeft', 'topLeft', 'topRight']);
  return projectOf(
    Array.from({ length: roots }, () => actor(0)),
    templates,
    order,
    '#405060',
  );
}
