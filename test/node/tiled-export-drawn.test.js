// Exports scenes, has Tiled draw the maps, and compares with what the scenes came from.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { Editor, parseProject } from 'scene-elements/core';
import { folderCodec, loadMapFile, renderScene, writeAssets } from 'scene-elements/node';
import { exportMap, importMap } from 'scene-elements/tiled/core';
import { addLayer, addTileset } from 'scene-elements/tiles/core';
import { editorWith, imported } from '../support/importing.js';
import * as maps from '../support/small-maps.js';
import { convertMap, rasterize, withoutTiled } from '../support/tiled-programs.js';
import { TRICKY_MAPS, TRICKY_PICTURES } from '../support/tricky-maps.js';

const PROJECTS = resolve(process.env.REAL_PROJECTS ?? '.');
const EXAMPLES = join(PROJECTS, '../tiled');
const GMTK = join(PROJECTS, 'gmtk-jam-2026');
/** Of 255, in any channel. Tints and opacities round differently. */
const TOLERANCE = 4;

/** Pixels that are clear in both pictures do not count. */
function assertAlike(test, a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const shown = ({ data }, at) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255);
  let [same, count] = [0, 0];
  for (let at = 0; at < a.data.length; at += 4) {
    if (!a.data[at + 3] && !b.data[at + 3]) continue;
    count++;
    if ([0, 1, 2, 3].every((i) => Math.abs(shown(a, at + i) - shown(b, at + i)) <= TOLERANCE))
      same++;
  }
  test.diagnostic(`${((same / count) * 100).toFixed(2)}% of ${count} pixels match`);
  assert.ok(same / count >= 0.99, `${same} of ${count}`);
}

const drawn = (folder, map, options) =>
  rasterize(join(folder, map), join(folder, 'drawn.png'), options);

/** `change` may edit the map before Tiled draws it. */
async function exportAndDraw(editor, sceneId, assets, change = () => {}, options = []) {
  const { text, images } = await exportMap(editor, {
    sceneId,
    name: 'out',
    codec: folderCodec(assets),
  });
  const map = JSON.parse(text);
  change(map);
  const folder = maps.folderWith({ 'out.tmj': map, ...Object.fromEntries(images) });
  return { map, picture: drawn(folder, 'out.tmj', options) };
}

describe('a map that is imported and exported again', { skip: withoutTiled }, () => {
  for (const map of [
    'orthogonal-outside.tmx',
    'perspective_walls.tmx',
    'sticker-knight/sandbox.tmx',
  ]) {
    it(`looks in Tiled as its ${map} does`, { skip: !existsSync(EXAMPLES) }, async (test) => {
      const folder = maps.folderWith();
      cpSync(EXAMPLES, folder, { recursive: true });
      const [editor, assets] = [editorWith(), join(folder, 'assets')];
      const { sceneId } = await importMap(editor, await loadMapFile(join(folder, map)));
      await writeAssets(editor, assets);
      const { picture } = await exportAndDraw(editor, sceneId, assets);
      // Its rasterizer reads no object templates, so Tiled itself first writes them out.
      const plain = map.replace('.tmx', '-plain.tmx');
      convertMap('tmx', join(folder, map), join(folder, plain), ['--detach-templates']);
      assertAlike(test, drawn(folder, plain), picture);
    });
  }

  const chunks = [-16, 16].map((x) => ({
    ...{ x, y: -16, width: 16, height: 16 },
    data: Array.from({ length: 256 }, (_, at) => maps.flipped(1 + (at % 13), at % 8)),
  }));
  const line = [
    { x: 0, y: 0 },
    { x: 30, y: 5 },
    { x: 10, y: 30 },
  ];
  const shapes = [
    { x: 8, y: 8, width: 30, height: 14, rotation: 20 },
    { x: 50, y: 8, width: 40, height: 20, ellipse: true },
    { x: 20, y: 70, point: true },
    { x: 50, y: 40, polygon: line, rotation: 30 },
    { x: 90, y: 40, polyline: line },
    { x: 4, y: 90, width: 100, height: 36, text: { text: 'Way out', bold: true, halign: 'right' } },
  ];
  const cases = {
    ...TRICKY_MAPS,
    'chunks on both sides of the origin': maps.mapOf(
      [maps.tileLayer(1, 'Far', [[]], { chunks, data: undefined })],
      { infinite: true },
    ),
    'objects of each shape': maps.mapOf([
      maps.objectLayer(
        1,
        'Shapes',
        shapes.map((it, at) => ({ id: at + 1, ...it })),
      ),
    ]),
  };
  for (const [name, map] of Object.entries(cases)) {
    if (map.orientation !== 'orthogonal') continue;
    it(`keeps ${name}`, async (test) => {
      const folder = maps.folderWith({ 'map.json': map, ...TRICKY_PICTURES });
      const { editor, sceneId } = await imported(map, { files: TRICKY_PICTURES });
      await writeAssets(editor, folder);
      const { picture } = await exportAndDraw(editor, sceneId, folder);
      assertAlike(test, drawn(folder, 'map.json'), picture);
    });
  }
});

