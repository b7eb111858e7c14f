import { CYAN, mirrored, outlined, picture, pixelMap, shade, strip } from './picture.js';

const symmetric = (leftHalf) => outlined(mirrored(pixelMap(leftHalf)));

const ship = symmetric(`
  ...........6
  ...........6
  ..........66
  ..........6h
  ..........6h
  .........566
  .........56a
  .........6ad
  .........6ad
  ..5......6ac
  ..5.....56ac
  ..4....456ab
  .h6...56466a
  .h6..6664566
  .h6.6666456h
  ih666hh6456h
  ih66hh66456h
  ih6hh6654555
  hg5555433444
  hg443.355343
  g.....344232
  .......22...`);

const exhaust = strip(3, (frame) =>
  picture(12, 12, (x, y, dx) => {
    const heat = 1.15 - y / (9 + frame * 1.5) - Math.abs(Math.abs(dx) - 4) * 0.32;
    return heat > 0.15 && shade(CYAN, heat, x, y, 0);
  }),
);

/** The turret turns it about its centre, so the lower part is empty. */
const barrel = (muzzle) =>
  symmetric(`
    ${muzzle}
    ..qsss
    .qstss
    .rtsss
    .rssqq
    .rsqij
    .rsqhi
    .qrsqq
    .qrrrr
    ..qqrr
    ...ppp
    ${'...... '.repeat(8)}`);

const drone = symmetric(`
  .ts......
  tsr......
  srq..4555
  sr..45666
  sr4455ppp
  sr335pqss
  sr.25pqsj
  rq..4pqrs
  rq..34ppp
  qrq..3444
  .qrs..2.3
  ..qr.....`);

const bolt = pixelMap(`
  .ee.
  deed
  deed
  cddc
  cddc
  .cc.
  .cc.
  .bb.
  .bb.
  .aa.`);

const plasma = pixelMap(`
  .rssr.
  rsttsr
  steets
  steets
  rsttsr
  .rssr.`);

const crystal = outlined(
  pixelMap(`
    ...xx...
    ..exwv..
    .exxwwv.
    xexxwwvv
    xxxxwwvv
    xxxxwwvv
    wwwwvvuu
    wxwwvvuu
    .wwwvvu.
    .wwwvvu.
    ..wwvu..
    ...wv...`),
);

export const CRAFT = {
  ship,
  exhaust,
  barrel: barrel('....66 ....43 .....5 .....5 .....5 .....5 ....45 ....34'),
  'twin-barrel': barrel('..666. ..343. ...65. ...65. ...65. ...65. ..4554 ..3443'),
  drone,
  bolt,
  plasma,
  crystal,
};
