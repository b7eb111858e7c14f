import type { Overlays } from '../../render/overlays.js';
import { selectionHandles } from '../../tools/handles/selection-handles.js';
import { selectedIds } from '../../tools/picking.js';
import { pointerTool } from '../../tools/pointer-tool.js';
import type { Feedback, ToolContext } from '../../tools/tool.js';
import { Tools } from '../../tools/tools.js';

/** What the view state, the selection and the tool's feedback put over the scene. */
export function overlaysOf(
  context: ToolContext,
  feedback: Omit<Feedback, 'cursor'>,
  accent: string | undefined,
): Overlays {
  const { editor } = context;
  const { overlays: shown, gridStep, live } = editor.view.state;
  const hasHandles = !('handles' in feedback) && editor.service(Tools).active === pointerTool;
  return {
    grid: shown.grid ? gridStep : undefined,
    colliders: shown.colliders,
    cameras: shown.cameras && !live,
    markers: shown.markers && !live,
    placeholders: !live,
    accent,
    handles: hasHandles ? selectionHandles(context).overlay : undefined,
    ...feedback,
    selection: feedback.selection ?? selectedIds(editor),
  };
}

export function areSameOverlays(a: Overlays | null, b: Overlays): boolean {
  const keys = Object.keys({ ...a, ...b }) as (keyof Overlays)[];
  return keys.every((key) => a?.[key] === b[key]);
}
