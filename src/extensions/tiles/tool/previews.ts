import { Thumbnails, type Feedback, type Surface, type ToolContext } from '../../../classes.js';
import { canvasOf, Pictures } from '../files/pictures.js';
import { flipPoint } from '../model/flip.js';
import { tileSource, tilesetOf, type Area, type CellEdit, type Tile } from '../model/index.js';
import { isInArea } from '../model/shapes.js';
import { anchorOf, shapeOf } from '../model/tile-shape.js';
import { CellSpace } from './cell-space.js';

/** What a press would do. */
export interface Preview {
  /** Cells without a tile are shown as erased. */
  readonly edits?: readonly CellEdit[];
  readonly outline?: Area | undefined;
  /** Shows the outline's size, and colours it as erasing. */
  readonly isMeasured?: boolean;
  readonly erases?: boolean;
}

/** More are previewed by their outline alone. */
export const MAX_PREVIEW = 4000;
/** Cells smaller than this many CSS pixels get no grid. */
const MIN_GRID_GAP = 7;
const ERASE = '#ff5a5f';
const MAX_PICTURE_SIDE = 256;

/** Draws a tile about the origin. */
interface Ghost {
  readonly shape: Parameters<typeof anchorOf>[0];
  draw(context: CanvasRenderingContext2D): void;
}

function ghostOf(
  { editor, geometry }: ToolContext,
  space: CellSpace,
  tile: Tile,
): Ghost | undefined {
  if ('template' in tile) {
    const box = geometry.templateBounds(tile.template);
    if (!box) return undefined;
    const [width, height] = [box.maxX - box.minX, box.maxY - box.minY];
    const scale = Math.min(1, MAX_PICTURE_SIDE / Math.max(width, height));
    const canvas = canvasOf(Math.ceil(width * scale) || 1, Math.ceil(height * scale) || 1);
    editor.service(Thumbnails).draw(tile.template, canvas);
    return {
      shape: shapeOf(editor.project, tile.template, space.grid),
      draw: (context) => context.drawImage(canvas, box.minX, box.minY, width, height),
    };
  }
  const tileset = tilesetOf(editor.project, tile.tileset);
  const source = tileset && tileSource(tileset, tile.tile);
  if (!source) return undefined;
  const { width, height } = source;
  const { image, x, y } = source.frames[0] ?? { image: source.path, x: 0, y: 0 };
  const sheet = editor.service(Pictures).get(image)?.canvas;
  return (
    sheet && {
      shape: { width, height, offsetX: tileset.offsetX, offsetY: tileset.offsetY, isTile: true },
      draw: (context) =>
        context.drawImage(sheet, x, y, width, height, -width / 2, -height / 2, width, height),
    }
  );
}

function paintGrid(surface: Surface, { matrix, visible }: CellSpace): void {
  const [a, b, c, d] = matrix;
  const gap = (Math.min(Math.hypot(a, b), Math.hypot(c, d)) * surface.scale) / surface.ratio;
  if (!(gap >= MIN_GRID_GAP)) return;
  const { context } = surface;
  const { x, y, width, height } = visible;
  surface.useMatrix(matrix);
  context.beginPath();
  for (let column = x; column <= x + width; column++) {
    context.moveTo(column, y);
    context.lineTo(column, y + height);
  }
  for (let row = y; row <= y + height; row++) {
    context.moveTo(x, row);
    context.lineTo(x + width, row);
  }
  surface.strokeOnScreen('#8894a826');
}

function paintEdits(
  surface: Surface,
  tool: ToolContext,
  space: CellSpace,
  edits: readonly CellEdit[],
): void {
  const { context } = surface;
  const { grid, matrix, visible } = space;
  const ghosts = new Map<string, Ghost | undefined>();
  context.fillStyle = `${ERASE}70`;
  surface.blend(0.8);
  for (const { x, y, tile } of edits
    .filter((edit) => isInArea(edit, visible))
    .slice(0, MAX_PREVIEW)) {
    surface.useMatrix(matrix, 1 / grid.cellWidth, 1 / grid.cellHeight);
    context.translate(x * grid.cellWidth, y * grid.cellHeight);
    if (!tile) {
      context.fillRect(0, 0, grid.cellWidth, grid.cellHeight);
      continue;
    }
    const key = 'template' in tile ? tile.template : `${tile.tileset} ${tile.tile}`;
    if (!ghosts.has(key)) ghosts.set(key, ghostOf(tool, space, tile));
    const ghost = ghosts.get(key);
    if (!ghost) continue;
    const { flip = 0 } = tile;
    const anchor = anchorOf(ghost.shape, flip, grid);
    const [across, down] = [flipPoint({ x: 1, y: 0 }, flip), flipPoint({ x: 0, y: 1 }, flip)];
    context.transform(across.x, across.y, down.x, down.y, anchor.x, anchor.y);
    ghost.draw(context);
  }
  surface.blend(1);
}

function paintSize(
  surface: Surface,
  [a, b, c, d, left, top]: CellSpace['matrix'],
  area: Area,
): void {
  const { context, ratio } = surface;
  const corner = surface.project({
    x: a * area.x + c * area.y + left,
    y: b * area.x + d * area.y + top,
  });
  const text = `${area.width} × ${area.height}`;
  const [x, y] = [Math.max(0, corner.x), Math.max(0, corner.y - 20 * ratio)];
  surface.usePixels();
  context.font = `${11 * ratio}px system-ui, sans-serif`;
  context.fillRect(x, y, context.measureText(text).width + 8 * ratio, 16 * ratio);
  context.fillStyle = '#000';
  context.fillText(text, x + 4 * ratio, y + 12 * ratio);
}

/** The active layer's grid, with a preview on it. */
export function showPreview(tool: ToolContext, preview: Preview): Feedback {
  const { edits = [], outline, isMeasured, erases } = preview;
  const space = new CellSpace(tool);
  return {
    paint(surface, accent) {
      const { context } = surface;
      paintGrid(surface, space);
      paintEdits(surface, tool, space, edits);
      if (!outline) return;
      const color = erases ? ERASE : accent;
      surface.useMatrix(space.matrix);
      context.beginPath();
      context.rect(outline.x, outline.y, outline.width, outline.height);
      surface.strokeOnScreen(color, 1.5);
      context.fillStyle = erases ? ERASE : '#e9ebf0';
      if (isMeasured) paintSize(surface, space.matrix, outline);
    },
  };
}
