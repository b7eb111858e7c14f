import { ballLight, CYAN, FIRE, hash, noise, outlined, picture } from './picture.js';
import { ROCK, shade, strip } from './picture.js';

const NEBULA = ['#0b0c22', '#10122e', '#17173d', '#211b4d', '#2f205c', '#43276a'];
const GAS = ['#1a1540', '#3d1f5c', '#7a2f6b', '#c04f6c', '#f08a6b', '#ffc78f', '#fff1c9'];
const RING = ['#2b2458', '#5a4488', '#9a78b0', '#dcb8cf'];

function star(x, y) {
  const bright = (i, j) => hash(x + i, y + j, 5) < 0.00022;
  if (bright(0, 0)) return '#ffffff';
  if (bright(1, 0) || bright(-1, 0) || bright(0, 1) || bright(0, -1)) return '#7f9be0';
  if (bright(2, 0) || bright(-2, 0) || bright(0, 2) || bright(0, -2)) return '#3a4488';
  const chance = hash(x, y, 6);
  return chance < 0.0007 ? '#c9d6ff' : chance < 0.001 ? '#ffc78f' : chance < 0.004 && '#4a4f94';
}

const sky = picture(512, 512, (x, y) => {
  const octave = (cells) => noise((x / 512) * cells, (y / 512) * cells, 11 + cells, cells);
  const cloud = octave(4) * 0.5 + octave(8) * 0.27 + octave(20) * 0.15 + octave(48) * 0.08;
  return star(x, y) || shade(NEBULA, (cloud - 0.32) * 2.1, x, y, 0.7);
});

const planet = picture(208, 112, (x, y, dx, dy) => {
  const [u, v] = [(dx * 0.96 - dy * 0.28) / 52, (dx * 0.28 + dy * 0.96) / 52];
  const onBall = Math.hypot(u, v) < 1;
  const orbit = Math.hypot(u, v * 4.2);
  if (orbit > 1.3 && orbit < 1.98 && Math.abs(orbit - 1.72) > 0.035 && (v > 0 || !onBall)) {
    const shadow = u > 0.6 && u < 1.3 && v < 0 ? 0.6 : 0;
    return shade(RING, 0.42 + noise(orbit * 9, 0, 3) * 0.5 - u * 0.13 - shadow, x, y);
  }
  if (!onBall) return;
  const latitude = v + u * u * 0.14 + noise(x / 9, y / 4, 2) * 0.09;
  const bands = noise(0, latitude * 7 + 9, 8);
  return shade(GAS, 0.05 + ballLight(dx / 52, dy / 52) * (0.58 + bands * 0.5), x, y, 0.7);
});

/** A cratered lump; `rough` is how far it is from round. */
function boulder(size, seed, ramp, rough) {
  return picture(size, size, (x, y, dx, dy) => {
    const angle = Math.atan2(dy, dx) / (2 * Math.PI) + 0.5;
    const radius = (size / 2) * (1 - rough * noise(angle * 8, 0, seed, 8));
    const [u, v] = [dx / radius, dy / radius];
    if (Math.hypot(u, v) > 1) return;
    let light = 0.17 + ballLight(u, v) * 0.68 + (noise(x / 3, y / 3, seed) - 0.5) * rough * 0.7;
    for (let crater = 0; crater < 4; crater++) {
      const turn = crater * 1.7 + hash(crater, 0, seed);
      const away = 0.3 + hash(crater, 1, seed) * 0.35;
      const [i, j] = [u - Math.cos(turn) * away, v - Math.sin(turn) * away];
      const depth = Math.hypot(i, j) / (0.14 + hash(crater, 2, seed) * 0.13);
      if (depth < 1) light -= i + j < 0 ? 0.36 : 0.17;
      else if (depth < 1.35 && i + j > 0.05) light += 0.18;
    }
    return shade(ramp, light, x, y, 0.3);
  });
}

const explosion = strip(6, (frame) =>
  picture(32, 32, (x, y, dx, dy) => {
    const reach = Math.hypot(dx, dy) / (8 + frame * 1.5) + (noise(x / 3, y / 3, 4) - 0.5) * 0.45;
    const hollow = frame * 0.22 - 0.25;
    return reach < 1 && reach > hollow && shade(FIRE, 1.45 - reach * 0.85 - frame * 0.11, x, y);
  }),
);

const glow = picture(24, 24, (x, y, dx, dy) => {
  const ramp = [undefined, '#ffffff24', '#ffffff4d', '#ffffff8c'];
  return shade(ramp, 1.05 - Math.hypot(dx, dy) / 12, x, y);
});

export const SPACE = {
  sky,
  planet,
  moon: boulder(28, 21, ['#17173d', ...CYAN.slice(0, 4)], 0),
  asteroid: outlined(boulder(38, 7, ROCK, 0.27)),
  pebble: outlined(boulder(18, 13, ROCK, 0.3)),
  explosion,
  glow,
};
