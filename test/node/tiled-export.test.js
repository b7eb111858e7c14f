import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { defineComponent, field, parseProject, serializeProject } from 'scene-elements/core';
import { folderCodec, writeAssets } from 'scene-elements/node';
import { exportMap } from 'scene-elements/tiled/core';
import * as tiles from 'scene-elements/tiles/core';
import { cli } from '../support/cli.js';
import { editorWith, imported } from '../support/importing.js';
import * as maps from '../support/small-maps.js';
import { convertMap, withoutTiled } from '../support/tiled-programs.js';

const { folderWith, picture, property, writeFiles } = maps;
const PICTURES = { 'ground.png': picture(64, 64), 'hero.png': picture(32, 16, 1) };
const assets = folderWith(PICTURES);
const SHEET = { name: 'Ground', image: 'ground.png', tileWidth: 16, tileHeight: 16 };

const Guard = defineComponent('Guard', {
  health: field.number({ integer: true, default: 3 }),
  speed: field.number({ default: 2 }),
  cloak: field.color({ default: '#ff000080' }),
  post: field.point({ space: 'world' }),
  watches: field.actor(),
  friends: field.list(field.actor()),
  drops: field.template(),
});

const valuesOf = ({ properties = [] }) =>
  Object.fromEntries(properties.map(({ name, type, value }) => [name, `${type} ${value}`]));

async function exported(editor, sceneId = editor.project.sceneIds[0]) {
  const { text, images, notes } = await exportMap(editor, {
    sceneId,
    name: 'out',
    codec: folderCodec(assets),
  });
  const map = JSON.parse(text);
  const flat = (layers) => layers.flatMap((it) => (it.layers ? flat(it.layers) : it));
  const objects = flat(map.layers).flatMap((it) => it.objects ?? []);
  return {
    map,
    images,
    objects,
    object: (name) => objects.find((it) => it.name === name),
    notes: Object.fromEntries(
      notes.map(({ key, names }) => [key.replace('tiled.lost.', ''), names]),
    ),
  };
}

function guardedScene() {
  const editor = editorWith([Guard]);
  const [sceneId] = editor.project.sceneIds;
  const Sprite = { src: 'hero.png', slice: 2, width: 16, height: 16 };
  editor.addRecords(null, [
    { id: 'key', name: 'Key' },
    { id: 'knight', name: 'Knight', components: { Sprite, Guard: { drops: 'key' } } },
  ]);
  const own = { health: 9, watches: 'gate', friends: ['gate'], post: { x: 1, y: 2 } };
  editor.addRecords(sceneId, [
    {
      id: 'gate',
      name: 'Gate',
      components: { Transform: { offsetX: -22, offsetY: 40 }, Collider: { sizeX: 20, sizeY: 8 } },
    },
    {
      name: 'Boris',
      templateId: 'knight',
      parentId: 'gate',
      components: { Transform: { offsetX: 50 }, Guard: own },
    },
  ]);
  return editor;
}

function paintedScene() {
  const editor = editorWith([Guard]);
  const tileset = tiles.addTileset(editor, SHEET);
  const layer = tiles.addLayer(editor, {
    sceneId: editor.project.sceneIds[0],
    cellWidth: 16,
    cellHeight: 16,
  });
  const paint = (x, y, tile, flip) => layer.set([{ x, y, tile: { tileset, tile, flip } }]);
  return { editor, tileset, layer, paint };
}

