// Draws the demo game's assets: node demo/art/draw.js
import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { cave } from './cave.js';
import { CRAFT } from './craft.js';
import { fontPage, fontXml } from './font.js';
import { SPACE } from './space.js';
import { STATION } from './station.js';

const write = (name, data) =>
  writeFileSync(new URL(`../game/assets/${name}`, import.meta.url), data);

const pictures = {
  ...SPACE,
  ...STATION,
  ...CRAFT,
  font: fontPage,
  '../../tiles/assets/cave': cave,
};
for (const [name, { width, height, at }] of Object.entries(pictures)) {
  const png = new PNG({ width, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const colour = at(x, y) || '#00000000';
      png.data.write(colour.slice(1).padEnd(8, 'f'), (y * width + x) * 4, 'hex');
    }
  }
  write(`${name}.png`, PNG.sync.write(png, { filterType: 0, deflateStrategy: 0 }));
}
write('font.fnt', fontXml);
