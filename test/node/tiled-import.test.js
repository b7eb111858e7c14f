import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as core from 'scene-elements/core';
import { createWorld } from 'scene-elements/runtime';
import { importMap } from 'scene-elements/tiled/core';
import { setSolid, terrainEdits, tilesetsOf, tileSource } from 'scene-elements/tiles/core';
import { editorWith, imported, load } from '../support/importing.js';
import * as maps from '../support/small-maps.js';

const { defineComponent, field, serializeProject, sortingLayers } = core;
const { flipped, group, imageLayer, mapOf, objectLayer, picture, property, sheet, tileLayer } =
  maps;

const withObjects = (objects, more) => mapOf([objectLayer(1, 'Things', objects)], more);
const withTile = (tile, row = [1]) =>
  mapOf([tileLayer(1, 'Ground', [row])], { tilesets: [sheet({ tiles: [{ id: 0, ...tile }] })] });
const shapes = (...objects) => ({ objectgroup: objectLayer(1, '', objects) });
const pick = (object, ...keys) => keys.map((key) => object[key]);

const Door = defineComponent('Door', {
  speed: field.number({ default: 1, min: 0 }),
  locked: field.boolean(),
  key: field.actor(),
  glow: field.color(),
});

describe('importing tiles', () => {
  it('makes a layer that has each flip, and cells left of the origin', async () => {
    const data = Array.from({ length: 8 }, (_, flip) => flipped(6, flip));
    const chunks = [{ x: -8, y: -1, width: 8, height: 1, data }];
    const layers = [{ ...tileLayer(1, 'Ground', [[]]), data: undefined, chunks }];
    const { layer } = await imported(mapOf(layers, { infinite: true }));
    const cells = data.map((_, i) => pick(layer('Ground').get(i - 8, -1), 'tile', 'flip'));
    assert.deepEqual(
      cells,
      data.map((_, flip) => ['1,1', flip]),
    );
  });

  it('makes a terrain of a Wang set, which paints', async () => {
    const wangsets = [
      {
        name: 'Rock',
        type: 'edge',
        colors: [{ name: 'Stone', color: '#ff0000', probability: 1 }],
        wangtiles: [
          { tileid: 4, wangid: [0, 0, 1, 0, 0, 0, 0, 0] },
          { tileid: 5, wangid: [0, 0, 0, 0, 0, 0, 1, 0] },
        ],
      },
    ];
    const map = mapOf([tileLayer(1, 'Ground', [[0]])], { tilesets: [sheet({ wangsets })] });
    const { editor, layer, row } = await imported(map);
    const [{ id, terrains }] = tilesetsOf(editor.project);
    const ref = { tileset: id, terrain: [...terrains.keys()][0] };
    layer('Ground').set(
      terrainEdits(layer('Ground'), ref, [
        { x: 0, y: 0 },
        { x: 1, y: 0 },
      ]),
    );
    assert.equal(row('Ground', 2), '0,1 1,1');
  });

  it('plays an animated tile with its own frame times', async () => {
    const animation = [
      [4, 100],
      [7, 250],
      [4, 50],
    ].map(([tileid, duration]) => ({ tileid, duration }));
    const { editor, sceneId, layer } = await imported(withTile({ animation }));
    const { frames } = tileSource(tilesetsOf(editor.project)[0], '0,0');
    assert.deepEqual(
      frames.map(({ x, y }) => [x, y]),
      [
        [0, 16],
        [48, 16],
      ],
    );
    const world = createWorld(editor.project, sceneId);
    const sprite = world.getActor(layer('Ground').get(0, 0).actor).getComponent('Sprite');
    const shown = [25, ...Array(8).fill(50)].map(
      (ms) => (world.update(ms / 1000), sprite.currentFrame),
    );
    assert.deepEqual(shown, [0, 0, 1, 1, 1, 1, 1, 0, 0]);
  });

  it('gives a tile the collider of its shape, mirrored with the tile', async () => {
    const map = withTile(shapes({ y: 8, width: 16, height: 8 }), [1, flipped(1, 2)]);
    const { editor, sceneId } = await imported(map);
    const tiles = core.resolveScene(editor.project, sceneId)[0].children;
    const found = tiles.map(({ components }) => [
      ...pick(components.Collider, 'sizeX', 'sizeY', 'offsetY'),
      components.RigidBody.type,
    ]);
    assert.deepEqual(found, [
      [16, 8, 4, 'static'],
      [16, 8, -4, 'static'],
    ]);
  });

  it('traces a polygon with segments, which a solid layer does not cover', async () => {
    const polygon = [
      { x: 0, y: 0 },
      { x: 16, y: -12 },
      { x: 16, y: 0 },
    ];
    const { editor, layer, place, built } = await imported(
      withTile(shapes({ y: 16, polygon }), [0, 1]),
    );
    assert.deepEqual(
      ['1', '2', '3'].map((n) => place(`Collider ${n}`)),
      [
        [24, 10],
        [32, 10],
        [24, 16],
      ],
    );
    assert.deepEqual(pick(built('Collider 1', 'Collider'), 'point1X', 'point2X'), [-10, 10]);
    const before = editor.project.actorCount;
    setSolid(layer('Ground'), true);
    assert.equal(editor.project.actorCount, before);
  });

  it('has the template of a described tile ready before it is painted', async () => {
    const { editor } = await imported(
      withTile(shapes({ width: 8, height: 8, ellipse: true }), [0]),
    );
    const [{ components }] = editor.project.templates.values();
    assert.equal(components.find(({ name }) => name === 'Collider').config.radius, 4);
  });

  it('repeats an image over the map, and says what it could not keep', async () => {
    const sky = imageLayer(1, 'Sky', 'ground.png', { repeatx: true, offsetx: 10, parallaxx: 0.5 });
    const { built, place, notes } = await imported(mapOf([sky]));
    assert.deepEqual(pick(built('Sky', 'Sprite'), 'fit', 'width', 'height'), ['repeat', 192, 64]);
    assert.deepEqual(place('Sky'), [42, 32]);
    assert.deepEqual(notes, ['parallax', 'repeat']);
  });

  it("keeps each map's order of layers where two maps disagree", async () => {
    const [a, b] = ['A', 'B'].map((name, i) => tileLayer(i + 1, name, [[1]]));
    const { editor } = await imported(mapOf([a, group(3, 'Group', [b])]));
    await imported(mapOf([b, a]), { editor, name: 'other.tmj' });
    assert.deepEqual(
      sortingLayers(editor.project).map(({ name }) => name),
      ['A', 'B', 'A 2', 'default'],
    );
    assert.equal(tilesetsOf(editor.project).length, 1);
  });

  it("starts a new project's game with its first map only", async () => {
    const { editor, sceneId } = await imported(maps.mapOf([]));
    await imported(maps.mapOf([]), { editor, name: 'other.tmj' });
    assert.equal(editor.project.settings.startSceneId, sceneId);
  });

  it('lays the shapes of an isometric collision grid on the foot of their tile', async () => {
    const objectgroup = maps.objectLayer(1, '', [{ id: 1, width: 8, height: 8 }]);
    const grid = { orientation: 'isometric', width: 16, height: 8 };
    const tilesets = [maps.sheet({ grid, tiles: [{ id: 0, objectgroup }] })];
    const { built, place } = await imported(
      maps.mapOf([maps.tileLayer(1, 'Ground', [[1]])], { tilesets }),
    );
    // The one cell is a diamond with its corners at 8,8, 16,12, 8,16 and 0,12.
    const sides = [1, 2, 3, 4].map((count) => `Collider ${count}`);
    assert.deepEqual(sides.map(place).join(' '), '12,10 12,14 4,14 4,10');
    for (const side of sides) {
      assert.ok(Math.abs(built(side, 'Collider').point2X - Math.hypot(8, 4) / 2) < 1e-5);
    }
  });

  it('keeps the accents and vowel signs in the names of its files', async () => {
    const image = `${'été'.normalize('NFD')} पानी.png`;
    const map = maps.mapOf([], { tilesets: [maps.sheet({ image })] });
    const { editor } = await imported(map, { files: { [image]: maps.picture(64, 64) } });
    assert.match([...editor.assets.held.files.keys()].join(), /\/été-पानी\.png$/);
  });

  it('keeps apart two tilesets that share only a name', async () => {
    const map = mapOf([tileLayer(1, 'Ground', [[1]])]);
    const { editor } = await imported(map);
    await imported(map, { editor, name: 'cave.tmj', files: { 'ground.png': picture(64, 64, 1) } });
    assert.equal(new Set(tilesetsOf(editor.project).map(({ image }) => image)).size, 2);
    assert.equal(editor.assets.held.files.size, 2);
  });
});

