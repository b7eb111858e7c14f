import type { Point } from '../../core/resolve/matrix.js';
import type { Camera, SceneDisplay } from '../../render/scene-display.js';
import { fit } from '../../tools/camera.js';
import { boundsOf, MAX_FRAMING_ZOOM, openingCamera } from '../../tools/framing.js';
import { findActor } from './find-actor.js';

/** Where the page wants the view to start. */
export interface Viewpoint {
  readonly camera?: Camera | undefined;
  /** An actor's name or id. */
  readonly frame?: string | undefined;
}

/** Reads `x y zoom`, where the zoom may be left out. Undefined when that is not a camera. */
export function readCamera(value: Camera | string): Camera | undefined {
  const parts =
    typeof value === 'string'
      ? (value.match(/[^\s,]+/g) ?? []).map(Number)
      : [value.x, value.y, value.zoom];
  const [x = NaN, y = NaN, zoom = 1] = parts;
  const isCamera = parts.length <= 3 && [x, y, zoom].every(Number.isFinite) && zoom > 0;
  return isCamera ? { x, y, zoom } : undefined;
}

/** Without a camera or an actor, it opens as the editor does. */
export function startingCamera(display: SceneDisplay, at: Viewpoint, size: Point): Camera {
  if (at.camera) return at.camera;
  const id = at.frame && display.source && findActor(display.source, at.frame);
  const box = id ? boundsOf(display, [id]) : undefined;
  return box ? fit(box, size, MAX_FRAMING_ZOOM) : openingCamera(display, size);
}
