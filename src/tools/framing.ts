import { applyMatrix, type Point } from '../core/resolve/matrix.js';
import { boxAround, union, type Box } from '../render/box.js';
import type { Camera, SceneDisplay } from '../render/scene-display.js';
import { area, CENTRE, centreOf, distance, fit } from './camera.js';

/** Framing something small stops here, so that its surroundings still show. */
export const MAX_FRAMING_ZOOM = 4;
/** A scene that would be smaller than this on opening is opened on a part of it. */
const MIN_OPENING_ZOOM = 0.35;
/** How many actors are looked at to choose that part. */
const MAX_SAMPLES = 2000;

/** Around the branches of those that the renderer shows, and the origins of those with no view. */
export function boundsOf(renderer: SceneDisplay, ids: Iterable<string>): Box | undefined {
  let box: Box | undefined;
  for (const id of ids) {
    const m = renderer.scene.helper(id)?.matrix;
    if (m) box = union(box, renderer.geometry.branchBounds(id) ?? boxAround(m[4], m[5]));
  }
  return box;
}

/**
 * All of a small scene. Of a larger one, all but its backdrops, or failing that the actor nearest
 * to the game's camera, at its actual size.
 */
export function openingCamera({ geometry, scene }: SceneDisplay, size: Point): Camera {
  const whole = geometry.sceneBounds() ?? boxAround(0, 0);
  const all = fit(whole, size, area(whole) ? MAX_FRAMING_ZOOM : 1);
  const game = [...scene.index.cameras].find(({ look }) => look.camera!.current)?.matrix;
  if (all.zoom >= (game ? 1 : MIN_OPENING_ZOOM)) return all;

  const from = game ? applyMatrix(game, CENTRE) : all;
  const stride = Math.ceil(scene.helpers.size / MAX_SAMPLES);
  let count = 0;
  let content: Box | undefined;
  let nearest: Point | undefined;
  for (const id of scene.helpers.keys()) {
    const box = count++ % stride ? undefined : geometry.bounds(id);
    if (!box || area(box) > area(whole) / 4) continue;
    const centre = centreOf(box);
    content = union(content, box);
    if (!nearest || distance(centre, from) < distance(nearest, from)) nearest = centre;
  }
  if (!content) return all;
  const most = fit(content, size, MAX_FRAMING_ZOOM / 2);
  return most.zoom >= MIN_OPENING_ZOOM ? most : { ...nearest!, zoom: 1 };
}
