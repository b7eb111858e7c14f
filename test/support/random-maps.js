// Seeded random Tiled maps, written as TMX in each encoding.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { PNG } from 'pngjs';

const CELL = 8;
export const SHEETS = { moss: { firstGid: 1, columns: 4 }, rock: { firstGid: 40, columns: 3 } };
const ROWS = 2;

const tile = fc
  .record({ sheet: fc.constantFrom(...Object.values(SHEETS)), id: fc.nat(), flip: fc.nat(7) })
  .map(({ sheet, id, flip }) => flip * 2 ** 29 + sheet.firstGid + (id % (sheet.columns * ROWS)));

const chunk = (x, y, width, height) =>
  fc
    .array(fc.oneof(fc.constant(0), tile), { minLength: width * height, maxLength: width * height })
    .map((gids) => ({ x, y, width, height, gids }));

/** Two layers, each a list of chunks. An infinite map has chunks on both sides of the origin. */
export function randomMap(seed, infinite) {
  const map = fc
    .tuple(fc.integer({ min: 3, max: 24 }), fc.integer({ min: 3, max: 24 }))
    .chain(([width, height]) => {
      const layer = infinite
        ? fc.tuple(
            chunk(-32, -16, 16, 16),
            chunk(-width, 5, width, 3),
            chunk(16, -height, 4, height),
          )
        : fc.tuple(chunk(0, 0, width, height));
      return fc.tuple(layer, layer).map((layers) => ({ width, height, infinite, layers }));
    });
  return fc.sample(map, { seed, numRuns: 1, unbiased: true })[0];
}

/** A frame of one stored block. Node cannot compress zstd, but Tiled does when it saves this again. */
function zstdFrame(bytes) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32LE(bytes.length, 5);
  header.writeUIntLE(bytes.length * 8 + 1, 9, 3);
  return Buffer.concat([header, bytes]);
}

const base64 = (compression, pack) => ({
  attributes: `encoding="base64"${compression && ` compression="${compression}"`}`,
  write: (gids) => pack(Buffer.from(Uint32Array.from(gids).buffer)).toString('base64'),
});

export const ENCODINGS = {
  csv: { attributes: 'encoding="csv"', write: (gids) => gids.join(',') },
  xml: {
    attributes: '',
    write: (gids) => gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join(''),
  },
  base64: base64('', (bytes) => bytes),
  zlib: base64('zlib', deflateSync),
  gzip: base64('gzip', gzipSync),
  zstd: base64('zstd', zstdFrame),
};

function writeSheet(folder, name) {
  const { columns } = SHEETS[name];
  const png = new PNG({ width: columns * CELL, height: ROWS * CELL });
  png.data.forEach((_, at) => (png.data[at] = at % 4 === 3 ? 255 : (at * 7 * columns) % 251));
  writeFileSync(join(folder, `${name}.png`), PNG.sync.write(png));
  return `name="${name}" tilewidth="${CELL}" tileheight="${CELL}" tilecount="${columns * ROWS}" columns="${columns}">
    <image source="${name}.png" width="${png.width}" height="${png.height}"/></tileset>`;
}

/** Writes the map with its images, one tileset embedded and one not, and gives its path. */
export function writeMap(folder, { width, height, infinite, layers }, encoding) {
  const { attributes, write } = ENCODINGS[encoding];
  const cells = ({ x, y, width, height, gids }) =>
    infinite
      ? `<chunk x="${x}" y="${y}" width="${width}" height="${height}">\n${write(gids)}\n</chunk>`
      : write(gids);
  const layer = (chunks, index) =>
    `<layer id="${index + 1}" name="Layer ${index}" width="${width}" height="${height}">
      <data ${attributes}>\n${chunks.map(cells).join('\n')}\n</data></layer>`;
  writeFileSync(join(folder, 'rock.tsx'), `<tileset ${writeSheet(folder, 'rock')}`);
  const path = join(folder, `${encoding}.tmx`);
  writeFileSync(
    path,
    `<?xml version="1.0" encoding="UTF-8"?>
    <map version="1.8" orientation="orthogonal" width="${width}" height="${height}"
        tilewidth="${CELL}" tileheight="${CELL}" infinite="${Number(infinite)}">
      <tileset firstgid="${SHEETS.moss.firstGid}" ${writeSheet(folder, 'moss')}
      <tileset firstgid="${SHEETS.rock.firstGid}" source="rock.tsx"/>
      ${layers.map(layer).join('\n')}
    </map>`,
  );
  return path;
}

/** The tiles of a map that Tiled wrote as JSON with plain lists, each as one line of text. */
export function tilesInJson({ layers, tilesets }) {
  const lines = layers.flatMap((layer) =>
    (layer.chunks ?? [layer]).flatMap(({ x, y, width, data }) =>
      data.flatMap((gid, at) => {
        if (!gid) return [];
        const number = gid % 2 ** 29;
        const { firstgid, name = 'rock' } = tilesets.findLast((it) => it.firstgid <= number);
        const place = [x + (at % width), y + Math.floor(at / width)];
        return `${layer.name} ${place} ${name} ${number - firstgid} ${gid >>> 29}`;
      }),
    ),
  );
  return lines.sort();
}
