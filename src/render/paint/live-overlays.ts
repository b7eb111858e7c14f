import { IDENTITY, numberOr, type Point } from '../../core/resolve/matrix.js';
import { boxAround, corners, overlaps } from '../box.js';
import type { Handles } from '../overlays.js';
import type { RenderHelper } from '../render-helper.js';
import type { SceneHelper } from '../scene-helper.js';
import type { TemplatePicture } from '../scene/template-picture.js';
import { cssColor } from './color.js';
import { outlineOf, paintIcon, tracePoints, type Marks } from './marks.js';
import { unproject, type Surface } from './surface.js';

/** Grid lines closer than this many CSS pixels are thinned out. */
const MIN_GRID_GAP = 8;
const MAX_CAMERA_FRAMES = 32;
const MAX_GHOST_VIEWS = 4000;

function paintGrid(surface: Surface, step: number, color: string): void {
  const { context, canvas, scale, ratio } = surface;
  const doublings = Math.max(0, Math.ceil(Math.log2((MIN_GRID_GAP * ratio) / (step * scale))));
  const gap = step * scale * 2 ** doublings;
  if (!(gap >= 1 && gap < Infinity)) return;
  const width = Math.max(1, Math.floor(ratio));
  context.fillStyle = color;
  for (let x = surface.x % gap; x < canvas.width; x += gap) {
    context.fillRect(Math.round(x), 0, width, canvas.height);
  }
  for (let y = surface.y % gap; y < canvas.height; y += gap) {
    context.fillRect(0, Math.round(y), canvas.width, width);
  }
}

/** What each camera would show in a window the size of this one. */
function paintCameraFrames(surface: Surface, cameras: Iterable<RenderHelper>): void {
  const { context, canvas, ratio } = surface;
  let left = MAX_CAMERA_FRAMES;
  context.setLineDash([6 * ratio, 4 * ratio]);
  for (const { look, matrix } of cameras) {
    if (!left--) break;
    const size = 2 * ratio * numberOr(look.camera?.zoom, 1);
    const frame = boxAround(matrix[4], matrix[5], canvas.width / size, canvas.height / size);
    // Dashes along a vast frame would take long to work out, so it is cut to just past the view.
    const view = unproject(surface.box, surface);
    if (!(size > 0) || !overlaps(frame, view)) continue;
    const margin = 4 / surface.scale;
    frame.minX = Math.max(frame.minX, view.minX - margin);
    frame.minY = Math.max(frame.minY, view.minY - margin);
    frame.maxX = Math.min(frame.maxX, view.maxX + margin);
    frame.maxY = Math.min(frame.maxY, view.maxY + margin);
    tracePoints(surface, corners(frame, IDENTITY));
    surface.strokeOnScreen('#a0a8b8c0');
  }
  context.setLineDash([]);
}

function paintHandles(surface: Surface, { outline, grips, knob }: Handles, accent: string): void {
  const { context, ratio } = surface;
  const paintGrip = (at: Point, corner: number): void => {
    const { x, y } = surface.project(at);
    const reach = 3.5 * ratio;
    context.beginPath();
    context.roundRect(
      Math.round(x) - reach,
      Math.round(y) - reach,
      reach * 2,
      reach * 2,
      corner * ratio,
    );
    context.fillStyle = '#fff';
    context.fill();
    surface.strokeOnScreen(accent);
  };
  tracePoints(surface, outline);
  surface.strokeOnScreen(accent);
  if (knob) {
    tracePoints(surface, [knob.from, knob.at]);
    surface.strokeOnScreen(accent);
    paintGrip(knob.at, 4);
  }
  for (const grip of grips) paintGrip(grip, 1);
}

function paintGhosts(surface: Surface, picture: TemplatePicture, at: readonly Point[]): void {
  const { x, y, scale, ratio } = surface;
  const view = unproject(surface.box, surface);
  const { minX, minY, maxX, maxY } = picture.box ?? boxAround(0, 0);
  let left = MAX_GHOST_VIEWS;
  for (const point of at) {
    const box = {
      minX: minX + point.x,
      minY: minY + point.y,
      maxX: maxX + point.x,
      maxY: maxY + point.y,
    };
    if (!overlaps(box, view)) continue;
    surface.begin({ ...surface.project(point), scale, ratio });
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
  ghostPicture: TemplatePicture | undefined,
): void {
  const { overlays, accent } = marks;
  const { grid = 0, selection, hover, marquee, handles, ghost } = overlays;
  const shown = (id: string | undefined): RenderHelper | undefined => {
    const helper = scene.helpers.get(id!);
    return helper?.cell || helper?.icon ? helper : undefined;
  };
  if (grid > 0) paintGrid(surface, grid, cssColor(overlays.gridColor, '#8894a838'));
  if (overlays.cameras) paintCameraFrames(surface, scene.index.cameras);
  if (ghost && ghostPicture) paintGhosts(surface, ghostPicture, ghost.at);
  for (const id of (!marks.selection && selection) || []) {
    const helper = shown(id);
    if (helper) marks.outline.paint(surface, helper.matrix, helper);
  }
  const hovered = shown(hover);
  if (hovered) {
    tracePoints(surface, outlineOf(hovered, overlays, surface.scale / surface.ratio));
    surface.strokeOnScreen(accent, 2);
  }
  if (handles) paintHandles(surface, handles, accent);
  if (marquee) {
    tracePoints(surface, corners(marquee, IDENTITY));
    surface.strokeOnScreen(accent);
    surface.blend(0.12);
    surface.context.fillStyle = accent;
    surface.context.fill();
  }
}
