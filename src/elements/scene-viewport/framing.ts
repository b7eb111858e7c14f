import { numberOr, type Point } from '../../core/resolve/matrix.js';
import { boxAround, union, type Box } from '../../render/box.js';
import type { Camera, SceneRenderer } from '../../render/scene-renderer.js';
import { centreOf, fit } from '../../tools/camera.js';

/** Framing something small stops here, so that its surroundings still show. */
export const MAX_FRAMING_ZOOM = 4;
/** A scene that would be smaller than this on opening is opened on a part of it. */
const MIN_OPENING_ZOOM = 0.2;

/** Around the branches of those that the renderer shows, and the origins of those with no view. */
export function boundsOf(renderer: SceneRenderer, ids: Iterable<string>): Box | undefined {
  let box: Box | undefined;
  for (const id of ids) {
    const m = renderer.scene.helper(id)?.matrix;
    if (m) box = union(box, renderer.geometry.branchBounds(id) ?? boxAround(m[4], m[5]));
  }
  return box;
}

/** All of a small scene. Of a large one, what its camera sees, or else its middle. */
export function openingCamera({ geometry, scene }: SceneRenderer, size: Point): Camera {
  const bounds = geometry.sceneBounds();
  if (!bounds) return { x: 0, y: 0, zoom: 1 };
  const isPoint = bounds.minX === bounds.maxX && bounds.minY === bounds.maxY;
  const whole = fit(bounds, size, isPoint ? 1 : MAX_FRAMING_ZOOM);
  if (whole.zoom >= MIN_OPENING_ZOOM) return whole;
  const games = [...scene.index.cameras]
    .filter(({ look }) => look.camera!.current)
    .map(({ matrix, look }) => ({
      x: matrix[4],
      y: matrix[5],
      zoom: numberOr(look.camera!.zoom, 1),
    }));
  const showsSomething = ({ x, y, zoom }: Camera): boolean =>
    zoom >= MIN_OPENING_ZOOM &&
    geometry
      .actorsIn(boxAround(x, y, size.x / 2 / zoom, size.y / 2 / zoom))
      .some((id) => geometry.bounds(id));
  return [...games, { ...centreOf(bounds), zoom: 1 }].find(showsSomething) ?? whole;
}
