import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import * as core from 'scene-elements/core';
import { mapScenes } from 'scene-elements/tiled/core';
import { tilesetsOf } from 'scene-elements/tiles/core';
import { editorWith, imported } from '../support/importing.js';
import * as maps from '../support/small-maps.js';

const { diffProjects, parseProject, resolveScene, serializeProject, sortingLayers } = core;
const { flipped, group, imageLayer, mapOf, objectLayer, picture, property, sheet, tileLayer } =
  maps;

const chest = { id: 1, name: 'chest', gid: 1, x: 0, y: 16, width: 16, height: 16 };
const level = (row, objects = [chest], more = {}) =>
  mapOf([tileLayer(1, 'Ground', [row]), objectLayer(2, 'Things', objects)], more);

describe('importing a map again', () => {
  it('changes nothing when the map has not changed', async () => {
    const { editor, again } = await imported(level([1, 2]));
    const { revision } = editor;
    await again(level([1, 2]));
    assert.equal(editor.revision, revision);
  });

  it('is one undo step', async () => {
    const { editor, again } = await imported(level([1, 2]));
    const before = serializeProject(editor.project);
    await again(level([3, 0], []));
    editor.undo();
    assert.equal(serializeProject(editor.project), before);
  });

  it('takes the cells that the map changed, and keeps those painted and erased here', async () => {
    const { editor, layer, row, again } = await imported(level([1, 1, 1, 1, 1, 0, 0]));
    const tile = { tileset: tilesetsOf(editor.project)[0].id, tile: '3,3' };
    const untouched = layer('Ground').get(0, 0).actor;
    layer('Ground').set([
      { x: 3, y: 0 },
      { x: 4, y: 0, tile },
      { x: 5, y: 0, tile },
    ]);
    const { notes } = await again(level([1, 2, 0, 1, 3, 0, 4]));
    assert.equal(row('Ground', 7), '0,0 1,0   3,3 3,3 3,0');
    assert.equal(layer('Ground').get(0, 0).actor, untouched);
    assert.deepEqual(notes, ['cellConflicts']);
  });

  it('moves an object and keeps its added component, child, name and fields', async () => {
    const { editor, sceneId, target, record, built, place, again } = await imported(level([1]));
    editor.addComponent(target('chest'), 'AudioSource');
    editor.setField(target('chest'), 'Sprite', 'color', '#f00');
    editor.createActor({ sceneId, name: 'glow', parentId: record('chest').id, x: 8, y: 8 });
    editor.createActor({ sceneId, name: 'hero' });
    editor.rename(target('chest'), 'loot');
    const { notes } = await again(level([1], [{ ...chest, gid: 2, x: 32 }]));
    assert.deepEqual([place('loot'), place('glow'), notes], [[40, 8], [40, 8], []]);
    assert.equal(built('loot', 'Sprite').color, '#f00');
    assert.match(built('loot', 'Sprite').src, /1-0.png$/);
    assert.ok(built('loot', 'AudioSource') && record('hero'));
  });

  it('keeps and reports a field that both sides changed', async () => {
    const { editor, target, place, again } = await imported(level([1]));
    editor.setField(target('chest'), 'Transform', 'offsetX', 100);
    const { notes } = await again(level([1], [{ ...chest, x: 32, y: 48 }]));
    assert.deepEqual([place('chest'), notes], [[100, 40], ['conflict']]);
  });

  it('removes what left the map unless it was added to, and brings back nothing deleted here', async () => {
    const [gone, added, deleted] = ['gone', 'added', 'deleted'].map((name, i) => ({
      id: i + 1,
      name,
    }));
    const { editor, target, record, again } = await imported(level([1], [gone, added, deleted]));
    editor.addComponent(target('added'), 'AudioSource');
    editor.delete(target('deleted'));
    const { notes } = await again(level([1], [deleted]));
    assert.deepEqual(['gone', 'added', 'deleted'].filter(record), ['added']);
    assert.deepEqual(notes, ['deleted', 'kept']);
  });

  it('keeps only the tiles painted here of a layer that left the map', async () => {
    const { layer, row, again } = await imported(level([1, 2]));
    layer('Ground').set([{ x: 2, y: 0, tile: layer('Ground').get(0, 0) }]);
    await again(mapOf([]));
    assert.equal(row('Ground', 3), '  0,0');
  });

  it("keeps what a tile's template was given, and an order of layers set here", async () => {
    const { editor, layer, again } = await imported(level([1]));
    const template = layer('Ground').get(0, 0).template;
    editor.addComponent({ template }, 'AudioSource');
    editor.setSortingLayers(sortingLayers(editor.project).toReversed());
    const objectgroup = objectLayer(1, '', [{ width: 8, height: 8 }]);
    await again(level([1], [chest], { tilesets: [sheet({ tiles: [{ id: 0, objectgroup }] })] }));
    const names = editor.componentStates({ template }).map(({ name }) => name);
    assert.deepEqual(names.sort(), ['AudioSource', 'Collider', 'RigidBody', 'Sprite', 'Transform']);
    assert.deepEqual(
      sortingLayers(editor.project).map(({ name }) => name),
      ['default', 'Things', 'Ground'],
    );
  });

  it('moves properties into a component that has been defined since', async () => {
    const map = level(
      [1],
      [{ id: 1, name: 'door', type: 'Door', properties: [property('speed', 'int', 3)] }],
    );
    const { editor, built, data, again } = await imported(map);
    editor.use({ components: [core.defineComponent('Door', { speed: core.field.number() })] });
    await again(map);
    assert.deepEqual(
      [built('door', 'Door'), data('door', 'properties')],
      [{ speed: 3 }, undefined],
    );
  });

  it('stores a picture again only when the map has another', async () => {
    const { editor, again } = await imported(level([1]));
    const [{ image }] = tilesetsOf(editor.project);
    const stored = async () => Buffer.from(await (await editor.assets.read(image)).arrayBuffer());
    await editor.assets.write(image, new Blob([picture(64, 64, 1)]));
    await again(level([1]));
    assert.deepEqual(await stored(), picture(64, 64, 1));
    await again(level([1]), { 'ground.png': picture(64, 64, 2) });
    assert.deepEqual(await stored(), picture(64, 64, 2));
  });

  it("leaves another map's scene alone when a tileset that each embeds changes", async () => {
    const { editor, layer, again } = await imported(level([1]));
    const other = await imported(level([1]), { editor, name: 'other.tmj' });
    const shared = layer('Ground').get(0, 0).tileset;
    await again(level([1]), { 'ground.png': picture(64, 64, 2) });
    assert.equal(other.layer('Ground').get(0, 0).tileset, shared);
    assert.notEqual(layer('Ground').get(0, 0).tileset, shared);
  });

  it("does not take a copy of the scene for the map's", async () => {
    const { editor, sceneId } = await imported(level([1]));
    const scene = editor.duplicateScene(sceneId);
    assert.deepEqual(
      mapScenes(editor.project).map((it) => it.sceneId),
      [sceneId],
    );
    await assert.rejects(imported(level([1]), { editor, scene }), /was not made from a Tiled map/);
  });

  it('lists as changes only what the map changed', async () => {
    const { editor, again } = await imported(level([1, 2], [chest]));
    const before = serializeProject(editor.project);
    const repainted = { 'ground.png': picture(64, 64, 1) };
    await again(level([1, 0], [{ ...chest, x: chest.x + 5 }]), repainted);
    const lines = diffProjects(before, editor.project).map(({ text }) => text.replace(/.* > /, ''));
    assert.deepEqual(lines.sort(), ['chest: Transform.offsetX 8 → 13', 'ground 1,0: removed']);
  });

  it('updates a project that format 1 stored', async () => {
    const project = parseProject(readFileSync('test/fixtures/tiled-import-1.json', 'utf8'));
    const editor = editorWith([], project);
    const [{ sceneId: scene }] = mapScenes(project);
    // It was level([1, 2, 0, 3]). Then its first cell was erased, and the chest was moved down.
    const { row, place, notes } = await imported(level([1, 4, 0, 0], [{ ...chest, x: 32 }]), {
      editor,
      scene,
    });
    assert.deepEqual([row('Ground', 4), place('chest'), notes], [' 3,0  ', [40, 50], []]);
    assert.equal(tilesetsOf(editor.project).length, 1);
  });

  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
  const gid = fc.tuple(fc.integer({ min: 1, max: 3 }), fc.nat(7)).map((it) => flipped(...it));
  const corners = fc.array(fc.record({ x: fc.nat(9), y: fc.nat(9) }), {
    minLength: 2,
    maxLength: 4,
  });
  const form = fc.oneof(
    fc.record({ gid }),
    fc.record({ polygon: corners }),
    fc.constantFrom({}, { ellipse: true }, { point: true }, { text: { text: 'Hi' } }),
  );
  const object = fc
    .tuple(
      form,
      fc.record({
        id: fc.integer({ min: 1, max: 4 }),
        name: fc.constantFrom('', 'a', 'b'),
        type: fc.constantFrom('', 'Coin', 'Camera'),
        ...{ x: fc.nat(20), y: fc.nat(20), width: fc.constantFrom(8, 16), height: fc.constant(16) },
        visible: fc.boolean(),
        properties: maybe(fc.nat(2).map((value) => [property('zoom', 'int', value + 1)])),
      }),
    )
    .map((parts) => Object.assign({}, ...parts));
  const objects = fc.uniqueArray(object, { selector: ({ id }) => id, maxLength: 4 });
  const look = fc.record({
    opacity: fc.constantFrom(1, 0.5),
    visible: fc.boolean(),
    offsetx: fc.nat(3),
    tintcolor: maybe(fc.constant('#ff0000')),
  });
  const described = fc.record({
    id: fc.constant(0),
    objectgroup: maybe(
      objects.map((it) =>
        objectLayer(
          1,
          '',
          it.map((each) => ({ ...each, gid: undefined })),
        ),
      ),
    ),
    animation: maybe(fc.constant([{ tileid: 1, duration: 100 }])),
  });
  const randomMap = fc
    .tuple(
      fc.array(fc.oneof(fc.constant(0), gid), { minLength: 4, maxLength: 4 }),
      ...[objects, look, look, described, fc.nat(3), fc.boolean()],
      fc.constantFrom('orthogonal', 'orthogonal', 'isometric'),
      fc.constantFrom(16, 16, 20),
    )
    .map(([row, things, inner, outer, tile, inGroup, isKeyed, orientation, tileheight]) => {
      const layers = [
        imageLayer(4, 'Sky', 'ground.png', {
          ...inner,
          transparentcolor: isKeyed ? '#ff00ff' : undefined,
        }),
        tileLayer(1, 'Ground', [row.slice(0, 2), row.slice(2)], inner),
        objectLayer(2, 'Things', things, inner),
      ];
      const grouped = inGroup ? [group(3, 'Group', layers.slice(0, inGroup), outer)] : [];
      return mapOf([...grouped, ...layers.slice(inGroup)], {
        orientation,
        tilesets: [sheet({ tileheight, tiles: [tile] })],
      });
    });

  const branchOf = (actor) => [actor, ...actor.children.flatMap(branchOf)];

  /** What dacha would build, apart from ids and the folders of files. */
  const builtScene = ({ editor, sceneId }) =>
    resolveScene(editor.project, sceneId)
      .flatMap(branchOf)
      .map(({ name, worldMatrix, components }) => {
        const fields = Object.entries(components).flatMap(([component, config]) =>
          Object.entries(config).map(
            ([key, value]) => `${component}.${key}=${JSON.stringify(value)}`,
          ),
        );
        const place = worldMatrix.map((it) => (it + 1e-7).toFixed(3));
        return `${name} ${place} ${fields.sort().join(' ')}`.replace(/src="[^"]*\//, 'src="');
      })
      .sort();

  it('gives the scene that a first import would, when nothing was edited here', async () => {
    const law = fc.asyncProperty(randomMap, randomMap, async (first, second) => {
      const updated = await (await imported(first)).again(second);
      const fresh = await imported(second);
      assert.deepEqual(builtScene(updated), builtScene(fresh));
      assert.deepEqual(updated.notes, fresh.notes);
    });
    await fc.assert(law, { seed: 21, numRuns: 100 });
  });
});
