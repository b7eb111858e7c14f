import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import {
  parseProject,
  Problems,
  serializeProject,
  sortingLayers,
} from '../../../src/core/index.js';
import {
  addLayer,
  cellsOfArea,
  combineFlips,
  cutTile,
  drawingOrder,
  FLIP_X,
  layersOf,
  renameLayer,
  reorderLayer,
  setPassable,
  setSolid,
  solidAreas,
  TileLayer,
  tileSource,
  tilesetOf,
  tilesetsOf,
  tileTemplateId,
  TURN,
  updateTileset,
  usedTiles,
} from '../../../src/extensions/tiles/model/index.js';
import { applyMatrix } from '../../../src/core/resolve/matrix.js';
import { colliderOutline } from '../../../src/render/paint/collider.js';
import { contents, drawn, editorWithTiles, level } from './rig.js';

const fill = (layer: TileLayer, cells, tile?) =>
  layer.set(cells.map((cell) => ({ ...cell, tile })));
const targetAt = (layer: TileLayer, x, y) => ({
  scene: layer.scene,
  actor: layer.get(x, y)!.actor,
});
const built = ({ editor }: TileLayer, target, name) =>
  editor.componentStates(target).find((state) => state.name === name)!.config;

/** The layer's box actors, as `left top width height` in cells. */
function boxes(layer: TileLayer) {
  const stage = layer.editor.resolver(layer.scene);
  return stage
    .children(layer.id)
    .filter(({ templateId }) => templateId === 'solid-tiles')
    .map((node) => {
      const { sizeX, sizeY } = stage.component(node, 'Collider') as any;
      const { offsetX, offsetY } = stage.component(node, 'Transform') as any;
      return [offsetX - sizeX / 2, offsetY - sizeY / 2, sizeX, sizeY].map((n) => n / 16).join(' ');
    })
    .sort();
}

function reopened({ editor, scene, id }: TileLayer) {
  return new TileLayer(editorWithTiles(parseProject(serializeProject(editor.project))), scene, id);
}

describe('a tileset', () => {
  it('makes a template only for a tile that is used', () => {
    const { editor, layer, tile } = level();
    expect(editor.project.templates.size).to.equal(0);
    fill(layer, drawn('###'), tile('2,1'));
    expect(usedTiles(editor.project).map(({ source }) => source.path)).to.eql([
      'tiles/ground/2-1.png',
    ]);
    expect(editor.project.templates.size).to.equal(1);
  });

  it('cuts by margin and spacing, joins frames, and clears the colour key', () => {
    const tiles = { '0,0': { frames: ['1,0', '0,0'] } };
    const slicing = { tileWidth: 1, tileHeight: 1, margin: 1, spacing: 1 };
    const { editor, tileset } = level({ ...slicing, tiles, colorKey: '#060000' });
    const data = new Uint8Array(Array.from({ length: 10 }, (_, i) => [i, 0, 0, 255]).flat());
    const source = tileSource(tilesetOf(editor.project, tileset)!, '0,0')!;
    const strip = cutTile(source, () => ({ width: 5, height: 2, data }));
    expect([strip.width, ...strip.data]).to.eql([2, 8, 0, 0, 255, 0, 0, 0, 0]);
  });

  it('stands a collection’s picture on its cell, turned or not', () => {
    const tiles = { tree: { image: 'tree.png', width: 32, height: 64 } };
    const { editor, layer, tile } = level({ image: undefined, tiles, offsetX: -3, offsetY: 2 });
    layer.set([
      { x: 0, y: 0, tile: tile('tree') },
      { x: -1, y: 1, tile: tile('tree', TURN) },
    ]);
    expect(built(layer, targetAt(layer, 0, 0), 'Sprite').src).to.equal('tree.png');
    expect(editor.worldMatrix(targetAt(layer, 0, 0)).slice(4)).to.eql([13, -14]);
    expect(editor.worldMatrix(targetAt(layer, -1, 1)).slice(4)).to.eql([13, 18]);
    expect(contents(reopened(layer))).to.eql(['-1 1 tree 5', '0 0 tree 0']);
  });

  it('refuses a new size for painted tiles, and bad numbers', () => {
    const { editor, layer, tile, tileset } = level();
    fill(layer, drawn('#'), tile());
    expect(() => updateTileset(editor, tileset, { tileWidth: 8 })).to.throw('have been painted');
    expect(() => updateTileset(editor, tileset, { margin: -1 })).to.throw('margin must be');
    expect(() => fill(layer, [{ x: 0.5, y: 0 }], tile())).to.throw('whole column');
    expect(() => fill(layer, drawn('#'), tile('what'))).to.throw('has no tile');
  });
});

