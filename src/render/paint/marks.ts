import { dataOf } from '../../core/model/extension-data.js';
import type { NodeRecord } from '../../core/model/record.js';
import { IDENTITY, type Point } from '../../core/resolve/matrix.js';
import { boxAround, corners } from '../box.js';
import type { Overlays } from '../overlays.js';
import type { RenderHelper } from '../render-helper.js';
import { TOP_LAYER, type DrawItem, type Paintable } from '../scene/draw-order.js';
import { ICON_REACH, isBlank } from '../scene/scene-index.js';
import { paintCollider } from './collider.js';
import { cssColor } from './color.js';
import type { Surface } from './surface.js';

/** A larger selection is cached with the scene instead of being outlined on every frame. */
const MAX_LIVE_SELECTION = 200;
const WARNING = '#ff3d8b';
/** Behind light marks, so that they show on any background. */
const SHADE = '#000000a0';

/** Outlines in a square of 32 about the origin, by the names that EditorMarker uses. */
const ICONS = new Map(
  Object.entries({
    placeholder: 'M0-12 12 0 0 12-12 0zM0-1v2',
    point: 'M0 13-8 0A9.5 9.5 0 1 1 8 0zM0-6v2',
    enemy: 'M-6 12V7A11 11 0 1 1 6 7v5zM-4-3v3M4-3v3',
    area: 'M-12-5v-7h7M5-12h7v7M12 5v7H5M-5 12h-7V5',
    flag: 'M-8 13v-26L11-6-8 1',
    finish: 'M-10 13v-25h21V2h-21M-3-12V2M4-12V2M-10-5h21',
    camera: 'M-13-8H5V8h-18zM5-2l8-5V7L5 2',
    audio: 'M-12-4h5l7-7v22l-7-7h-5zM5-4q3 4 0 8M9-9q7 9 0 18',
    light: 'M-4 8V4a9 9 0 1 1 8 0v4zM-3 12h6',
    debug: 'M-6-5a6 6 0 0 1 12 0V6A6 6 0 0 1-6 6zM-12 0h24M-11-9l5 4H6l5-4M-11 10l5-4M11 10 6 6',
    alert: 'M0-12 13 11h-26zM0-3v6M0 7v.5',
  }),
);
const paths = new Map<string, Path2D>();

/** An extension keeps such an actor up to date, so there is no use in clicking it. */
function isDerived({ node, look }: RenderHelper): boolean {
  return look.isDerived || ('layout' in node && !!dataOf(node as NodeRecord, 'derived'));
}

/** The name of the icon that the overlays show for an actor, if any. */
export function iconOf(helper: RenderHelper, overlays: Overlays | null): string | undefined {
  if (!overlays || !helper.hasIcon || isDerived(helper)) return undefined;
  const { marker, camera } = helper.look;
  if (marker && overlays.markers) {
    const name = marker.name as string;
    return ICONS.has(name) ? name : 'point';
  }
  if (camera && overlays.cameras) return 'camera';
  return overlays.placeholders !== false && isBlank(helper) ? 'placeholder' : undefined;
}

/** An actor that draws nothing has its collider to be seen and clicked by. */
export function showsAsCollider(helper: RenderHelper, overlays: Overlays | null): boolean {
  if (!overlays || !helper.look.collider || !isBlank(helper) || isDerived(helper)) return false;
  return overlays.placeholders !== false || !!overlays.colliders;
}

/** Half an icon's side in CSS pixels. Icons shrink when zoomed far out, or they would bury a level. */
export function iconReach(zoom: number, icon = 'placeholder'): number {
  const full = icon === 'placeholder' ? ICON_REACH / 2 : ICON_REACH;
  return full * Math.max(0.4, Math.min(1, zoom * 2));
}

/** The corners of an actor's views, or of its icon when it has none. */
export function outlineOf(helper: RenderHelper, overlays: Overlays | null, zoom: number): Point[] {
  const { look, matrix } = helper;
  if (!isBlank(helper)) return corners(look.box!, matrix);
  const reach = iconReach(zoom, iconOf(helper, overlays)) / zoom;
  return corners(boxAround(matrix[4], matrix[5], reach), IDENTITY);
}

