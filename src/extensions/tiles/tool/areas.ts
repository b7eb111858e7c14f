import type { Editor, Point, Press, ToolContext, ToolPointer } from '../../../classes.js';
import { flipPoint } from '../model/flip.js';
import { eraseEdits, layersOf, type Area, type Flip, type TileLayer } from '../model/index.js';
import { areaBetween, isInArea } from '../model/shapes.js';
import { flipTiles, stampOf, tilesIn, type StampTile } from './brush.js';
import { CellSpace } from './cell-space.js';
import { isMarked, mayPaint, TilePainter } from './painter.js';
import { showPreview } from './previews.js';

const shift = <Item extends Point>(item: Item, by: Point): Item => ({
  ...item,
  x: item.x + by.x,
  y: item.y + by.y,
});

function dragArea(start: ToolPointer, context: ToolContext, done: (area: Area) => void): Press {
  const space = new CellSpace(context);
  const first = space.cellAt(start);
  const areaTo = (pointer: Point): Area => areaBetween(first, space.cellAt(pointer));
  return {
    click: () => done(areaTo(start)),
    move: (pointer) => showPreview(context, { outline: areaTo(pointer), isMeasured: true }),
    drop: (pointer) => done(areaTo(pointer)),
  };
}

/** The tile that shows at a point in another layer, or else any instance there. */
function tilesUnder(point: Point, { editor, geometry }: ToolContext): StampTile[] {
  const tree = editor.project.tree(editor.scope!);
  const layers = layersOf(editor, editor.scope!).filter((layer) => !isMarked(layer, 'hidden'));
  for (const record of geometry.actorsAt(point, { slack: 0 }).map((id) => tree.get(id)!)) {
    const layer = layers.find(({ id }) => id === record.parentId);
    const template = record.templateId;
    if (template === undefined) continue;
    if (!layer) return [{ x: 0, y: 0, tile: { template } }];
    const cell = layer.index.locate(record);
    return tilesIn(layer, areaBetween(cell, cell));
  }
  return [];
}

/** A click takes up a tile, and a drag a stamp. */
export function pickPress(start: ToolPointer, context: ToolContext): Press {
  const painter = context.editor.service(TilePainter);
  return dragArea(start, context, (area) => {
    const own = painter.layer ? tilesIn(painter.layer, area) : [];
    painter.choose(stampOf(own.length ? own : tilesUnder(start, context)));
  });
}

/** Alt leaves the tiles, and moves a copy. */
function moveArea(start: ToolPointer, context: ToolContext, layer: TileLayer, area: Area): Press {
  const painter = context.editor.service(TilePainter);
  const space = new CellSpace(context);
  const first = space.cellAt(start);
  const tiles = tilesIn(layer, area);
  const offsetTo = (pointer: Point): Point =>
    shift(space.cellAt(pointer), { x: -first.x, y: -first.y });
  return {
    move(pointer) {
      const by = offsetTo(pointer);
      const edits = tiles.map((tile) => shift(tile, by));
      return { ...showPreview(context, { edits, outline: shift(area, by) }), cursor: 'move' };
    },
    drop(pointer) {
      const by = offsetTo(pointer);
      context.gesture('move tiles').extend(() => {
        if (pointer.alt) layer.set(tiles.map((tile) => shift(tile, by)));
        else layer.move(tiles, by);
      });
      painter.set({ area: shift(area, by) });
    },
  };
}

/** A drag selects cells, or moves the tiles of those that are selected. */
export function selectPress(start: ToolPointer, context: ToolContext): Press | undefined {
  const painter = context.editor.service(TilePainter);
  const { layer, state } = painter;
  if (!layer) return undefined;
  if (state.area && isInArea(new CellSpace(context).cellAt(start), state.area)) {
    return mayPaint(layer) ? moveArea(start, context, layer, state.area) : undefined;
  }
  const press = dragArea(start, context, (area) => painter.set({ area }));
  return state.area ? { ...press, click: () => painter.set({ area: undefined }) } : press;
}

export function eraseArea(editor: Editor): void {
  const { layer, state } = editor.service(TilePainter);
  if (layer && mayPaint(layer)) layer.set(eraseEdits(layer, [...layer.cells(state.area!)]));
}

/** Flips the selected tiles, keeping the area's top left corner. */
export function flipArea(editor: Editor, flip: Flip): void {
  const painter = editor.service(TilePainter);
  const { layer } = painter;
  const area = painter.state.area!;
  if (!layer || !mayPaint(layer)) return;
  const end = { x: area.x + area.width - 1, y: area.y + area.height - 1 };
  const flipped = areaBetween(flipPoint(area, flip), flipPoint(end, flip));
  const back = { x: area.x - flipped.x, y: area.y - flipped.y };
  const tiles = tilesIn(layer, area);
  const cleared = tiles.map(({ x, y }) => ({ x, y }));
  layer.set([...cleared, ...flipTiles(tiles, flip).map((tile) => shift(tile, back))]);
  painter.set({ area: shift(flipped, back) });
}
