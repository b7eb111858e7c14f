import type { Point } from '../core/resolve/matrix.js';
import type { Box } from '../render/box.js';
import type { Camera } from '../render/scene-display.js';

const MIN_ZOOM = 0.001;
const MAX_ZOOM = 100;
/** The share of the view that something framed fills. */
const FILL = 0.88;
/** Pixels of wheel that double the zoom. A trackpad's pinch comes as a wheel with small steps. */
const WHEEL_DOUBLING = 400;
const PINCH_DOUBLING = 80;
const MAX_PINCH_STEP = 50;
/** Pixels for a wheel that counts in lines. */
const LINE = 32;

export const CENTRE: Point = { x: 0, y: 0 };

function clampZoom(zoom: number, max = MAX_ZOOM): number {
  return Math.max(MIN_ZOOM, Math.min(max, zoom));
}

/** `screen` is in CSS pixels from the centre of the view. */
export function toWorld({ x, y, zoom }: Camera, screen: Point): Point {
  return { x: x + screen.x / zoom, y: y + screen.y / zoom };
}

/** The camera that shows a point of the world at a point of the screen. */
export function pin(world: Point, screen: Point, wantedZoom: number): Camera {
  const zoom = clampZoom(wantedZoom);
  return { x: world.x - screen.x / zoom, y: world.y - screen.y / zoom, zoom };
}

export function zoomAbout(camera: Camera, factor: number, screen = CENTRE): Camera {
  return pin(toWorld(camera, screen), screen, camera.zoom * factor);
}

/** The camera after a turn of the wheel at a point of the screen. Sideways, or with Shift, it pans. */
export function wheeled(camera: Camera, event: WheelEvent, screen: Point): Camera {
  const unit = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : LINE;
  const x = event.deltaX * unit;
  const y = event.deltaY * unit;
  if (event.shiftKey || Math.abs(x) > Math.abs(y)) {
    return { ...camera, x: camera.x + (x || y) / camera.zoom };
  }
  const isPinch = event.ctrlKey && Math.abs(y) < MAX_PINCH_STEP;
  return zoomAbout(camera, 2 ** (-y / (isPinch ? PINCH_DOUBLING : WHEEL_DOUBLING)), screen);
}

export function middle(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function area(box: Box | undefined): number {
  return box ? (box.maxX - box.minX) * (box.maxY - box.minY) : 0;
}

export function centreOf(box: Box): Point {
  return { x: (box.minX + box.maxX) / 2, y: (box.minY + box.maxY) / 2 };
}

/** The camera that shows all of a box in a view of `size`. */
export function fit(box: Box, size: Point, maxZoom: number): Camera {
  const zoom = Math.min(size.x / (box.maxX - box.minX), size.y / (box.maxY - box.minY)) * FILL;
  return { ...centreOf(box), zoom: clampZoom(zoom, maxZoom) };
}
