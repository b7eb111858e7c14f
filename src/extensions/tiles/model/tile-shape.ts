import {
  dataOf,
  type Config,
  type NodeRecord,
  type Point,
  type Project,
} from '../../../core/index.js';
import { FLIP_DIAGONAL, type Flip, type Pose } from './flip.js';
import { numberOf, objectOf, ownConfig, sizeOf } from './stored.js';

export interface Grid {
  readonly cellWidth: number;
  readonly cellHeight: number;
}

/** How a template sits in a cell of one grid. All members are plain, so two are easy to compare. */
export interface TileShape extends Pose {
  readonly width: number;
  readonly height: number;
  readonly offsetX: number;
  readonly offsetY: number;
  /** A tileset's tile stands on its cell's bottom left corner, as in Tiled. Others are centred. */
  readonly isTile: boolean;
  /**
   * What it is on a solid layer. `merged` is covered by the layer's boxes, and so is `replaced`,
   * whose own box is then switched off. `apart` is passable, or has a collider of another shape.
   */
  readonly collision: 'merged' | 'replaced' | 'apart';
}

export function poseOf(transform: Config | undefined): Pose {
  return {
    rotation: numberOf(transform?.rotation),
    scaleX: numberOf(transform?.scaleX, 1),
    scaleY: numberOf(transform?.scaleY, 1),
  };
}

/** A variant has its base's data. */
function inherited(project: Project, template: NodeRecord | undefined, key: string): unknown {
  const seen = new Set<NodeRecord>();
  for (let at = template; at && !seen.has(at); at = project.templates.get(at.templateId)) {
    const value = dataOf(at, key);
    if (value !== undefined) return value;
    seen.add(at);
  }
  return undefined;
}

export function isPassable(project: Project, templateId: string): boolean {
  return inherited(project, project.templates.get(templateId), 'passable') === true;
}

function isWallOfOneCell(template: NodeRecord, { cellWidth, cellHeight }: Grid): boolean {
  const { type, sizeX, sizeY, offsetX, offsetY } = ownConfig(template, 'Collider')!;
  const body = ownConfig(template, 'RigidBody');
  const fillsCell =
    type === 'box' && sizeX === cellWidth && sizeY === cellHeight && !offsetX && !offsetY;
  return fillsCell && body?.type === 'static' && !body.oneWay && !body.disabled;
}

function collisionOf(project: Project, id: string, grid: Grid): TileShape['collision'] {
  const template = project.templates.get(id);
  if (!template || isPassable(project, id)) return 'apart';
  const collider = ownConfig(template, 'Collider');
  if (!collider || collider.disabled) return 'merged';
  return isWallOfOneCell(template, grid) ? 'replaced' : 'apart';
}

export function shapeOf(project: Project, templateId: string, grid: Grid): TileShape {
  const template = project.templates.get(templateId);
  const tile = objectOf(inherited(project, template, 'tile') as Config);
  return {
    ...poseOf(ownConfig(template, 'Transform')),
    width: sizeOf(tile?.width) ?? grid.cellWidth,
    height: sizeOf(tile?.height) ?? grid.cellHeight,
    offsetX: numberOf(tile?.offsetX),
    offsetY: numberOf(tile?.offsetY),
    isTile: !!tile,
    collision: collisionOf(project, templateId, grid),
  };
}

/** From a cell's top left corner to the middle of what is in it. */
export function anchorOf(
  shape: Pick<TileShape, 'width' | 'height' | 'offsetX' | 'offsetY' | 'isTile'>,
  flip: Flip,
  { cellHeight }: Grid,
): Point {
  const isTurned = shape.isTile && flip & FLIP_DIAGONAL;
  const [width, height] = isTurned ? [shape.height, shape.width] : [shape.width, shape.height];
  return { x: width / 2 + shape.offsetX, y: cellHeight - height / 2 + shape.offsetY };
}
