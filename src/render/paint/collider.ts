import type { Config } from '../../core/model/record.js';
import {
  applyMatrix,
  invert,
  numberOr,
  type Matrix,
  type Point,
} from '../../core/resolve/matrix.js';
import { boxAround, rectOf, transformBox, union, type Box } from '../box.js';
import { distanceToSegment } from '../segment.js';
import { cssColor } from './color.js';
import type { Surface } from './surface.js';

/** A collider at its world size, in a frame that only turns and moves it. */
interface Outline {
  readonly frame: Matrix;
  readonly box: Box;
  readonly cornerRadius?: number;
  /** The ends of a segment. */
  readonly ends?: readonly [Point, Point];
}

/**
 * The engine takes an angle and two unsigned scales from the world matrix. So a collider is never
 * sheared or mirrored, and round ones stay round, at the larger scale.
 */
export function colliderOutline(config: Config, [a, b, c, d, worldX, worldY]: Matrix): Outline {
  const angle = Math.atan2(b, a);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const frame: Matrix = [cos, sin, -sin, cos, worldX, worldY];
  const [scaleX, scaleY] = [Math.hypot(a, b), Math.hypot(c, d)];
  const read = (key: string): number => numberOr(config[key], 0);
  const x = read('offsetX') * scaleX;
  const y = read('offsetY') * scaleY;

  if (config.type === 'segment') {
    const end = (name: string): Point => ({
      x: x + read(`${name}X`) * scaleX,
      y: y + read(`${name}Y`) * scaleY,
    });
    const [from, to] = [end('point1'), end('point2')];
    return {
      frame,
      ends: [from, to],
      box: union(boxAround(from.x, from.y), boxAround(to.x, to.y))!,
    };
  }
  if (config.type === 'circle' || config.type === 'capsule') {
    const radius = Math.abs(read('radius')) * Math.max(scaleX, scaleY);
    const shaft = config.type === 'capsule' ? Math.abs(read('height')) * scaleY : 0;
    return { frame, cornerRadius: radius, box: boxAround(x, y, radius, radius + shaft / 2) };
  }
  const [width, height] = [Math.abs(read('sizeX')) * scaleX, Math.abs(read('sizeY')) * scaleY];
  return { frame, box: boxAround(x, y, width / 2, height / 2) };
}

/** In the world. */
export function colliderBox(config: Config, matrix: Matrix): Box {
  const { box, frame } = colliderOutline(config, matrix);
  return transformBox(box, frame);
}

/** How far a point of the world is outside the outline. Inside, it is negative. */
export function colliderDistance(config: Config, matrix: Matrix, point: Point): number {
  const { frame, box, cornerRadius = 0, ends } = colliderOutline(config, matrix);
  const local = applyMatrix(invert(frame) ?? frame, point);
  if (ends) return distanceToSegment(local, ...ends);
  const x = Math.max(box.minX - local.x, local.x - box.maxX) + cornerRadius;
  const y = Math.max(box.minY - local.y, local.y - box.maxY) + cornerRadius;
  return Math.hypot(Math.max(x, 0), Math.max(y, 0)) + Math.min(Math.max(x, y), 0) - cornerRadius;
}

export function colliderColor(config: Config): string {
  return cssColor(config.debugColor, '#4dffb8');
}

export function paintCollider(surface: Surface, matrix: Matrix, config: Config): void {
  const { context } = surface;
  const { frame, box, cornerRadius = 0, ends } = colliderOutline(config, matrix);
  surface.useMatrix(frame);
  context.beginPath();
  if (ends) for (const { x, y } of ends) context.lineTo(x, y);
  else context.roundRect(...rectOf(box), cornerRadius);
  surface.strokeOnScreen(colliderColor(config));
}