describe('a tile layer', () => {
  it('holds one tile in a cell, and leaves one that is right already', () => {
    const { editor, layer, tile } = level();
    fill(layer, drawn('##'), tile());
    const { revision } = editor;
    fill(layer, drawn('##'), tile());
    expect(editor.revision).to.equal(revision);
    fill(layer, [...drawn('#'), ...drawn('#')], tile('1,0'));
    expect(contents(layer)).to.eql(['0 0 1,0 0', '1 0 0,0 0']);
    expect(editor.project.actorCount).to.equal(3);
  });

  it('lays a tile in all eight ways, as Tiled’s flags do', () => {
    const { editor, layer, tile } = level();
    for (let flip = 0; flip < 8; flip++) {
      fill(layer, drawn('#'), tile('0,0', flip));
      const [a, b, c, d] = editor.worldMatrix(targetAt(layer, 0, 0));
      const [x, y] = flip & 1 ? [2, 1] : [1, 2];
      expect(a + 2 * c).to.be.closeTo(flip & 4 ? -x : x, 1e-9);
      expect(b + 2 * d).to.be.closeTo(flip & 2 ? -y : y, 1e-9);
      expect(layer.get(0, 0)!.flip).to.equal(flip);
    }
    expect([TURN, TURN, TURN, TURN, FLIP_X, FLIP_X].reduce(combineFlips)).to.equal(0);
  });

  it('mirrors a slope’s collider with its tile, which dacha’s physics would not', () => {
    const { editor, layer, tile } = level();
    layer.set([0, 1, 2, 3].map((x) => ({ x, y: 0, tile: tile('0,0', x) })));
    const slope = {
      type: 'segment',
      point1X: -8,
      point1Y: 8,
      point2X: 8,
      point2Y: -2,
      offsetX: 0,
      offsetY: 1,
    };
    editor.setConfig({ template: tileTemplateId(tile()) }, 'Collider', slope);
    layer.set([4, 5, 6, 7].map((x) => ({ x, y: 0, tile: tile('0,0', x) })));
    for (let x = 0; x < 8; x++) {
      const matrix = editor.worldMatrix(targetAt(layer, x, 0));
      const { frame, ends } = colliderOutline(
        built(layer, targetAt(layer, x, 0), 'Collider'),
        matrix,
      );
      const [felt, seen] = [applyMatrix(frame, ends![1]), applyMatrix(matrix, { x: 8, y: -1 })];
      expect(Math.hypot(felt.x - seen.x, felt.y - seen.y), `flip ${x}`).to.be.below(1e-6);
    }
  });

  it('draws its tiles in its own sorting layer, through renames and moves', () => {
    const { editor, sceneId, layer, tile } = level();
    const front = addLayer(editor, { sceneId, cellWidth: 16, cellHeight: 16 });
    fill(layer, drawn('##'), tile());
    fill(front, drawn('#'), tile());
    renameLayer(front, 'Front');
    editor.moveActor(targetAt(layer, 1, 0), front.id);
    const drawnIn = (each, x) => built(each, targetAt(each, x, 0), 'Sprite').sortingLayer;
    expect([drawnIn(layer, 0), drawnIn(front, 0), drawnIn(front, 1)]).to.eql([
      'Tiles',
      'Front',
      'Front',
    ]);
    reorderLayer(front, 1);
    expect(sortingLayers(editor.project).map(({ name }) => name)).to.eql([
      'Tiles',
      'default',
      'Front',
    ]);
  });

  it('reorders a duplicate, which shares its sorting layer', () => {
    const { editor, sceneId, layer } = level();
    editor.duplicate(layer.target);
    reorderLayer(layer, 1);
    const names = drawingOrder(editor, sceneId).map((each: any) => each.name ?? each);
    expect(names).to.eql(['Tiles 2', 'Tiles', 'default']);
  });

  it('moves tiles over others and onto a new grid, with their ids', () => {
    const { editor, layer, tile } = level();
    layer.set([0, 1, 2].map((x) => ({ x, y: 0, tile: tile(`${x},0`) })));
    const first = targetAt(layer, 0, 0);
    layer.move(drawn('##'), { x: 1, y: 0 });
    layer.update({ cellWidth: 32 });
    expect(contents(layer)).to.eql(['1 0 0,0 0', '2 0 1,0 0']);
    expect(editor.worldMatrix(first)[4]).to.equal(40);
  });

  it('can be pasted into a project that lacks its tileset', () => {
    const { editor, layer, tile } = level({ tileHeight: 48 });
    fill(layer, drawn('#', '##'), tile('0,0', 3));
    setSolid(layer, true);
    const other = editorWithTiles();
    const [scene] = other.project.sceneIds;
    other.paste(editor.copy([layer.target]), { scene });
    const [pasted] = layersOf(other, scene);
    expect([contents(pasted), boxes(pasted)]).to.eql([contents(layer), boxes(layer)]);
  });

  it('reads its stored format, and damaged data as no layer', async () => {
    const text = await (await fetch('/test/fixtures/tiles-1.json')).text();
    const editor = editorWithTiles(parseProject(text));
    const [layer] = layersOf(editor, 'cave');
    expect(contents(layer)).to.eql(['0 0 1,0 0', '1 0 1,0 4', '2 0 torch 0']);
    expect(solidAreas(layer)).to.eql([{ x: 0, y: 0, width: 2, height: 1 }]);
    expect(layer.settings.sprite).to.eql({ opacity: 0.5 });
    const [tileset] = tilesetsOf(editor.project);
    expect(tileSource(tileset, '1,0')!.frames).to.eql([{ image: 'rock.png', x: 19, y: 1 }]);
    expect(tileset.terrains.get('wall')!.marks.get('1,0')).to.eql([0, 0, 1, 1, 1, 1, 1, 0]);
    editor.setData(layer.target, ['tileLayer', 'cellWidth'], 'wide');
    editor.setData('project', 'tilesets', {
      a: 3,
      b: { tiles: [], terrains: { c: { marks: 1 } } },
    });
    expect([layersOf(editor, 'cave').length, tilesetsOf(editor.project).length]).to.eql([0, 1]);
  });
});

