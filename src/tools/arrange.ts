import type { Editor } from '../core/editor/editor.js';
import type { Target } from '../core/model/target.js';
import { tidy } from '../core/resolve/matrix.js';
import { extentOf, stopsOf, type Axis } from './extent.js';
import { targetOf } from './picking.js';
import { selectionFrame } from './selection-frame.js';
import type { ToolContext } from './tool.js';

export type Alignment = 'start' | 'middle' | 'end';

interface Span extends Readonly<Record<Alignment, number>> {
  readonly target: Target;
}

/** Where each selected actor that can be moved lies along an axis. */
function spansOf(context: ToolContext, axis: Axis): Span[] {
  return selectionFrame(context).nodes.map(({ id }) => {
    const [start, middle, end] = stopsOf(extentOf(context, id), axis);
    return { target: targetOf(context.editor, id), start, middle, end };
  });
}

function around(spans: readonly Span[]): Record<Alignment, number> {
  const start = spans.reduce((least, span) => Math.min(least, span.start), Infinity);
  const end = spans.reduce((most, span) => Math.max(most, span.end), -Infinity);
  return { start, middle: (start + end) / 2, end };
}

function shift(editor: Editor, target: Target, axis: Axis, by: number): void {
  if (!tidy(by)) return;
  const [, , , , x, y] = editor.worldMatrix(target);
  editor.setWorldPosition(target, axis === 'x' ? { x: x + by, y } : { x, y: y + by });
}

export function middleOfSelection(context: ToolContext, axis: Axis): number {
  return around(spansOf(context, axis)).middle;
}

/** Lines the selection up on one side of the box around it, or on that box's middle. */
export function align(context: ToolContext, axis: Axis, to: Alignment): void {
  const { editor } = context;
  const spans = spansOf(context, axis);
  const line = around(spans)[to];
  editor.transact('align', () => {
    for (const span of spans) shift(editor, span.target, axis, line - span[to]);
  });
}

/** Makes the gaps between the selected actors equal. The first and the last stay where they are. */
export function distribute(context: ToolContext, axis: Axis): void {
  const { editor } = context;
  const spans = spansOf(context, axis).sort((a, b) => a.middle - b.middle);
  const filled = spans.reduce((sum, { start, end }) => sum + end - start, 0);
  let next = spans[0]!.start;
  const gap = (spans.at(-1)!.end - next - filled) / (spans.length - 1);
  editor.transact('distribute', () => {
    for (const { target, start, end } of spans) {
      shift(editor, target, axis, next - start);
      next += end - start + gap;
    }
  });
}
