/** Colour ramps, dark to light. */
export const STEEL = ['#12142b', '#1f2547', '#2e3763', '#454f82', '#6877a8', '#9aabd1', '#dce6f7'];
export const CYAN = ['#14375e', '#1b6491', '#2bb0cf', '#86f0ee', '#ffffff'];
export const FIRE = ['#5c2238', '#b23a32', '#ee7330', '#ffb648', '#fff1b0'];
export const ROSE = ['#3d1640', '#7d2357', '#c93566', '#ff6b7d', '#ffc0b8'];
export const ROCK = ['#1b1630', '#332845', '#53405e', '#7c6076', '#ab8a8d', '#d9bba8'];
export const LEAF = ['#123f4a', '#1d7560', '#3dbb78', '#aef29a'];

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** The colour at `level` (0 to 1) along a ramp, dithered over `blend` of each step. */
export function shade(ramp, level, x, y, blend = 0.5) {
  const threshold = (BAYER[(y & 3) * 4 + (x & 3)] + 0.5) / 16 - 0.5;
  const index = Math.round(level * (ramp.length - 1) + threshold * blend);
  return ramp[Math.max(0, Math.min(ramp.length - 1, index))];
}

/** A repeatable number from 0 to 1. */
export function hash(x, y, seed) {
  let bits = Math.imul(x, 374761393) + Math.imul(y, 668265263) + Math.imul(seed, 1442695041);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Smooth noise from 0 to 1 that repeats every `period` units. */
export function noise(x, y, seed, period = 256) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const corner = (i, j) => hash((left + i) % period, (top + j) % period, seed);
  const mix = (a, b, t) => a + (b - a) * t * t * (3 - 2 * t);
  const row = (j) => mix(corner(0, j), corner(1, j), x - left);
  return mix(row(0), row(1), y - top);
}

/** How much light from the top left meets a ball of radius 1 at (u, v). */
export function ballLight(u, v) {
  return Math.max(0, -0.55 * u - 0.6 * v + 0.58 * Math.sqrt(Math.max(0, 1 - u * u - v * v)));
}

/** A picture is its size and a function from a pixel to a hex colour, or to nothing. */
export function picture(width, height, paint) {
  const inside = (x, y) => x >= 0 && y >= 0 && x < width && y < height;
  const at = (x, y) =>
    inside(x, y) ? paint(x, y, x + 0.5 - width / 2, y + 0.5 - height / 2) : undefined;
  return { width, height, at };
}

const INK = Object.fromEntries(
  [
    ['0123456', STEEL],
    ['abcde', CYAN],
    ['fghij', FIRE],
    ['pqrst', ROSE],
    ['uvwx', LEAF],
  ].flatMap(([letters, ramp]) => ramp.map((colour, index) => [letters[index], colour])),
);

/** A picture from rows of letters, each a step of a ramp. A dot is clear. */
export function pixelMap(text) {
  const rows = text.trim().split(/\s+/);
  return picture(rows[0].length, rows.length, (x, y) => INK[rows[y][x]]);
}

/** Completes a left half with its reflection, whose steel is one step darker. */
export function mirrored({ width, height, at }) {
  return picture(width * 2, height, (x, y) => {
    if (x < width) return at(x, y);
    const colour = at(width * 2 - 1 - x, y);
    return STEEL.indexOf(colour) > 2 ? STEEL[STEEL.indexOf(colour) - 1] : colour;
  });
}

/** Adds a dark line around the picture, which grows by one pixel on each side. */
export function outlined({ width, height, at }) {
  const touches = (x, y) => at(x - 1, y) || at(x + 1, y) || at(x, y - 1) || at(x, y + 1);
  return picture(
    width + 2,
    height + 2,
    (x, y) => at(x - 1, y - 1) || (touches(x - 1, y - 1) && '#0a0a1c'),
  );
}

/** Animation frames in one row. */
export function strip(count, frame) {
  const frames = Array.from({ length: count }, (_, index) => frame(index));
  const { width, height } = frames[0];
  return picture(width * count, height, (x, y) => frames[Math.floor(x / width)].at(x % width, y));
}
