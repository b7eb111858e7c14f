import {
  modernConfig,
  type Config,
  type JsonObject,
  type Matrix,
  type Point,
} from '../../../core/index.js';
import { plus, rotated, tidy } from '../import/geometry.js';
import type { Size } from '../import/load-map.js';
import { numberOr } from './values.js';

/** Where an object is and what shape it has, in Tiled's terms. It turns about its position. */
export interface Outline extends Point, Size {
  readonly kind: 'rectangle' | 'ellipse' | 'point' | 'polygon' | 'polyline';
  readonly rotation: number;
  /** From its position. */
  readonly points?: readonly Point[];
}

/** A matrix as a place, a turn and two scales. Only `scaleY` can be negative. */
export interface Frame extends Point {
  readonly rotation: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly isSheared: boolean;
}

export function frameOf([a, b, c, d, x, y]: Matrix): Frame {
  const [scaleX, scaleY] = [Math.hypot(a, b), Math.hypot(c, d)];
  return {
    x,
    y,
    rotation: (Math.atan2(b, a) * 180) / Math.PI,
    scaleX,
    scaleY: a * d - b * c < 0 ? -scaleY : scaleY,
    isSheared: Math.abs(a * c + b * d) > scaleX * scaleY * 1e-6,
  };
}

export const isNear = (a: Point, b: Point): boolean => Math.hypot(a.x - b.x, a.y - b.y) < 1e-3;

/** A point that is measured along a frame's axes, at the world's scale. */
export const inFrame = (frame: Point & Pick<Frame, 'rotation'>, point: Point): Point =>
  plus(frame, rotated(point, frame.rotation));

export function pointAt({ x, y, rotation }: Frame): Outline {
  return { kind: 'point', x, y, rotation, width: 0, height: 0 };
}

/** A box around a point of a frame. */
export function boxAt(
  frame: Frame,
  kind: Outline['kind'],
  size: Size,
  centre = { x: 0, y: 0 },
): Outline {
  const [width, height] = [Math.abs(size.width), Math.abs(size.height)];
  const corner = inFrame(frame, { x: centre.x - width / 2, y: centre.y - height / 2 });
  return { kind, ...corner, rotation: frame.rotation, width, height };
}

function lineAt(frame: Frame, config: Config, half: number, offset = { x: 0, y: 0 }): Outline {
  const end = (name: string, x: number): Point => ({
    x: offset.x + numberOr(config[`${name}X`], x) * frame.scaleX,
    y: offset.y + numberOr(config[`${name}Y`], 0) * frame.scaleY,
  });
  return {
    ...pointAt(frame),
    kind: 'polyline',
    points: [end('point1', -half), end('point2', half)],
  };
}

export function shapeOutline(config: Config, frame: Frame): Outline {
  const { type } = config;
  if (type === 'line') return lineAt(frame, config, 5);
  const isOval = type === 'circle' || type === 'ellipse';
  const side = (axis: string): number =>
    isOval
      ? 2 * numberOr(config[type === 'circle' ? 'radius' : `radius${axis}`], 5)
      : numberOr(config[`size${axis}`], 10);
  const size = { width: side('X') * frame.scaleX, height: side('Y') * frame.scaleY };
  return boxAt(frame, isOval ? 'ellipse' : 'rectangle', size);
}

/** dacha never mirrors a collider, and keeps a round one round at the larger scale. */
export function colliderOutline(stored: Config, signed: Frame): Outline {
  const config = modernConfig('Collider', stored);
  const frame = { ...signed, scaleY: Math.abs(signed.scaleY) };
  const { scaleX, scaleY } = frame;
  const read = (key: string): number => numberOr(config[key], 0);
  const centre = { x: read('offsetX') * scaleX, y: read('offsetY') * scaleY };
  if (config.type === 'segment') return lineAt(frame, config, 0, centre);
  if (config.type !== 'circle' && config.type !== 'capsule') {
    return boxAt(
      frame,
      'rectangle',
      { width: read('sizeX') * scaleX, height: read('sizeY') * scaleY },
      centre,
    );
  }
  const width = 2 * Math.abs(read('radius')) * Math.max(scaleX, scaleY);
  const shaft = config.type === 'capsule' ? Math.abs(read('height')) * scaleY : 0;
  return boxAt(frame, 'ellipse', { width, height: width + shaft }, centre);
}

/** A capsule stands upright, so an import laid a wide one on its side. */
function turnedBack(box: Outline, { rotation }: Frame): Outline {
  if (tidy(box.rotation - rotation - 90) % 360) return box;
  const corner = inFrame(box, { x: 0, y: box.height });
  return { ...box, ...corner, rotation, width: box.height, height: box.width };
}

/** Joins lines that meet end to start, as an import cut them, and measures them from `frame`. */
export function joinLines(outlines: readonly Outline[], frame: Frame): Outline[] {
  const paths: Point[][] = [];
  for (const line of outlines) {
    if (!line.points) continue;
    const [from, to] = line.points.map((point) => inFrame(line, point)) as [Point, Point];
    const last = paths.at(-1);
    if (last && isNear(last.at(-1)!, from)) last.push(to);
    else paths.push([from, to]);
  }
  const joined = paths.map((path): Outline => {
    const isClosed = path.length > 3 && isNear(path[0]!, path.at(-1)!);
    const points = (isClosed ? path.slice(0, -1) : path).map(({ x, y }) =>
      rotated({ x: x - frame.x, y: y - frame.y }, -frame.rotation),
    );
    return { ...pointAt(frame), kind: isClosed ? 'polygon' : 'polyline', points };
  });
  const boxes = outlines.filter(({ points }) => !points).map((box) => turnedBack(box, frame));
  return [...boxes, ...joined];
}

/** The points that an outline reaches to. */
export function cornersOf(outline: Outline): Point[] {
  const { width, height, points } = outline;
  const box = [0, width].flatMap((x) => [0, height].map((y) => ({ x, y })));
  return (points ?? box).map((point) => inFrame(outline, point));
}

/** The members of an object that an outline gives, when it is moved `by`. */
export function outlineJson(outline: Outline, by: Point): JsonObject {
  const { kind, points } = outline;
  return {
    x: tidy(outline.x + by.x),
    y: tidy(outline.y + by.y),
    width: tidy(outline.width),
    height: tidy(outline.height),
    rotation: tidy(outline.rotation),
    ...(kind !== 'rectangle' && {
      [kind]: points?.map(({ x, y }) => ({ x: tidy(x), y: tidy(y) })) ?? true,
    }),
  };
}