describe(
  'a scene that was made here looks in Tiled as it does here',
  { skip: withoutTiled },
  () => {
    /** Of a map's part that starts at its top left, at a scale that leaves no half pixels. */
    async function compare(test, editor, scene, assets, scale, crop = () => {}) {
      // Tiled outlines the objects that draw nothing here.
      const change = (map) => {
        for (const { objects = [] } of map.layers)
          for (const it of objects) it.visible &&= !!it.gid;
        crop(map);
      };
      const { map, picture } = await exportAndDraw(editor, scene, assets, change, [
        '--scale',
        `${scale}`,
      ]);
      const [x, y] = map.properties.map(({ value }) => -value);
      const area = { x, y, width: map.width * map.tilewidth, height: map.height * map.tileheight };
      const options = { scene, area, scale, assets, background: 'transparent' };
      const { png } = await renderScene(editor.project, options);
      // Tiled's picture is larger by the layers' offsets.
      const here = PNG.sync.read(Buffer.from(png));
      const there = new PNG({ width: here.width, height: here.height });
      PNG.bitblt(picture, there, 0, 0, here.width, here.height);
      assertAlike(test, here, there);
    }

    const assets = maps.folderWith(TRICKY_PICTURES);
    const tree = { src: 'tree.png', width: 24, height: 40 };
    const scenes = {
      'turned, mirrored and nested sprites': (editor, sceneId) => {
        for (let i = 0; i < 16; i++) {
          const Transform = {
            offsetX: (i % 4) * 44 - 60,
            offsetY: (i >> 2) * 30 - 50,
            rotation: (i % 5) * 90,
            scaleX: i & 1 ? -1 : 1,
            scaleY: i & 2 ? -2 : 1,
          };
          const Sprite = {
            ...tree,
            flipX: !!(i & 4),
            flipY: !!(i & 8),
            sortOffsetY: i % 3 ? 0 : 1000,
          };
          const [parentId] = editor.addRecords(sceneId, [{ components: { Transform, Sprite } }]);
          const child = {
            Transform: { offsetX: 10, rotation: 90 },
            Sprite: { src: 'log.png', width: 12, height: 12, slice: 4 },
          };
          editor.addRecords(sceneId, [{ parentId, components: child }]);
        }
      },
      'tints, patterns and plain rectangles': (editor, sceneId) => {
        const views = [
          { Sprite: { ...tree, color: '#ff8040', opacity: 0.5 } },
          {
            Sprite: {
              ...tree,
              fit: 'repeat',
              width: 60,
              height: 50,
              textureOffsetX: 7,
              flipX: true,
            },
          },
          { Sprite: { width: 20, height: 30, color: 'teal' } },
          { Shape: { type: 'rectangle', sizeX: 40, sizeY: 20, fill: 'rgba(255, 0, 0, 0.5)' } },
          { Sprite: { ...tree, disabled: true } },
        ];
        editor.addRecords(
          sceneId,
          views.map((view, i) => ({
            components: { Transform: { offsetX: i * 32 - 40 }, ...view },
          })),
        );
      },
      'layers of other grids, and painted templates': (editor, sceneId) => {
        const tileset = addTileset(editor, {
          name: 'Ground',
          image: 'ground.png',
          tileWidth: 16,
          tileHeight: 16,
        });
        const [template] = editor.addRecords(null, [
          { name: 'Rock', components: { Sprite: { src: 'ground.png', width: 16, height: 16 } } },
        ]);
        const row = (y, length, tile) =>
          Array.from({ length }, (_, x) => ({ x: x - 3, y, tile: { flip: x % 8, ...tile } }));
        const main = addLayer(editor, { sceneId, cellWidth: 16, cellHeight: 16, x: 5, y: -20 });
        main.set([...row(0, 9, { tileset, tile: '1,2' }), ...row(1, 8, { tileset, tile: '3,0' })]);
        editor.setField({ scene: sceneId, actor: main.get(0, 0).actor }, 'Transform', 'offsetY', 3);
        editor.setField(
          { scene: sceneId, actor: main.get(1, 1).actor },
          'Sprite',
          'color',
          '#00ff00',
        );
        addLayer(editor, { sceneId, cellWidth: 24, cellHeight: 24 }).set(
          row(1, 5, { tileset, tile: '0,0' }),
        );
        const large = addLayer(editor, { sceneId, cellWidth: 16, cellHeight: 16 });
        large.set(row(1, 4, { template }));
        for (const key of ['scaleX', 'scaleY']) editor.setField(large.target, 'Transform', key, 4);
      },
    };
    for (const [name, build] of Object.entries(scenes)) {
      it(`with ${name}`, async (test) => {
        const editor = editorWith();
        const [sceneId] = editor.project.sceneIds;
        build(editor, sceneId);
        await writeAssets(editor, assets);
        await compare(test, editor, sceneId, assets, 2);
      });
    }

    it("with the start of a real game's level", { skip: !existsSync(GMTK) }, async (test) => {
      const editor = new Editor(parseProject(readFileSync(join(GMTK, 'data.json'), 'utf8')));
      const { id } = editor.project.scenes.children(null).find(({ name }) => name === 'Level 1');
      await compare(test, editor, id, join(GMTK, 'assets'), 1, (map) => {
        const by = [2200, 8300];
        for (const object of map.layers.flatMap(({ objects }) => objects)) {
          [object.x, object.y] = [object.x - by[0], object.y - by[1]];
        }
        map.properties.forEach((origin, axis) => (origin.value -= by[axis]));
        Object.assign(map, { width: 70, height: 80 });
      });
    });
  },
);
