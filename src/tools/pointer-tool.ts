import { MousePointer2 } from 'lucide';
import { mayEditStage } from '../core/editor/permissions.js';
import { boxAround, encloses, union } from '../render/box.js';
import { pan } from './hand-tool.js';
import { selectionHandles } from './handles/selection-handles.js';
import { Picker, select, selectedIds } from './picking.js';
import { selectionFrame } from './selection-frame.js';
import type { Press, Tool, ToolContext, ToolPointer } from './tool.js';
import { move } from './transforms.js';

/** Past this many, a marquee stops outlining what it holds until it is released. */
const MAX_PREVIEW = 2000;

/** It leaves out what it is drawn on: a backdrop, or anything that it has not yet left. */
function marquee(start: ToolPointer, context: ToolContext): Press {
  const { editor, geometry } = context;
  const picker = new Picker(context);
  const under = picker.at(start, 'box');
  const kept = start.shift ? selectedIds(editor) : [];
  let box = boxAround(start.x, start.y);
  let selection: Set<string> | undefined;
  const isGround = (id: string): boolean => {
    const bounds = geometry.bounds(id);
    return !!bounds && (picker.isBackdrop(id) || encloses(bounds, box));
  };
  const gather = (): Set<string> =>
    new Set([...kept, ...picker.within(box, under.filter(isGround))]);
  return {
    move({ x, y }) {
      box = union(boxAround(start.x, start.y), boxAround(x, y))!;
      if (!selection || selection.size <= MAX_PREVIEW) selection = gather();
      return { marquee: box, selection, handles: undefined };
    },
    drop: () => select(editor, gather()),
  };
}

function click(pointer: ToolPointer, context: ToolContext): void {
  const { editor } = context;
  const picker = new Picker(context);
  const selected = selectedIds(editor);
  const hits = picker.at(pointer);
  const stack = pointer.mod ? hits : [...new Set(hits.map((id) => picker.owner(id)))];
  const next = pointer.alt ? stack.findIndex((id) => selected.has(id)) + 1 : 0;
  const id = stack[next % stack.length];
  const ids = new Set(pointer.shift ? selected : []);
  if (id !== undefined && !ids.delete(id)) ids.add(id);
  select(editor, ids);
}

/** What a drag from here does. It is settled on the first move, as a click means something else. */
function drag(start: ToolPointer, context: ToolContext): Press {
  const { editor } = context;
  if (start.mod) return marquee(start, context);
  if (!mayEditStage(editor)) return (start.shift ? marquee : pan)(start, context);
  const picker = new Picker(context);
  const [top] = picker.at(start);
  const loose = top === undefined || picker.overflows(top) ? undefined : top;
  // A selected backdrop is under the pointer everywhere, so it yields to what stands on it.
  const held = picker
    .at(start, 'box')
    .find((id) => picker.isHeld(id) && (loose === undefined || !picker.isBackdrop(id)));
  if (held !== undefined) return move(start, context, picker.lineage(held));
  if (loose === undefined) {
    const isInside = !start.shift && selectionFrame(context).contains(start);
    return isInside ? move(start, context, []) : marquee(start, context);
  }
  select(editor, [...(start.shift ? selectedIds(editor) : []), picker.owner(loose)]);
  return move(start, context, picker.lineage(loose));
}

export const pointerTool: Tool = {
  id: 'pointer',
  label: 'tool.pointer',
  icon: MousePointer2,
  shortcut: 'v',
  viewOnly: true,

  hover(pointer, context) {
    const handle = selectionHandles(context).at(pointer);
    if (handle) return { cursor: handle.cursor };
    return { hover: new Picker(context).clickedAt(pointer) };
  },

  press(start, context) {
    const handle = selectionHandles(context).at(start);
    if (handle) {
      const press = handle.press(start, context);
      return {
        click: (pointer) => (press.click ? press.click(pointer) : click(start, context)),
        move: (pointer) => ({ cursor: handle.cursor, ...press.move?.(pointer) }),
        drop: (pointer) => press.drop?.(pointer),
        cancel: () => press.cancel?.(),
      };
    }
    let dragging: Press | undefined;
    return {
      click: () => click(start, context),
      move: (pointer) => (dragging ??= drag(start, context)).move?.(pointer),
      drop: (pointer) => dragging?.drop?.(pointer),
      cancel: () => dragging?.cancel?.(),
    };
  },

  doubleClick(pointer, context) {
    const handle = selectionHandles(context).at(pointer);
    if (handle?.doubleClick) return handle.doubleClick(pointer, context);
    const picker = new Picker(context);
    const [top] = picker.at(pointer);
    if (top === undefined || pointer.shift || pointer.alt) return;
    const lineage = picker.lineage(top);
    select(context.editor, [lineage[lineage.indexOf(picker.owner(top)) - 1] ?? top]);
  },
};