/** A closed line through world points, on pixel centres so that upright parts are sharp. */
export function strokePoints(
  surface: Surface,
  points: readonly Point[],
  color: string,
  width?: number,
): void {
  const { context } = surface;
  const half = (Math.round(surface.ratio) % 2) / 2;
  surface.usePixels();
  context.beginPath();
  for (const point of points) {
    const { x, y } = surface.project(point);
    context.lineTo(Math.round(x - half) + half, Math.round(y - half) + half);
  }
  context.closePath();
  // The mitre of a sharp corner would spill past what an edit repaints.
  context.save();
  context.miterLimit = 1.5;
  surface.strokeOnScreen(color, width);
  context.restore();
}

export function paintIcon(surface: Surface, at: Point, icon: string, color: string): void {
  const { context, scale, ratio } = surface;
  const size = (iconReach(scale / ratio, icon) / ICON_REACH) * ratio;
  if (!paths.has(icon)) paths.set(icon, new Path2D(ICONS.get(icon)));
  surface.useMatrix([1, 0, 0, 1, at.x, at.y], size / scale);
  context.save();
  context.lineCap = context.lineJoin = 'round';
  for (const [style, width] of [[SHADE, 3.5] as const, [color, 1.5] as const]) {
    context.strokeStyle = style;
    context.lineWidth = (width * ratio) / size;
    context.stroke(paths.get(icon)!);
  }
  context.restore();
}

const COLLIDER: Paintable = {
  paint: (surface, matrix, { look }) =>
    look.collider && paintCollider(surface, matrix, look.collider),
};

const MISSING: Paintable = {
  paint(surface, matrix, { look }) {
    for (const view of look.views) {
      if (!view.asset?.failed) continue;
      const [a, b, c, d] = corners(view.box, matrix) as [Point, Point, Point, Point];
      strokePoints(surface, [a, b, c, d, a, c, b, d], WARNING, 1.5);
    }
  },
};

/** The overlays that there is one of for each actor. They are cached along with the scene. */
export class Marks {
  readonly accent: string;
  /** The selection, when it is so large that it is cached too. */
  readonly selection: ReadonlySet<string> | undefined;
  /** Marks with the same key paint the same, but for their selections. */
  readonly key: string;

  readonly #icon: Paintable = {
    paint: (surface, m, helper) => {
      const icon = iconOf(helper, this.overlays);
      const color = cssColor(this.overlays.markers && helper.look.marker?.color);
      if (icon) paintIcon(surface, { x: m[4], y: m[5] }, icon, color);
    },
  };

  readonly #outline: Paintable = {
    paint: (surface, _, helper) => this.outline(surface, helper),
  };

  constructor(readonly overlays: Overlays) {
    const { accent, selection, colliders, cameras, markers, placeholders } = overlays;
    this.accent = cssColor(accent, '#3b9eff');
    this.selection = selection && selection.size > MAX_LIVE_SELECTION ? selection : undefined;
    this.key = [
      accent,
      colliders,
      cameras,
      markers,
      placeholders,
      ...(overlays.dimmed ?? []),
    ].join();
  }

  outline(surface: Surface, helper: RenderHelper, width?: number): void {
    const points = outlineOf(helper, this.overlays, surface.scale / surface.ratio);
    strokePoints(surface, points, this.accent, width);
    COLLIDER.paint(surface, helper.matrix, helper);
  }

  /** Adds the marks of some helpers. */
  collect(items: DrawItem[], helpers: readonly RenderHelper[]): void {
    const add = (helper: RenderHelper, view: Paintable, rank: number): void => {
      const { matrix } = helper;
      items.push({ helper, view, layer: TOP_LAYER + rank, y: matrix[5], x: matrix[4] });
    };
    const { overlays, selection } = this;
    // Of the icons on one spot only a placeholder gives way, as it says the least.
    const spotOf = ({ matrix }: RenderHelper): string => `${matrix[4]} ${matrix[5]}`;
    const taken = new Set<string>();
    const placeholders: RenderHelper[] = [];
    for (const helper of helpers) {
      const { look } = helper;
      const icon = iconOf(helper, overlays);
      if (look.views.some((view) => view.asset?.failed)) add(helper, MISSING, 1);
      const showsCollider = overlays.colliders || showsAsCollider(helper, overlays);
      if (look.collider && showsCollider) add(helper, COLLIDER, 2);
      if (selection?.has(helper.id)) add(helper, this.#outline, 4);
      if (icon === 'placeholder') {
        placeholders.push(helper);
      } else if (icon) {
        add(helper, this.#icon, 3);
        taken.add(spotOf(helper));
      }
    }
    for (const helper of placeholders) {
      if (!taken.size || !taken.has(spotOf(helper))) add(helper, this.#icon, 3);
    }
  }
}
