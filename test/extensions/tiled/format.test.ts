import { expect } from '@open-wc/testing';
import { gzipSync, zlibSync } from 'fflate';
import { readMap } from '../../../src/extensions/tiled/format/index.js';

const utf8 = (text: string) => new TextEncoder().encode(text);
const base64 = (bytes: Uint8Array) =>
  btoa(Array.from(bytes, (it) => String.fromCharCode(it)).join(''));

const SHEET =
  '<tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>';
const tmx = (body: string, size = 2) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="orthogonal" width="${size}" height="${size}" tilewidth="8" tileheight="8">\n${body}\n</map>\n`;
const withData = (data: string, attributes: string, size = 2) =>
  tmx(`${SHEET}<layer name="Ground"><data ${attributes}>${data}</data></layer>`, size);
const packed = (bytes: Uint8Array, compression: string, size = 2) =>
  withData(base64(bytes), `encoding="base64" compression="${compression}"`, size);
const json = (members: object) =>
  JSON.stringify({ width: 2, height: 2, tilewidth: 8, tileheight: 8, layers: [], ...members });

const read = (source: string | Uint8Array, files: Record<string, string> = {}): Promise<any> =>
  readMap(source, { readFile: async (path) => (path in files ? utf8(files[path]!) : undefined) });
const refusalOf = (source: string | Uint8Array, files = {}) =>
  read(source, files).then(
    () => 'It was read.',
    (error) => `${error.name}: ${error.message}`,
  );
const plain = (value: unknown) =>
  JSON.parse(JSON.stringify(value, (_, it) => (it instanceof Map ? Object.fromEntries(it) : it)));

describe('reading a Tiled map', () => {
  it('gives the same properties from TMX and JSON', async () => {
    const fromTmx = await read(
      tmx(`<properties>
        <property name="hp" type="int" value="3"/>
        <property name="tint" type="color" value="#80FF0000"/>
        <property name="say">one &amp;\n two</property>
        <property name="script" type="file" value="./code\\a.lua"/>
        <property name="body" type="class" propertytype="Body"><properties>
          <property name="mass" type="float" value="1.5"/><property name="on" type="bool" value="true"/>
        </properties></property></properties>`),
    );
    const properties = [
      { name: 'hp', type: 'int', value: 3 },
      { name: 'tint', type: 'color', value: '#80ff0000' },
      { name: 'say', type: 'string', value: 'one &\n two' },
      { name: 'script', type: 'file', value: 'code/a.lua' },
      { name: 'body', type: 'class', propertytype: 'Body', value: { mass: 1.5, on: true } },
    ];
    expect(plain(fromTmx.properties)).to.eql({
      hp: { type: 'int', value: 3 },
      tint: { type: 'color', value: '#ff000080' },
      say: { type: 'string', value: 'one &\n two' },
      script: { type: 'file', value: 'code/a.lua' },
      body: {
        type: 'class',
        typeName: 'Body',
        value: { mass: { type: 'float', value: 1.5 }, on: { type: 'bool', value: true } },
      },
    });
    expect(plain(await read(json({ properties })))).to.eql(plain(fromTmx));
  });

  it('keeps a template apart from overrides, and finds paths from each file', async () => {
    const map = await read(
      tmx(`<tileset firstgid="7" source="../sets/a.tsx"/><objectgroup>
        <object id="1" template="things/hero.tx" x="1" y="2" width="20" height="30">
          <properties><property name="hp" type="int" value="9"/></properties></object>
        <object id="2" template="things/hero.tx" class="Boss"/></objectgroup>`),
      {
        '../sets/a.tsx':
          '<tileset tilewidth="8" tileheight="8"><image source="art/a.png"/></tileset>',
        'things/hero.tx': `<template><tileset firstgid="1" source="../../sets/a.tsx"/>
          <object name="Hero" type="Player" gid="2147483651" width="8" height="8"><properties>
          <property name="hp" type="int" value="3"/><property name="team" value="red"/>
          </properties></object></template>`,
      },
    );
    const [big, boss] = map.layers[0].objects;
    const { tileset } = map.tilesets[0];
    expect(tileset.image.path).to.equal('../sets/art/a.png');
    expect([big.shape.tileset === tileset, big.shape.id, big.shape.flip]).to.eql([true, 2, 4]);
    expect(big.template === boss.template).to.equal(true);
    expect([big.name, big.className, boss.className]).to.eql(['Hero', 'Player', 'Boss']);
    expect([...big.properties.values()].map(({ value }) => value)).to.eql([9, 'red']);
    expect(plain(big.own)).to.eql({
      width: 20,
      height: 30,
      properties: { hp: { type: 'int', value: 9 } },
    });
  });

  it('names missing tilesets and templates once, and keeps what uses them', async () => {
    const map = await read(
      tmx(`<tileset firstgid="1" source="sets/cave.tsx"/>
        <layer><data encoding="csv">1,0,0,4</data></layer>
        <objectgroup><object template="a.tx" x="3"/><object template="a.tx"/></objectgroup>`),
    );
    expect(map.missing).to.eql([
      { kind: 'tileset', path: 'sets/cave.tsx' },
      { kind: 'template', path: 'a.tx' },
    ]);
    expect(map.tilesets[0].tileset).to.include({ name: 'cave', isMissing: true });
    expect([...map.layers[0].chunks[0].gids]).to.eql([1, 0, 0, 4]);
    expect(map.layers[1].objects[0].x).to.equal(3);
  });

  it('reads a collision shape whose template names the same tileset', async () => {
    const map = await read(tmx('<tileset firstgid="1" source="a.tsx"/>'), {
      'a.tsx':
        '<tileset><tile id="0"><objectgroup><object template="b.tx"/></objectgroup></tile></tileset>',
      'b.tx':
        '<template><tileset firstgid="1" source="a.tsx"/><object gid="1" width="5"/></template>',
    });
    expect(map.tilesets[0].tileset.tiles.get(0).objects[0].width).to.equal(5);
  });

  it('gives old terrains and old Wang sets the present form', async () => {
    const map = await read(
      tmx(`<tileset firstgid="1"><terraintypes><terrain name="Sand"/><terrain name="Sea"/></terraintypes>
        <tile id="3" terrain="0,1,,0"/><wangsets><wangset name="Roads">
        <wangedgecolor name="Road"/><wangcornercolor name="Grass"/>
        <wangtile tileid="2" wangid="0x10000001"/></wangset></wangsets></tileset>`),
    );
    const [terrains, roads] = plain(map.tilesets[0].tileset.wangSets);
    expect([terrains.type, terrains.tiles]).to.eql(['corner', { 3: [0, 2, 0, 1, 0, 0, 0, 1] }]);
    expect([roads.type, roads.tiles]).to.eql(['mixed', { 2: [1, 0, 0, 0, 0, 0, 0, 2] }]);
  });

  it('reads the tiles and properties of JSON from before Tiled 1.2', async () => {
    const tileset = {
      firstgid: 1,
      tiles: { 4: { type: 'Door' } },
      tileproperties: { 4: { keys: 2 }, 5: { note: 'x' } },
      tilepropertytypes: { 4: { keys: 'int' } },
    };
    const tiles = plain((await read(json({ tilesets: [tileset] }))).tilesets[0].tileset.tiles);
    expect(tiles[4]).to.deep.include({
      className: 'Door',
      properties: { keys: { type: 'int', value: 2 } },
    });
    expect(tiles[5].properties).to.eql({ note: { type: 'string', value: 'x' } });
  });

  it('reads a file the same however its text was saved', async () => {
    const text = tmx('<properties><property name="é">a\nb</property></properties>');
    const codes = (it: string) => [...it].map((letter) => letter.charCodeAt(0));
    for (const source of [
      utf8(`\uFEFF${text.replaceAll('\n', '\r\n')}<!-- end -->`),
      new Uint8Array(Uint16Array.from(codes(`\uFEFF${text}`)).buffer),
      Uint8Array.from(codes(text.replace('UTF-8', 'ISO-8859-1'))),
    ]) {
      expect(plain((await read(source)).properties)).to.eql({
        é: { type: 'string', value: 'a\nb' },
      });
    }
  });

  it('reports progress on a million cells, and can be cancelled', async () => {
    const large = withData(new Array(1e6).fill(1).join(), 'encoding="csv"', 1000);
    const steps: number[] = [];
    const map: any = await readMap(large, { onProgress: (done) => steps.push(done) });
    expect(map.layers[0].chunks[0].gids.every((gid: number) => gid === 1)).to.equal(true);
    expect([steps[0]! < 0.1, steps.at(-1)]).to.eql([true, 1]);

    const stop = new AbortController();
    const onProgress = () => setTimeout(() => stop.abort());
    const outcome = await readMap(large, { signal: stop.signal, onProgress }).then(
      () => 'read',
      (error) => error.name,
    );
    expect(outcome).to.equal('AbortError');
  });
});

describe('a Tiled map is refused with its cause', () => {
  const good = withData('1,2,3,4', 'encoding="csv"');
  const wrongChecksum = zlibSync(new Uint8Array(16));
  wrongChecksum[wrongChecksum.length - 1]! ^= 1;
  const zstd = (header: number[], blocks: number) =>
    Uint8Array.from([
      0x28,
      0xb5,
      0x2f,
      0xfd,
      ...header,
      ...new Array(blocks).fill([2, 0, 16, 0]).flat(),
    ]);

  const cases: [string, () => string | Uint8Array, string][] = [
    ['when it is empty', () => ' ', 'is empty'],
    ['when it is a picture', () => Uint8Array.of(0x89, 0x50, 0x4e, 0x47), 'not UTF-8 text'],
    ['when it is a tileset', () => SHEET, 'a Tiled tileset, and not a map'],
    ['when it is other JSON', () => '{"scenes":[]}', 'not a Tiled map'],
    ['when its JSON is broken', () => json({}).slice(0, -9), 'not valid JSON'],
    ['when a tag is not closed', () => good.replace('</layer>', ''), 'on line 4'],
    [
      'when it has a conflict',
      () => good.replace('\n</map>', '\n<<<<<<< HEAD\n</map>'),
      'merge conflicts',
    ],
    [
      'for a size that is no number',
      () => good.replace('"8"', '"wide"'),
      '“tilewidth” of the map must be a number, and is “wide”',
    ],
    [
      'for too few cells',
      () => good.replace(',4', ''),
      '“Ground” is damaged. It has 3 of its 4 cells',
    ],
    ['for too many cells', () => good.replace(',4', ',4,5'), 'more than its 4 cells'],
    ['for a cell that is no number', () => good.replace(',4', ',x'), '“x” is not a tile’s number'],
    ['for a tile of no tileset', () => good.replace(SHEET, ''), 'No tileset has the tile 1'],
    ['for bad base64', () => withData('*', 'encoding="base64"'), 'not valid base64'],
    ['for a wrong checksum', () => packed(wrongChecksum, 'zlib'), 'zlib data cannot be unpacked'],
    ['for an unknown compression', () => packed(new Uint8Array(16), 'lzma'), 'is “lzma”'],
    [
      'for a gzip bomb',
      () => packed(gzipSync(new Uint8Array(2e7)), 'gzip'),
      'unpacks to more than its 4 cells',
    ],
    [
      'for a zstd bomb of 13 GB',
      () => packed(zstd([0, 0x58], 1e5), 'zstd', 1000),
      'unpacks to more than its 1,000,000 cells',
    ],
    [
      'for a zstd window of 1 GB',
      () => packed(zstd([0, 0xa0], 1), 'zstd', 1000),
      'unpacks to more',
    ],
    ['for its size', () => withData('', 'encoding="csv"', 100_000), 'more than 50,000,000 cells'],
    [
      'for its depth',
      () => tmx('<group>'.repeat(1e5) + '</group>'.repeat(1e5)),
      'nested too deeply',
    ],
  ];
  for (const [title, source, cause] of cases) {
    it(title, async () => {
      expect(await refusalOf(source()))
        .to.match(/^ProjectError/)
        .and.include(cause);
    });
  }

  it('wherever it is cut short', async () => {
    for (let length = 1; length < good.trimEnd().length; length++) {
      expect(await refusalOf(good.slice(0, length)), `at ${length}`).to.include('cut short');
    }
  });

  it('and with the name of a damaged tileset', async () => {
    const map = tmx('<tileset firstgid="1" source="a.tsx"/>');
    expect(await refusalOf(map, { 'a.tsx': '<tileset><tile' })).to.include(
      'a.tsx: The file is cut short',
    );
  });
});
