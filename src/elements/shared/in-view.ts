import type { Editor } from '../../core/editor/editor.js';
import type { TargetSet } from '../../core/editor/target-set.js';
import type { Target } from '../../core/model/target.js';
import type { Point } from '../../core/resolve/matrix.js';
import { union, type Box } from '../../render/box.js';
import type { SceneGeometry } from '../../render/scene-geometry.js';
import type { Camera } from '../../render/scene-display.js';
import { ConnectedHosts } from './connected-hosts.js';

interface Viewport extends HTMLElement {
  readonly camera: Camera;
  readonly geometry: SceneGeometry;
}

function viewportOf(editor: Editor): Viewport | undefined {
  return editor.service(ConnectedHosts).find(['scene-viewport']) as HTMLElement as
    Viewport | undefined;
}

/** The point of the world in the middle of the editor's viewport, if it has one. */
export function middleOfView(editor: Editor): Point | undefined {
  const camera = viewportOf(editor)?.camera;
  return camera && { x: Math.round(camera.x), y: Math.round(camera.y) };
}

/** Their width, so that tiles meet. What has none, or fills the view, gets a step of the grid. */
function distanceBeside(editor: Editor, originals: TargetSet): number {
  const { gridStep } = editor.view.state;
  const viewport = viewportOf(editor);
  if (!viewport || editor.scope === undefined) return gridStep;
  const { geometry, camera, offsetWidth } = viewport;
  let box: Box | undefined;
  for (const id of originals.idsIn(editor.scope)) box = union(box, geometry.branchBounds(id));
  const width = box ? box.maxX - box.minX : 0;
  return width > 0 && width * camera.zoom <= offsetWidth / 2 ? width : gridStep;
}

/** Duplicates, and puts the copies to the right of the originals, where they show. */
export function duplicateBeside(editor: Editor, originals: TargetSet): Target[] {
  return editor.duplicate(originals, { x: distanceBeside(editor, originals), y: 0 });
}