describe('a solid layer', () => {
  it('has no joint along a floor, and follows any edit in the same step', () => {
    const { editor, layer, tile } = level();
    setSolid(layer, true);
    fill(layer, drawn('#', '#', '####', '####'), tile());
    expect(boxes(layer)).to.eql(['0 0 1 2', '0 2 4 2']);
    editor.delete(targetAt(layer, 0, 0));
    expect(boxes(layer)).to.eql(['0 1 1 1', '0 2 4 2']);
    editor.undo();
    expect(boxes(layer)).to.eql(['0 0 1 2', '0 2 4 2']);
    setSolid(layer, false);
    expect(boxes(layer)).to.eql([]);
  });

  it('leaves out passable tiles and slopes, and stands in for a tile’s own box', () => {
    const { editor, layer, tile } = level();
    layer.set([0, 1, 2].map((x) => ({ x, y: 0, tile: tile(`${x},0`) })));
    setSolid(layer, true);
    setPassable(editor, tile('0,0'), true);
    const template = { template: tileTemplateId(tile('2,0')) };
    editor.addComponent(template, 'Collider');
    expect(boxes(layer)).to.eql(['1 0 1 1']);
    editor.addComponent(template, 'RigidBody');
    for (const side of ['sizeX', 'sizeY']) editor.setField(template, 'Collider', side, 16);
    const isOff = () => built(layer, targetAt(layer, 2, 0), 'Collider').disabled;
    expect([boxes(layer), isOff()]).to.eql([['1 0 2 1'], true]);
    setSolid(layer, false);
    expect([isOff(), editor.overrides(targetAt(layer, 2, 0)).length]).to.eql([false, 0]);
  });

  it('comes to the same for two writers, with one tile in a cell that both painted', () => {
    const { editor, layer, tile } = level();
    setSolid(layer, true);
    const theirs = new TileLayer(editorWithTiles(editor.project), layer.scene, layer.id);
    const sent = [layer, theirs].map((each, i) => {
      let change;
      const stop = each.editor.subscribe(
        (event) => event.type === 'change' && (change = event.change),
      );
      fill(each, drawn(i ? ' ##' : '##'), tile());
      stop();
      return change;
    });
    editor.applyChange(sent[1]);
    theirs.editor.applyChange(sent[0]);
    expect([boxes(layer), boxes(theirs)]).to.eql([['0 0 3 1'], ['0 0 3 1']]);
    expect(layer.get(1, 0)).to.eql(theirs.get(1, 0));
    expect([layer.index.buried, theirs.index.buried]).to.eql([0, 0]);
  });

  it('lists a cell that two merged versions have both painted', async () => {
    const { editor, layer, tile } = level();
    setSolid(layer, true);
    editor.markSaved();
    const theirs = new TileLayer(editorWithTiles(editor.project), layer.scene, layer.id);
    fill(layer, drawn('##'), tile());
    fill(theirs, drawn(' ##'), tile());
    editor.merge(theirs.editor.project);

    const problems = editor.service(Problems);
    const listed = async () => (await problems.settled()).filter(({ kind }) => kind === 'tiles');
    const [stacked] = await listed();
    expect(stacked.text).to.contain('more than one tile');
    problems.fix(stacked, stacked.fixes[0]);
    expect([await listed(), editor.project.actorCount]).to.eql([[], 5]);
  });

  it('is the same after random edits as when it is read afresh', () => {
    const near = fc.integer({ min: -2, max: 3 });
    const step = fc.record({ kind: fc.nat(8), x: near, y: near, n: fc.nat(7) });
    fc.assert(
      fc.property(fc.array(step, { maxLength: 20, size: 'max' }), (steps) => {
        const { editor, layer, tile } = level();
        setSolid(layer, true);
        editor.open(editor.project);
        for (const { kind, x, y, n } of steps) {
          const area = cellsOfArea({ x, y, width: 1 + (n % 3), height: 1 + (n % 2) });
          const cell = layer.get(x, y);
          if (kind < 2) fill(layer, area, tile(`${n % 3},0`, n));
          else if (kind === 2) fill(layer, area);
          else if (kind === 3) editor[n % 3 ? 'undo' : 'redo']();
          else if (kind === 4) layer.move(area, { x: 1, y: n % 2 });
          else if (kind === 5) setPassable(editor, tile(`${n % 3},0`), n > 3);
          else if (kind === 6 && cell)
            editor.setWorldPosition(targetAt(layer, x, y), { x: n * 9, y: 3 });
          else if (kind === 7 && cell) editor.deleteTemplate(cell.template);
          else {
            const gesture = editor.beginGesture('try');
            gesture.update(() => fill(layer, area, tile('5,5')));
            gesture.update(() => fill(layer, area.slice(1)));
            gesture[n % 2 ? 'commit' : 'cancel']();
          }
        }
        const fresh = reopened(layer);
        expect(contents(layer)).to.eql(contents(fresh));
        expect(boxes(layer)).to.eql(
          solidAreas(fresh)
            .map((it) => Object.values(it).join(' '))
            .sort(),
        );
      }),
      { seed: 18, numRuns: 60, includeErrorInReport: true },
    );
  });
});
