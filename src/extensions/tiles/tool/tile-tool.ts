import { Grid2x2 } from 'lucide';
import {
  Tools,
  type Editor,
  type Press,
  type Tool,
  type ToolContext,
  type ToolPointer,
} from '../../../classes.js';
import { layersOf } from '../model/index.js';
import { areaBetween, isInArea } from '../model/shapes.js';
import { pickPress, selectPress } from './areas.js';
import { CellSpace } from './cell-space.js';
import { mayPaint, TilePainter } from './painter.js';
import { showPreview } from './previews.js';
import { Stroke } from './strokes.js';

export function isPainting(editor: Editor): boolean {
  return editor.service(Tools).active.id === tileTool.id;
}

function dimmedLayers(editor: Editor): Set<string> {
  const { state, layer } = editor.service(TilePainter);
  const ids = layersOf(editor, editor.scope!).map(({ id }) => id);
  return new Set(
    ids.filter((id) => state.dimmed.has(id) || (state.dimsOthers && id !== layer?.id)),
  );
}

function stroke(pointer: ToolPointer, context: ToolContext, erases: boolean): Press | void {
  const { editor } = context;
  const { layer, brush, state } = editor.service(TilePainter);
  if (layer ? !mayPaint(layer) : erases) return;
  if (!erases && !brush) return editor.notify({ key: 'tiles.noBrush' });
  return new Stroke(context, erases ? undefined : brush).press(pointer, state.mode);
}

export const tileTool: Tool = {
  id: 'tiles',
  label: 'tiles.title',
  icon: Grid2x2,
  shortcut: 'b',
  cursor: 'crosshair',

  show(context) {
    const { editor } = context;
    if (!editor.scope) return { cursor: 'not-allowed' };
    const outline = editor.service(TilePainter).state.area;
    return { ...showPreview(context, { outline }), dimmed: dimmedLayers(editor) };
  },

  hover(pointer, context) {
    const { brush, state } = context.editor.service(TilePainter);
    const { mode, area } = state;
    if (!context.editor.scope) return;
    const cell = new CellSpace(context).cellAt(pointer);
    if (area) return isInArea(cell, area) ? { cursor: 'move' } : undefined;
    if (mode === 'erase' && !pointer.alt)
      return new Stroke(context, undefined).hover(pointer, mode);
    const picks = mode === 'pick' || (pointer.alt && mode !== 'select');
    if (brush && !picks && mode !== 'select')
      return new Stroke(context, brush).hover(pointer, mode);
    const outline = areaBetween(cell, cell);
    return { ...showPreview(context, { outline }), cursor: picks ? 'alias' : 'crosshair' };
  },

  press(pointer, context) {
    const { editor } = context;
    const { mode } = editor.service(TilePainter).state;
    if (!editor.scope) return editor.notify({ key: 'tiles.noScene' });
    if (mode === 'select') return selectPress(pointer, context);
    if (mode === 'pick' || pointer.alt) return pickPress(pointer, context);
    return stroke(pointer, context, mode === 'erase');
  },

  rightPress: (pointer, context) => stroke(pointer, context, true),
};