describe('an exported map', () => {
  it("has an actor's built components as typed properties, and its template as its class", async () => {
    const editor = guardedScene();
    const before = serializeProject(editor.project);
    const { object, notes, map } = await exported(editor);
    const [gate, boris] = [object('Gate'), object('Boris')];
    assert.deepEqual(valuesOf(map), { originX: 'int 32', originY: 'int 0' });
    assert.deepEqual([gate.x, gate.y, gate.width, gate.height, gate.type], [0, 36, 20, 8, '']);
    assert.deepEqual([boris.x, boris.y, boris.type, boris.gid], [52, 48, 'Knight', 1]);
    assert.deepEqual(
      Object.entries(valuesOf(boris)).filter(([name]) => !name.startsWith('Sprite.')),
      Object.entries({
        'Guard.health': 'int 9',
        'Guard.speed': 'float 2',
        'Guard.cloak': 'color #80ff0000',
        'Guard.post.x': 'float 33',
        'Guard.post.y': 'float 2',
        'Guard.watches': `object ${gate.id}`,
        'Guard.friends': `string [${gate.id}]`,
        'Guard.drops': 'string Key',
        parent: `object ${gate.id}`,
      }),
    );
    assert.equal(map.tilesets[0].tilecount, 2);
    assert.deepEqual(notes, { shifted: [], list: ['Guard.friends'] });
    assert.equal(serializeProject(editor.project), before);
  });

  it('keeps every property when Tiled saves it', { skip: withoutTiled }, async () => {
    const { map, images, objects } = await exported(guardedScene());
    const folder = folderWith({ 'out.tmj': map, ...Object.fromEntries(images) });
    const tmx = convertMap('tmx', join(folder, 'out.tmj'), join(folder, 'saved.tmx'));
    const saved = JSON.parse(readFileSync(convertMap('json', tmx, join(folder, 'saved.json'))));
    const spelled = (object) =>
      JSON.parse(JSON.stringify(valuesOf(object)).replace(/color #ff(\w{6})/gi, 'color #$1'));
    assert.deepEqual(saved.layers.flatMap((it) => it.objects).map(spelled), objects.map(spelled));
  });

  it('has painted tiles as cells, with their terrain, classes and solid boxes', async () => {
    const { editor, tileset, layer, paint } = paintedScene();
    tiles.addTerrain(editor, tileset, { name: 'Rock', marks: [['1,1', [1, 0, 1, 0, 0, 0, 0, 0]]] });
    paint(0, 1, '1,1');
    paint(1, 1, '2,0', tiles.FLIP_X);
    editor.rename({ template: layer.get(1, 1).template }, 'Spikes');
    tiles.setSolid(layer, true);
    const { map, images, notes } = await exported(editor);
    const [cells, boxes] = map.layers;
    assert.deepEqual(cells.data, [0, 0, 6, maps.flipped(3, 4)]);
    assert.deepEqual(
      boxes.objects.map(({ type, x, y, width }) => [type, x, y, width]),
      [['Solid tiles', 0, 16, 32]],
    );
    assert.deepEqual(map.tilesets[0].tiles, [{ id: 2, type: 'Spikes' }]);
    assert.deepEqual(map.tilesets[0].wangsets[0].wangtiles, [
      { tileid: 5, wangid: [1, 0, 1, 0, 0, 0, 0, 0] },
    ]);
    assert.deepEqual([...images], [['out-images/ground.png', PICTURES['ground.png']]]);
    assert.deepEqual(notes, {});
  });

  it('has a tile with fields of its own as an object, so that they are not lost', async () => {
    const { editor, layer, paint } = paintedScene();
    paint(0, 0, '0,0');
    paint(1, 0, '0,0');
    editor.addComponent({ scene: layer.scene, actor: layer.get(1, 0).actor }, 'Guard');
    const { map, objects, notes } = await exported(editor);
    assert.deepEqual(map.layers[0].data, [1, 0]);
    assert.deepEqual(
      [objects[0].gid, objects[0].x, valuesOf(objects[0])['Guard.health']],
      [1, 16, 'int 3'],
    );
    assert.deepEqual(notes.cell, ['Ground 0,0']);
  });

  it('is infinite when two tiles are very far apart', async () => {
    const { editor, paint } = paintedScene();
    paint(-1, -1, '0,0');
    paint(1e6, 1e6, '0,0');
    const { map, notes } = await exported(editor);
    assert.deepEqual(
      map.layers[0].chunks.map(({ x, data }) => [x, data.indexOf(1)]),
      [
        [-16, 255],
        [1e6, 0],
      ],
    );
    assert.deepEqual([map.infinite, notes], [true, { infinite: [] }]);
  });

  it('names what Tiled cannot hold', async () => {
    const editor = editorWith();
    const actors = {
      Lost: { Sprite: { src: '../secret.png' } },
      Glow: { Sprite: { src: 'hero.png', blending: 'addition' }, Shape: {} },
      Ring: { Shape: { type: 'circle' } },
      Pill: { Collider: { type: 'capsule' }, AudioSource: { src: 'hum.ogg' } },
      Sea: { Sprite: { src: 'hero.png', fit: 'repeat', width: 5000, height: 5000 } },
    };
    const records = Object.entries(actors).map(([name, components]) => ({ name, components }));
    editor.addRecords(editor.project.sceneIds[0], records);
    assert.deepEqual((await exported(editor)).notes, {
      image: ['../secret.png'],
      shifted: [],
      large: ['Sea'],
      blending: ['Glow'],
      shape: ['Ring'],
      capsule: ['Pill'],
      views: ['Glow'],
      file: ['hum.ogg'],
    });
  });

  it('says that an isometric map has become objects', async () => {
    const map = maps.mapOf([maps.tileLayer(1, 'Ground', [[1, 2]])], { orientation: 'isometric' });
    const { editor, sceneId } = await imported(map);
    await writeAssets(editor, assets);
    const { objects, notes } = await exported(editor, sceneId);
    assert.deepEqual([objects.map(({ gid }) => gid), notes], [[1, 2], { orientation: [] }]);
  });

  it('gives back an image layer that repeats', async () => {
    const sky = maps.imageLayer(1, 'Sky', 'ground.png', { repeatx: true, offsetx: 5, offsety: 9 });
    const { editor, sceneId } = await imported(maps.mapOf([sky]));
    await writeAssets(editor, assets);
    const [{ type, image, repeatx, repeaty, offsetx, offsety }] = (await exported(editor, sceneId))
      .map.layers;
    assert.deepEqual(
      [type, image, repeatx, repeaty, offsetx, offsety],
      ['imagelayer', 'out-images/ground.png', true, false, 5, 9],
    );
  });

  it('keeps an image repeating where one copy covers the map', async () => {
    const sky = maps.imageLayer(1, 'Sky', 'ground.png', { repeatx: true });
    const { editor, sceneId } = await imported(maps.mapOf([sky], { width: 4 }));
    await writeAssets(editor, assets);
    const [{ repeatx, repeaty }] = (await exported(editor, sceneId)).map.layers;
    assert.deepEqual([repeatx, repeaty], [true, false]);
  });

  it('gives back the ids, groups, properties, animations and shapes of an imported map', async () => {
    const polygon = [
      { x: 0, y: 0 },
      { x: 16, y: 16 },
      { x: 0, y: 16 },
    ];
    const animation = [
      { tileid: 2, duration: 300 },
      { tileid: 5, duration: 100 },
    ];
    const tile = {
      id: 2,
      type: 'Slope',
      animation,
      objectgroup: maps.objectLayer(1, '', [{ id: 1, polygon }]),
    };
    const things = [
      {
        id: 7,
        name: 'Lever',
        type: 'Switch',
        point: true,
        properties: [property('opens', 'object', 40)],
      },
      { id: 40, name: '', x: 5, y: 6, polygon, properties: [property('keys', 'int', 2)] },
    ];
    const layers = [
      maps.tileLayer(1, 'Ground', [[3]], { parallaxx: 0.5 }),
      maps.objectLayer(2, 'Things', things),
    ];
    const { editor, sceneId } = await imported(
      maps.mapOf([maps.group(3, 'Near', layers)], {
        tilesets: [maps.sheet({ tiles: [tile] })],
        properties: [property('music', 'string', 'calm')],
      }),
    );
    await writeAssets(editor, assets);
    const { map, objects, notes } = await exported(editor, sceneId);
    const [{ name, layers: inside }] = map.layers;
    assert.deepEqual(
      [name, ...inside.map((it) => it.name), inside[0].parallaxx],
      ['Near', 'Ground', 'Things', 0.5],
    );
    assert.deepEqual([map.width, valuesOf(map)], [8, { music: 'string calm' }]);
    assert.deepEqual(
      objects.map((it) => [it.id, it.name, it.type, it.polygon, valuesOf(it)]),
      [
        [7, 'Lever', 'Switch', undefined, { opens: 'object 40' }],
        [40, '', '', polygon, { keys: 'int 2' }],
      ],
    );
    const [slope] = map.tilesets[0].tiles;
    const [{ x, y, polygon: points }] = slope.objectgroup.objects;
    assert.deepEqual([slope.type, slope.animation], ['Slope', animation]);
    assert.deepEqual(
      points.map((it) => ({ x: it.x + x, y: it.y + y })),
      polygon,
    );
    assert.deepEqual(notes, {});
  });
});

describe('exporting a large scene', () => {
  function crowd(count) {
    const actors = Array.from({ length: count }, (_, id) => ({ id: `a${id}` }));
    return editorWith([], parseProject(JSON.stringify({ scenes: [{ id: 'crowd', actors }] })));
  }

  it('hears Cancel before it has planned the map', async () => {
    const cancel = new AbortController();
    const shares = [];
    setTimeout(() => cancel.abort());
    const options = { sceneId: 'crowd', name: 'out', codec: folderCodec(assets) };
    const onProgress = (done) => shares.push(done);
    await assert.rejects(exportMap(crowd(100), { ...options, signal: cancel.signal, onProgress }), {
      name: 'AbortError',
    });
    assert.deepEqual(shares, [1 / 300]);
  });

  it('refuses more than 200,000 objects', async () => {
    await assert.rejects(exported(crowd(200_001)), /200,001 objects.*at most 200,000/);
  });
});

describe('an exported map that is imported again', () => {
  async function back(from, editor, change = () => {}) {
    const { map, images, object } = await exported(from);
    change(object);
    return imported(map, { editor, files: Object.fromEntries(images) });
  }

  it('has its defined components again, with their references', async () => {
    const editor = guardedScene();
    const { built, record, data, notes } = await back(editor, editor);
    const gate = record('Gate').id;
    assert.deepEqual(built('Boris', 'Guard'), {
      ...{ health: 9, speed: 2, cloak: '#ff000080', post: { x: 33, y: 2 } },
      ...{ watches: gate, friends: [gate], drops: 'key' },
    });
    assert.deepEqual([data('Gate', 'properties'), notes], [undefined, []]);
  });

  it('keeps as properties an undefined component, and a class that is no template here', async () => {
    const plain = await back(guardedScene(), editorWith());
    assert.equal(plain.built('Boris', 'Guard'), undefined);
    assert.equal(plain.data('Boris', ['properties', 'Guard.health', 'value']), 9);
    const { built, data, notes } = await back(guardedScene(), editorWith([Guard]));
    assert.deepEqual(
      [built('Boris', 'Guard').drops, data('Boris', ['properties', 'Guard.drops', 'value']), notes],
      ['', 'Key', ['field']],
    );
  });

  it('takes a collider’s shape from the object, and the rest from its properties', async () => {
    const editor = editorWith();
    const line = { type: 'segment', point1X: 0, point1Y: 0, point2X: 8, point2Y: 8 };
    editor.addRecords(editor.project.sceneIds[0], [
      { name: 'Wall', components: { Collider: { sizeX: 20, sizeY: 8, layer: 'walls' } } },
      { name: 'Ramp', components: { Collider: { ...line, layer: 'ramps' } } },
    ]);
    const { built } = await back(editor, editorWith(), (object) => (object('Wall').width = 50));
    const { sizeX, layer } = built('Wall', 'Collider');
    assert.deepEqual([sizeX, layer], [50, 'walls']);
    assert.deepEqual(
      [built('Ramp', 'Collider'), built('Collider 1', 'Collider').layer],
      [undefined, 'ramps'],
    );
  });

  it('does not scale or turn a collider with its stretched and flipped Sprite', async () => {
    const editor = editorWith();
    const components = {
      Transform: { scaleX: 2 },
      Sprite: { src: 'hero.png', width: 8, height: 64, flipX: true },
      Collider: { type: 'circle', radius: 3, offsetX: 5 },
      RigidBody: { type: 'dynamic', mass: 7 },
    };
    editor.addRecords(editor.project.sceneIds[0], [{ name: 'Hero', components }]);
    const { built, notes } = await back(editor, editorWith());
    const { type, radius, offsetX } = built('Hero', 'Collider');
    assert.deepEqual([type, radius, offsetX, built('Hero', 'RigidBody').mass], ['circle', 3, 5, 7]);
    const { scaleX, scaleY, width, height, flipX } = {
      ...built('Hero', 'Transform'),
      ...built('Hero', 'Sprite'),
    };
    assert.deepEqual([scaleX, scaleY, width, height, flipX, notes], [2, 1, 8, 64, true, []]);
  });
});

describe('scene-elements export', () => {
  const project = serializeProject(guardedScene().project);
  const game = (more) =>
    folderWith({ 'data.json': project, 'assets/hero.png': PICTURES['hero.png'], ...more });
  const run = (folder, ...more) => cli(folder, 'export', 'data.json', 'out/map.tmj', ...more);
  const read = (folder, path) => readFileSync(join(folder, path));

  it('writes the map with its images, and replaces its own earlier files', () => {
    const folder = game();
    assert.match(run(folder).stdout, /note: .*moved 32 pixels right.*with 1 image in map-images/s);
    writeFiles(folder, {
      'assets/hero.png': picture(32, 16, 2),
      'data.json': project.replace('Boris', 'Vera'),
    });
    assert.equal(run(folder).status, 0);
    assert.deepEqual(read(folder, 'out/map-images/hero.png'), picture(32, 16, 2));
    assert.match(String(read(folder, 'out/map.tmj')), /Vera/);
  });

  it('writes nothing while a file of another is in the way, unless forced', () => {
    const folder = game({ 'out/map-images/hero.png': 'mine' });
    const { status, stderr } = run(folder);
    assert.deepEqual([status, readdirSync(join(folder, 'out'))], [2, ['map-images']]);
    assert.match(stderr, /hero\.png: This file is not from an earlier export/);
    assert.equal(run(folder, '--force').status, 0);
    assert.deepEqual(read(folder, 'out/map-images/hero.png'), PICTURES['hero.png']);
  });

  it('keeps a map that was edited after its export', () => {
    const folder = game();
    run(folder);
    writeFiles(folder, { 'out/map.tmj': 'edited' });
    assert.deepEqual([run(folder).status, String(read(folder, 'out/map.tmj'))], [2, 'edited']);
  });

  it('never writes over the project or through a link, even when forced', () => {
    const folder = game();
    assert.match(
      cli(folder, 'export', 'data.json', './data.json', '--force').stderr,
      /is the project/,
    );
    mkdirSync(join(folder, 'out'));
    symlinkSync(join(folder, 'assets'), join(folder, 'out/map-images'));
    assert.match(run(folder, '--force').stderr, /a link/);
    assert.deepEqual(
      [readdirSync(join(folder, 'assets')), String(read(folder, 'data.json'))],
      [['hero.png'], project],
    );
  });
});
