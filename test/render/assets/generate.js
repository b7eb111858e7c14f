// Writes the images and fonts beside it: node test/render/assets/generate.js
import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';

const write = (name, content) => writeFileSync(new URL(name, import.meta.url), content);

function image(name, width, height, colorAt) {
  const png = new PNG({ width, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) png.data.set(colorAt(x, y), (y * width + x) * 4);
  }
  write(name, PNG.sync.write(png));
}

// Neighbouring texels differ widely, so that sampling the wrong one shows.
const noise = (x, y, seed) =>
  [0, 1, 2].map((i) => (x * (67 + i * 40) + y * (151 - i * 29) + seed * 90) % 256);

image('tile.png', 16, 16, (x, y) => [...noise(x, y, 0), 255]);
image('strip.png', 48, 12, (x, y) => [
  ...noise(x, y, 1 + Math.floor(x / 12)),
  (x % 12) + y < 5 ? 0 : 255,
]);
image('glass.png', 20, 14, (x, y) => [...noise(x >> 1, y >> 1, 5), Math.min(255, x * 14)]);
image('white.png', 8, 8, () => [255, 255, 255, 255]);
image('too-wide.png', 16_385, 1, () => [0, 0, 0, 255]);

// Each glyph is a few strokes in a cell of 24 × 32.
const STROKES = {
  A: [
    [5, 27, 12, 5],
    [12, 5, 19, 27],
    [8, 20, 16, 20],
  ],
  L: [
    [6, 5, 6, 27],
    [6, 27, 18, 27],
  ],
  T: [
    [5, 5, 19, 5],
    [12, 5, 12, 27],
  ],
  V: [
    [5, 5, 12, 27],
    [12, 27, 19, 5],
  ],
};
const letters = Object.keys(STROKES);

/** How far a texel's centre is inside its glyph. */
function depth(x, y) {
  const [px, py] = [(x % 24) + 0.5, y + 0.5];
  const distances = STROKES[letters[Math.floor(x / 24)]].map(([x0, y0, x1, y1]) => {
    const [dx, dy] = [x1 - x0, y1 - y0];
    const t = Math.max(0, Math.min(1, ((px - x0) * dx + (py - y0) * dy) / (dx * dx + dy * dy)));
    return Math.hypot(px - x0 - t * dx, py - y0 - t * dy);
  });
  return 2.5 - Math.min(...distances);
}

function font(name, extra, colorAt) {
  image(`${name}.png`, 96, 32, colorAt);
  const char = (id, x, width, index) =>
    `<char id="${id}" x="${x}" y="0" width="${width}" height="32" xoffset="-2" yoffset="${index - 3}" xadvance="${19 + index}" page="0"/>`;
  const chars = letters.map((letter, i) => char(letter.charCodeAt(0), i * 24, 24, i));
  write(
    `${name}.fnt`,
    `<?xml version="1.0"?>
<font>
<info face="${name}" size="30"/>
<common lineHeight="34" base="28" scaleW="96" scaleH="32" pages="1"/>
<pages><page id="0" file="${name}.png"/></pages>${extra}
<chars>
${[char(32, 0, 0, 0), ...chars].join('\n')}
</chars>
<kernings><kerning first="65" second="86" amount="-5"/></kernings>
</font>
`,
  );
}

font('plain', '', (x, y) => [255, 255, 255, depth(x, y) > 0 ? 255 : 0]);
font('msdf', '\n<distanceField fieldType="msdf" distanceRange="4"/>', (x, y) => {
  const field = Math.max(0, Math.min(255, Math.round((depth(x, y) / 4 + 0.5) * 255)));
  // Any one channel may be wrong in such a field: only the median counts.
  return [
    [255, field, field],
    [field, 0, field],
    [field, field, 255],
  ][Math.floor(y / 11)].concat(255);
});
