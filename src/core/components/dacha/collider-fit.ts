import type { Config } from '../../model/record.js';
import { localMatrix, numberOr, tidy, type Point } from '../../resolve/matrix.js';

const length = (value: unknown, fallback: number): number => Math.abs(numberOr(value, fallback));

function box(sizeX: number, sizeY: number): Config {
  return { type: 'box', sizeX: tidy(sizeX), sizeY: tidy(sizeY) };
}

function aroundImage({ width, height, rotation }: Config): Config {
  const [x, y] = [length(width, 10), length(height, 10)];
  const [cos, sin] = localMatrix({ rotation: numberOr(rotation, 0) }).map(Math.abs) as number[];
  return box(x * cos! + y * sin!, x * sin! + y * cos!);
}

function aroundShape(shape: Config): Config {
  const { type, sizeX, sizeY, radius, radiusX, radiusY } = shape;
  if (type === 'circle') return { type, radius: length(radius, 5) };
  if (type === 'ellipse') return box(length(radiusX, 5) * 2, length(radiusY, 5) * 2);
  if (type !== 'line') return box(length(sizeX, 10), length(sizeY, 10));
  return {
    type: 'segment',
    point1X: numberOr(shape.point1X, -5),
    point1Y: numberOr(shape.point1Y, 0),
    point2X: numberOr(shape.point2X, 5),
    point2Y: numberOr(shape.point2Y, 0),
  };
}

/** The type and size of a collider that fits an actor's view. Configs are in today's spelling. */
export function fittedCollider(sibling: (name: string) => Config | undefined): Config | undefined {
  const enabled = (name: string): Config | undefined =>
    sibling(name)?.disabled ? undefined : sibling(name);
  const image = enabled('Sprite') ?? enabled('Mesh');
  if (image) return aroundImage(image);
  const shape = enabled('Shape');
  return shape && aroundShape(shape);
}

function extentOf(collider: Config): Point {
  const read = (key: string): number => numberOr(collider[key], 0);
  const { type } = collider;
  if (type === 'segment') {
    const side = Math.hypot(read('point2X') - read('point1X'), read('point2Y') - read('point1Y'));
    return { x: tidy(side), y: tidy(side) };
  }
  if (type === 'box') return { x: read('sizeX'), y: read('sizeY') };
  const width = read('radius') * 2;
  return { x: width, y: width + (type === 'capsule' ? read('height') : 0) };
}

/** A collider that changes its type goes on filling the same room. */
export function keepColliderSize(config: Config, before: Config): Config {
  if (config.type === before.type) return config;
  const { x, y } = extentOf(before);
  if (!(x > 0 && y > 0)) return config;
  const radius = Math.min(x, y) / 2;
  switch (config.type) {
    case 'box':
      return { ...config, sizeX: x, sizeY: y };
    case 'circle':
      return { ...config, radius };
    case 'capsule':
      // With no shaft it would be a circle.
      return y > x ? { ...config, radius, height: tidy(y - x) } : { ...config, radius };
    default:
      return { ...config, point1X: -x / 2, point2X: x / 2 };
  }
}
