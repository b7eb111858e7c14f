import type { SceneNode } from '../../core/resolve/scene-source.js';
import { selectedIds } from '../picking.js';
import type { ToolContext } from '../tool.js';

/** The lines of more would bury the scene. */
const MAX_SHOWN = 32;

/** The selected actors whose paths and arrows are drawn, whether or not they can be edited. */
export function shownActors({ editor }: ToolContext): SceneNode[] {
  const ids = selectedIds(editor);
  if (ids.size > MAX_SHOWN || editor.view.state.live) return [];
  return [...ids].flatMap((id) => editor.stage?.node(id) ?? []);
}