describe('importing objects', () => {
  it('places each shape, turned about its corner', async () => {
    const { place, built, notes, record, editor, sceneId } = await imported(
      withObjects([
        { id: 1, name: 'box', x: 10, y: 10, width: 40, height: 20, rotation: 90 },
        { id: 2, name: 'ball', x: 0, y: 0, width: 8, height: 8, ellipse: true },
        { id: 3, name: 'egg', x: 0, y: 0, width: 8, height: 20, ellipse: true },
        { id: 4, name: 'spot', x: 3, y: 4, point: true },
        {
          id: 5,
          name: 'path',
          x: 5,
          y: 5,
          rotation: 90,
          polyline: [
            { x: 0, y: 0 },
            { x: 10, y: 0 },
            { x: 10, y: 6 },
          ],
        },
        {
          id: 6,
          name: 'sign',
          width: 100,
          height: 40,
          text: { text: 'Hi', halign: 'center', valign: 'center' },
        },
      ]),
    );
    assert.deepEqual(['box', 'ball', 'spot', 'sign'].map(place), [
      [0, 30],
      [4, 4],
      [3, 4],
      [50, 20],
    ]);
    assert.deepEqual(pick(built('box', 'Collider'), 'type', 'sizeX', 'sizeY'), ['box', 40, 20]);
    assert.deepEqual(pick(built('ball', 'Collider'), 'type', 'radius'), ['circle', 4]);
    assert.deepEqual(pick(built('egg', 'Collider'), 'type', 'radius', 'height'), [
      'capsule',
      4,
      12,
    ]);
    assert.equal(built('sign', 'BitmapText').text, 'Hi');
    assert.deepEqual(place('Collider 1'), [5, 10]);
    assert.equal(editor.project.tree(sceneId).children(record('path').id).length, 2);
    assert.deepEqual(notes, ['ellipse', 'text']);
  });

  it('leaves out the colliders that an older dacha lacks, and says so', async () => {
    const systems = [{ name: 'PhysicsSystem', options: { gravity: 9 } }];
    const old = { scenes: [{ id: 'a', name: 'A', actors: [] }], systems, startSceneId: 'a' };
    const editor = editorWith([], core.parseProject(JSON.stringify(old)));
    const line = {
      id: 1,
      name: 'line',
      polyline: [
        { x: 0, y: 0 },
        { x: 5, y: 5 },
      ],
    };
    const map = withObjects([line, { id: 2, name: 'box', width: 4, height: 4 }]);
    const { built, notes } = await imported(map, { editor });
    assert.deepEqual([built('box', 'Collider').centerX, notes], [0, ['collider']]);
  });

  const door = (...properties) => ({ id: 1, name: 'door', type: 'Door', properties });

  it('gives properties to the component that the class names, and keeps references', async () => {
    const map = withObjects([
      door(
        property('speed', 'int', 3),
        property('locked', 'string', 'true'),
        property('key', 'object', 2),
        property('glow', 'color', '#ff102030'),
      ),
      { id: 2, name: 'key' },
    ]);
    const { editor, built, record, target, notes } = await imported(map, {
      editor: editorWith([Door]),
    });
    const fields = pick(built('door', 'Door'), 'speed', 'locked', 'key', 'glow');
    assert.deepEqual(fields, [3, true, record('key').id, '#102030']);
    assert.deepEqual(notes, []);
    assert.equal(editor.project.templates.get(record('door').templateId).name, 'Door');
    const remove = () => editor.delete(target('key'));
    assert.throws(
      () => editor.transact('delete', remove, { broken: 'refuse' }),
      /break a reference/,
    );
  });

  it('keeps what fits no field as typed data, and reports it', async () => {
    const map = withObjects([
      door(property('speed', 'float', -1), property('constructor', 'bool', true)),
    ]);
    const { built, data, notes } = await imported(map, { editor: editorWith([Door]) });
    assert.equal(built('door', 'Door').speed, 1);
    assert.deepEqual(data('door', 'properties'), {
      speed: { type: 'float', value: -1 },
      constructor: { type: 'bool', value: true },
    });
    assert.deepEqual(notes, ['field', 'field']);
  });

  it('adds no component that is not defined, since dacha would not start', async () => {
    const map = withObjects([
      door(property('key', 'object', 2), property('lost', 'object', 9)),
      { id: 2, name: 'key' },
    ]);
    const { built, data, record, notes } = await imported(map);
    assert.equal(built('door', 'Door'), undefined);
    assert.deepEqual(data('door', ['properties', 'key']), {
      type: 'object',
      value: record('key').id,
    });
    assert.deepEqual(notes, ['reference']);
  });

  it('makes a component of a property whose class is one', async () => {
    const body = property('body', 'class', { type: 'dynamic', mass: 4 }, 'RigidBody');
    const { built } = await imported(withObjects([{ id: 1, name: 'crate', properties: [body] }]));
    assert.deepEqual(pick(built('crate', 'RigidBody'), 'type', 'mass'), ['dynamic', 4]);
  });

  it("overrides only the fields that an instance states, so the rest follow the template's file", async () => {
    const file = (speed) => ({
      'gate.tj': {
        type: 'template',
        object: { ...door(property('speed', 'int', speed)), width: 8, height: 8 },
      },
    });
    const map = withObjects([
      { id: 1, template: 'gate.tj', name: 'plain', x: 0, y: 0 },
      {
        id: 2,
        template: 'gate.tj',
        name: 'own',
        x: 0,
        y: 0,
        width: 20,
        properties: [property('speed', 'int', 5)],
      },
    ]);
    const { editor, target, built, again } = await imported(map, {
      files: file(5),
      editor: editorWith([Door]),
    });
    const overridden = (name) =>
      editor
        .overrides(target(name))
        .flatMap((it) => (it.component === 'Transform' ? [] : it.field));
    assert.deepEqual([overridden('plain'), overridden('own').sort()], [[], ['sizeX', 'speed']]);
    await again(map, file(7));
    assert.deepEqual([built('plain', 'Door').speed, built('own', 'Door').speed], [7, 5]);
  });
});

