import { IDENTITY, numberOr, type Point } from '../../core/resolve/matrix.js';
import { boxAround, corners, grow, intersection, overlaps } from '../box.js';
import type { RenderHelper } from '../render-helper.js';
import type { SceneGeometry } from '../scene-geometry.js';
import type { SceneHelper } from '../scene-helper.js';
import type { TemplatePicture } from '../scene/template-picture.js';
import { cssColor } from './color.js';
import { paintIcon, strokePoints, type Marks } from './marks.js';
import { unproject, type Surface } from './surface.js';

/** Grid lines closer than this many CSS pixels are thinned out. */
const MIN_GRID_GAP = 8;
const MAX_CAMERA_FRAMES = 32;
const MAX_GHOST_VIEWS = 4000;

function paintGrid(surface: Surface, step: number, color: string): void {
  const { context, scale, ratio } = surface;
  const doublings = Math.max(0, Math.ceil(Math.log2((MIN_GRID_GAP * ratio) / (step * scale))));
  const gap = step * scale * 2 ** doublings;
  if (!(gap >= 1 && gap < Infinity)) return;
  const width = Math.max(1, Math.floor(ratio));
  context.fillStyle = color;
  for (let x = surface.x % gap; x < surface.width; x += gap) {
    context.fillRect(Math.round(x), 0, width, surface.height);
  }
  for (let y = surface.y % gap; y < surface.height; y += gap) {
    context.fillRect(0, Math.round(y), surface.width, width);
  }
}

/** What each camera would show in a window the size of this one. */
function paintCameraFrames(surface: Surface, cameras: Iterable<RenderHelper>): void {
  const { context, scale, ratio, view } = surface;
  let left = MAX_CAMERA_FRAMES;
  context.setLineDash([6 * ratio, 4 * ratio]);
  for (const { look, matrix } of cameras) {
    if (!left--) break;
    const size = 2 * ratio * numberOr(look.camera?.zoom, 1);
    const frame = boxAround(matrix[4], matrix[5], surface.width / size, surface.height / size);
    if (!(size > 0) || !overlaps(frame, view)) continue;
    // Dashes along a vast frame would take long to work out, so it is cut to just past the view.
    const shown = intersection(frame, grow(view, 4 / scale));
    strokePoints(surface, corners(shown, IDENTITY), '#a0a8b8c0');
  }
  context.setLineDash([]);
}

function paintGhosts(surface: Surface, picture: TemplatePicture, at: readonly Point[]): void {
  const { x, y, scale, ratio, box } = surface;
  let left = MAX_GHOST_VIEWS;
  for (const point of at) {
    const shifted = { ...surface.project(point), scale, ratio };
    if (!overlaps(picture.box ?? boxAround(0, 0), unproject(box, shifted))) continue;
    surface.begin(shifted);
    if (picture.box) picture.paint(surface, 0.6);
    else paintIcon(surface, { x: 0, y: 0 }, 'placeholder', '#fff');
    surface.begin({ x, y, scale, ratio });
    if ((left -= picture.size) <= 0) break;
  }
}

/** The overlays that there are few of. They are painted anew on each frame. */
export function paintLiveOverlays(
  surface: Surface,
  marks: Marks,
  scene: SceneHelper,
  geometry: SceneGeometry,
): void {
  const { overlays, accent } = marks;
  const { grid = 0, selection, hover, marquee, ghost } = overlays;
  const outline = (id: string | undefined, width: number): void => {
    const helper = scene.helpers.get(id!);
    if (helper?.cell) marks.outline(surface, helper, width);
  };
  if (grid > 0) paintGrid(surface, grid, cssColor(overlays.gridColor, '#8894a838'));
  if (overlays.cameras) paintCameraFrames(surface, scene.index.cameras);
  if (ghost) paintGhosts(surface, geometry.pictureOf(ghost.templateId, ghost.parentId), ghost.at);
  if (overlays.paint) {
    surface.context.save();
    try {
      overlays.paint(surface, accent);
    } finally {
      surface.recover();
    }
  }
  if (!marks.selection) for (const id of selection ?? []) outline(id, 1);
  outline(hover, 2);
  if (marquee) {
    strokePoints(surface, corners(marquee, IDENTITY), accent);
    surface.blend(0.12);
    surface.context.fillStyle = accent;
    surface.context.fill();
  }
}
