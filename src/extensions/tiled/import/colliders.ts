import type { Config, Point } from '../../../core/index.js';
import type { TiledObjectFields } from '../format/index.js';
import { ORIGIN, plus, rotated, tidy, transformOf } from './geometry.js';
import type { Job } from './job.js';
import { joinComponents } from './made.js';
import type { Notes } from './messages.js';
import type { MadeRecords } from './stored.js';

/** One collider. It is centred on its place, so that mirroring its parent leaves it right. */
export interface Piece extends Point {
  readonly rotation: number;
  readonly components: Readonly<Record<string, Config>>;
}

export interface Outline {
  /** From the object's position, before it is rotated. The pieces are measured from here. */
  readonly centre: Point;
  readonly pieces: readonly Piece[];
}

const ELLIPSE_SIDES = 16;

function segments(points: readonly Point[], isClosed: boolean): Piece[] {
  const ends = isClosed && points.length > 2 ? [...points, points[0]!] : points;
  return ends.slice(1).flatMap((to, index) => {
    const from = ends[index]!;
    const half = tidy(Math.hypot(to.x - from.x, to.y - from.y) / 2);
    const Collider = { type: 'segment', point1X: -half, point1Y: 0, point2X: half, point2Y: 0 };
    const rotation = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    return half ? { ...middle, rotation, components: { Collider } } : [];
  });
}

function cornersOf({ shape, width, height }: TiledObjectFields): Point[] {
  const around = (count: number, radius: number, start: number): Point[] =>
    Array.from({ length: count }, (_, index) => {
      const { x, y } = rotated({ x: radius, y: 0 }, start + (index * 360) / count);
      return { x: ((x + 1) * width) / 2, y: ((y + 1) * height) / 2 };
    });
  return shape.kind === 'rectangle' ? around(4, Math.SQRT2, 225) : around(ELLIPSE_SIDES, 1, 0);
}

function roundCollider(width: number, height: number): Config {
  const radius = Math.min(width, height) / 2;
  return width === height
    ? { type: 'circle', radius }
    : { type: 'capsule', radius, height: tidy(Math.abs(width - height)) };
}

/** dacha has no polygons, so each side is a segment. */
function trace(
  object: TiledObjectFields,
  slant: ((point: Point) => Point) | undefined,
  notes: Notes,
  name: string,
): Outline {
  const { shape, width, height } = object;
  const { kind } = shape;
  if ('points' in shape) {
    const points = slant ? shape.points.map(slant) : shape.points;
    return { centre: ORIGIN, pieces: segments(points, kind === 'polygon') };
  }
  const isArea = ['rectangle', 'ellipse', 'capsule'].includes(kind) && width >= 0 && height >= 0;
  if (!isArea || (!width && !height)) return { centre: ORIGIN, pieces: [] };
  if (!width || !height) {
    const end = { x: width, y: height };
    return { centre: ORIGIN, pieces: segments([ORIGIN, slant?.(end) ?? end], false) };
  }
  if (slant) return { centre: ORIGIN, pieces: segments(cornersOf(object).map(slant), true) };

  if (kind === 'ellipse' && width !== height) notes.add('ellipse', { name });
  const isBox = kind === 'rectangle';
  const Collider = isBox
    ? { type: 'box', sizeX: width, sizeY: height }
    : roundCollider(width, height);
  // A capsule stands upright.
  const rotation = !isBox && width > height ? 90 : 0;
  return {
    centre: { x: width / 2, y: height / 2 },
    pieces: [{ ...ORIGIN, rotation, components: { Collider } }],
  };
}

/** The colliders that trace a shape, as far as the project's version of dacha has them. */
export function outlineOf(
  { editor, notes }: Job,
  object: TiledObjectFields,
  slant: ((point: Point) => Point) | undefined,
  name: string,
): Outline {
  const { centre, pieces } = trace(object, slant, notes, name);
  const field = editor.components.get('Collider')?.fields.type;
  const types = field?.kind === 'select' && Array.isArray(field.options) ? field.options : [];
  const known = pieces.filter(({ components }) => types.includes(components.Collider!.type));
  if (known.length < pieces.length) notes.add('collider', { name });
  return { centre, pieces: known };
}

/** The pieces of an outline, for an object at `place` that is turned by `rotation`. */
export function placePieces({ centre, pieces }: Outline, place: Point, rotation: number): Piece[] {
  return pieces.map((piece) => ({
    ...piece,
    ...plus(place, rotated(plus(centre, piece), rotation)),
    rotation: piece.rotation + rotation,
  }));
}

/**
 * A lone upright piece is the record's own collider. Otherwise each piece is a child. `given` are
 * the components from the record's properties, whose Collider is about each piece.
 */
export function attachPieces(
  parentId: string,
  pieces: readonly Piece[],
  given: Record<string, Config>,
): { components: Record<string, Config>; children: MadeRecords } {
  const [first] = pieces;
  if (pieces.length === 1 && first!.rotation % 180 === 0) {
    const { x, y, components } = first!;
    const Collider = { ...components.Collider, offsetX: tidy(x), offsetY: tidy(y) };
    return { components: joinComponents(components, { Collider }, given), children: new Map() };
  }
  const { Collider = {}, ...others } = given;
  const children: MadeRecords = new Map(
    pieces.map((piece, index) => [
      `${parentId}/${index + 1}`,
      {
        name: `Collider ${index + 1}`,
        parentId,
        components: joinComponents({ Transform: transformOf(piece) }, piece.components, {
          Collider,
        }),
        data: { tiled: { piece: true } },
      },
    ]),
  );
  return { components: pieces.length ? others : given, children };
}
