import { ballLight, CYAN, FIRE, LEAF, mirrored, noise, outlined } from './picture.js';
import { picture, pixelMap, shade, STEEL } from './picture.js';

const deck = pixelMap(`
  4444444444444443
  4333333333333332
  4353333333333532
  4323333333333232
  4333333333333332
  4333333333333332
  4333333333333332
  4333333333333332
  4333333333333332
  4333333333333332
  4333333333333332
  4333333333333332
  4353333333333532
  4323333333333232
  4333333333333332
  3222222222222222`);

const grate = picture(16, 16, (x, y) => {
  if (x < 2 || y < 2 || x > 13 || y > 13) return deck.at(x, y);
  return STEEL[x === 2 || y === 2 ? 1 : [1, 3, 2][(y + 1) % 3]];
});

const hull = pixelMap(`
  5555555555555555
  iii111iiii1111ii
  hh111hhhh1111hhh
  0000000000000000
  2222222222222221
  2100001221000012
  210ij012210dc012
  210hi012210cb012
  2122221221222212
  1111111111111111
  0110000110000110
  .010..0110..010.
  .010...00...010.
  ..0..........0..
  ................
  ................`);

const girder = pixelMap(`
  5555555555555555
  3333333333333333
  41............14
  2341........1432
  2.1341....1431.2
  2...13411431...2
  2.....1331.....2
  4444444444444444
  2222222222222222
  0000000000000000`);

const solarPanel = outlined(
  picture(14, 46, (x, y, dx, dy) => {
    if (Math.abs(dy) < 3) return Math.abs(dx) < 2 && STEEL[dx < 0 ? 5 : 3];
    const row = y < 23 ? y : y - 26;
    if (row === 0 || row === 19) return FIRE[row ? 2 : 3];
    if (x === 0 || x === 13) return STEEL[x ? 3 : 5];
    if ((row - 1) % 5 === 4 || x === 7) return CYAN[0];
    const glint = (x + y) % 26;
    return CYAN[glint === 12 ? 3 : glint > 8 && glint < 15 ? 2 : 1];
  }),
);

const landingPad = picture(44, 44, (x, y, dx, dy) => {
  const [across, down] = [Math.abs(dx), Math.abs(dy)];
  const edge = 22 - Math.max(across, down, across + down - 13);
  if (edge < 0) return;
  if (edge < 1) return STEEL[0];
  if (edge < 2) return STEEL[dx + dy < 0 ? 5 : 4];
  if (edge < 4) return Math.min(across, down) < 3 ? CYAN[3] : STEEL[2];
  const radius = Math.hypot(dx, dy);
  if (radius > 12.5 && radius < 14.5 && Math.min(across, down) > 2) return FIRE[3];
  if (down < 6 && across < 5 && (across > 3 || down < 1)) return STEEL[5];
  return STEEL[1];
});

const dome = outlined(
  picture(38, 38, (x, y, dx, dy) => {
    const radius = Math.hypot(dx, dy);
    if (radius > 19) return;
    if (radius > 16) return shade(STEEL, 0.64 - (dx + dy) / 80, x, y, 0);
    if (radius > 15) return CYAN[0];
    if (radius > 11.5 && radius < 13.5 && dx < -3 && dy < -3) return CYAN[radius > 12.5 ? 3 : 4];
    if (dx === -0.5 || dy === -0.5 || Math.abs(radius - 8) < 0.5) return CYAN[dx + dy < 0 ? 3 : 2];
    const plants = noise(x / 2, y / 2, 9) * 0.6 + ballLight(dx / 15, dy / 15) * 0.55 - 0.1;
    return shade(LEAF, plants, x, y, 0.2);
  }),
);

const crate = outlined(
  pixelMap(`
    6jiiiiiij6
    iihhhhhhhg
    ihihhhhghg
    ihhihhghhg
    ihhhighhhg
    ihhghhihhg
    ihghhhhihg
    5gggggggg4
    ffffffffff
    3ffffffff2`),
);

const beacon = outlined(
  pixelMap(`
    .5554.
    56ee43
    5eeee3
    5eeee3
    44ee32
    .3322.`),
);

const platform = outlined(
  picture(34, 38, (x, y, dx) => {
    const edgeAt = (down) => 17 - Math.max(Math.abs(dx), down, Math.abs(dx) + down - 9);
    const edge = edgeAt(Math.abs(y - 16.5));
    if (edge < 0) return edgeAt(Math.abs(y - 20.5)) >= 0 && (x % 6 === 1 ? FIRE[1] : STEEL[1]);
    if (edge < 1) return STEEL[y < 17 ? 5 : 4];
    if (edge < 3) return (x + y) % 6 < 3 ? FIRE[3] : STEEL[1];
    return STEEL[edge < 4 ? 2 : 3];
  }),
);

const turret = outlined(
  mirrored(
    pixelMap(`
      554......
      5s43.4555
      443345444
      .33454333
      ..4543222
      .45432111
      .54321111
      .54321111
      .54321111
      .54321111
      .54321111
      .44321111
      .34332111
      ..3433222
      .54343333
      544333444
      4s32.2222
      322......`),
  ),
);

export const STATION = {
  deck,
  grate,
  hull,
  girder,
  'solar-panel': solarPanel,
  'landing-pad': landingPad,
  dome,
  crate,
  beacon,
  platform,
  turret,
};
