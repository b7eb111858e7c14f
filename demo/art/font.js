import { picture } from './picture.js';

const ROWS = [
  [
    'ABCDEFGHIJKLM',
    `.###. ####. .#### ####. ##### ##### .#### ##.## ##### ...## ##..# ##... #...#
     ##.## ##.## ##... ##.## ##... ##... ##... ##.## .###. ...## ##.## ##... ##.##
     ##.## ####. ##... ##.## ####. ####. ##.## ##### .###. ...## ####. ##... #####
     ##### ##.## ##... ##.## ##... ##... ##..# ##.## .###. ...## ####. ##... #####
     ##.## ##.## ##... ##.## ##... ##... ##..# ##.## .###. ##.## ##.## ##... ##.##
     ##.## ####. .#### ####. ##### ##... .#### ##.## ##### .###. ##..# ##### ##.##`,
  ],
  [
    'NOPQRSTUVWXYZ',
    `#..## .###. ####. .###. ####. .#### ##### ##.## ##.## #...# ##.## ##.## #####
     ##.## ##.## ##.## ##.## ##.## ##... ##### ##.## ##.## #...# ##.## ##.## ...##
     ##### ##.## ##.## ##.## ##.## ####. .###. ##.## ##.## #.#.# .###. ##.## ..##.
     ##### ##.## ####. ##.## ####. .#### .###. ##.## ##.## ##### .###. .#### .##..
     ##.## ##.## ##... ####. ##.## ...## .###. ##.## .###. ##### ##.## ...## ##...
     ##..# .###. ##... ..### ##.## ####. .###. .###. ..#.. ##.## ##.## ####. #####`,
  ],
  [
    '0123456789',
    `.###. ..##. ####. ####. ##.## ##### .###. ##### .###. .###.
     ##.## .###. ...## ...## ##.## ##... ##... ...## ##.## ##.##
     ##.## ..##. ..### .###. ##.## ####. ####. ..##. .###. ##.##
     ##.## ..##. .##.. ...## ##### ...## ##.## ..##. ##.## .####
     ##.## ..##. ##... ...## ...## ...## ##.## .##.. ##.## ...##
     .###. .#### ##### ####. ...## ####. .###. .##.. .###. .###.`,
  ],
  [
    ' .,:!?-+/',
    `..... ..... ..... ..... .##.. ####. ..... ..... ...##
     ..... ..... ..... .##.. .##.. ...## ..... ..#.. ...##
     ..... ..... ..... .##.. .##.. ..##. ..... ..#.. ..##.
     ..... ..... ..... ..... .##.. .##.. .###. ##### .##..
     ..... .##.. .##.. .##.. ..... ..... ..... ..#.. ##...
     ..... .##.. ##... .##.. .##.. .##.. ..... ..#.. ##...`,
  ],
];

const glyphs = ROWS.flatMap(([characters, text]) => {
  const lines = text.split('\n').map((line) => line.trim().split(' '));
  return [...characters].map((character, index) => ({
    character,
    rows: lines.map((line) => line[index]),
  }));
});

const CELL = 7;
/** dacha smooths font pages, so the page is drawn large to keep its pixels square. */
const SCALE = 4;

/** White glyphs over a shadow, so that a BitmapText can tint them. */
export const fontPage = picture(glyphs.length * CELL * SCALE, 8 * SCALE, (pageX, pageY) => {
  const [x, y] = [Math.floor(pageX / SCALE), Math.floor(pageY / SCALE)];
  const inked = (row) => glyphs[Math.floor(x / CELL)].rows[row]?.[x % CELL] === '#';
  return inked(y) ? (y < 3 ? '#ffffff' : '#d5d9ee') : inked(y - 1) && '#23234a';
});

const chars = glyphs.flatMap(({ character }, index) =>
  [...new Set([character, character.toLowerCase()])].map(
    (form) =>
      `    <char id="${form.charCodeAt(0)}" x="${index * CELL * SCALE}" y="0"` +
      ` width="${5 * SCALE}" height="${7 * SCALE}"` +
      ` xoffset="0" yoffset="${2 * SCALE}" xadvance="${6 * SCALE}" page="0" />`,
  ),
);

export const fontXml = `<?xml version="1.0"?>
<font>
  <info face="Outpost" size="${10 * SCALE}" />
  <common lineHeight="${10 * SCALE}" base="${10 * SCALE}" scaleW="${fontPage.width}" scaleH="${fontPage.height}" pages="1" />
  <pages>
    <page id="0" file="font.png" />
  </pages>
  <chars count="${chars.length}">
${chars.join('\n')}
  </chars>
</font>
`;