describe('an import that cannot be whole', () => {
  const linked = mapOf([tileLayer(1, 'Ground', [[1, 99]])], {
    tilesets: [{ firstgid: 1, source: 'sets/ground.tsj' }],
  });
  const tileset = { 'sets/ground.tsj': sheet({ image: 'rock.png', type: 'tileset' }) };

  it('names each missing file, until it is supplied', async () => {
    const missing = async (files) => (await load(linked, files)).missing;
    assert.deepEqual(await missing({}), [{ kind: 'tileset', path: 'sets/ground.tsj' }]);
    assert.deepEqual(await missing(tileset), [{ kind: 'image', path: 'sets/rock.png' }]);
    const { layer, again, notes } = await imported(linked);
    assert.deepEqual([layer('Ground').size, notes], [0, ['missing.tileset']]);
    const whole = await again(linked, { ...tileset, 'sets/rock.png': picture(64, 64) });
    assert.deepEqual([layer('Ground').size, whole.notes], [1, ['unknownTiles']]);
    await assert.rejects(again(linked, {}), /cannot be updated without “sets\/ground.tsj”/);
  });

  it('refuses an enormous image by its header', async () => {
    const huge = Buffer.from(picture(4, 4));
    huge.writeUInt32BE(100_000, 16);
    await assert.rejects(
      load(mapOf([]), { 'ground.png': huge }),
      /“ground.png” is more than 16,384/,
    );
  });

  const large = mapOf([tileLayer(1, 'Ground', Array(200).fill(Array(200).fill(1)))]);

  it('leaves the project and its files as they were when it is cancelled', async () => {
    const editor = editorWith();
    const before = serializeProject(editor.project);
    const controller = new AbortController();
    const onProgress = () => editor.project.actorCount > 1 && controller.abort();
    const importing = importMap(editor, await load(large), {
      signal: controller.signal,
      onProgress,
    });
    await assert.rejects(importing, { name: 'AbortError' });
    assert.equal(serializeProject(editor.project), before);
    assert.deepEqual(
      [editor.dirty, editor.canUndo, editor.assets.held.files.size],
      [false, false, 0],
    );
  });

  it('refuses more tiles than a project holds, before it starts', async () => {
    const loaded = await load(large);
    loaded.map.layers[0].chunks[0].gids = new Uint32Array(2_000_001).fill(1);
    await assert.rejects(importMap(editorWith(), loaded), /2,000,001 tiles and objects/);
  });
});
