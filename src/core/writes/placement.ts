import type { Transaction } from '../document/transaction.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { builtComponent, worldMatrixOf } from '../resolve/build.js';
import {
  applyMatrix,
  decompose,
  invert,
  multiply,
  placementOf,
  tidy,
  type Matrix,
  type Placement,
  type Point,
} from '../resolve/matrix.js';
import { writeConfig } from './components.js';
import { reparent } from './tree.js';

function intoParent(project: Project, scope: Scope, parentId: string | null): Matrix {
  const inverse = invert(worldMatrixOf(project, scope, parentId));
  if (inverse) return inverse;
  throw new ProjectError('refused.flatParent', { name: project.tree(scope).get(parentId)!.name });
}

function checkFinite(values: readonly number[]): void {
  if (!values.every(Number.isFinite)) throw new ProjectError('refused.notFinite');
}

/** The offsets that put a child of `parentId` at a point of the world, or else at its origin. */
export function offsetsAt(
  project: Project,
  scope: Scope,
  parentId: string | null,
  at: Partial<Point>,
): Pick<Placement, 'offsetX' | 'offsetY'> {
  if (at.x === undefined && at.y === undefined) return { offsetX: 0, offsetY: 0 };
  const point = { x: at.x ?? 0, y: at.y ?? 0 };
  const { x, y } = applyMatrix(intoParent(project, scope, parentId), point);
  checkFinite([point.x, point.y, x, y]);
  return { offsetX: tidy(x), offsetY: tidy(y) };
}

function setPlacement(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  place: (current: Placement) => Placement,
): void {
  const config = builtComponent(tx.project, scope, record, 'Transform');
  const current = placementOf(config);
  const next = place(current);
  checkFinite(Object.values(next));
  const fields = Object.keys(next) as (keyof Placement)[];
  if (fields.every((field) => next[field] === current[field])) return;
  writeConfig(tx, scope, record, 'Transform', { ...config, ...next });
}

export function setWorldPosition(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  point: Point,
): void {
  checkFinite([point.x, point.y]);
  const { offsetX, offsetY } = offsetsAt(tx.project, scope, record.parentId, point);
  setPlacement(tx, scope, record, (current) => ({
    ...current,
    offsetX: offsetX === tidy(current.offsetX) ? current.offsetX : offsetX,
    offsetY: offsetY === tidy(current.offsetY) ? current.offsetY : offsetY,
  }));
}

export function setWorldMatrix(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  matrix: Matrix,
): void {
  const local = multiply(intoParent(tx.project, scope, record.parentId), matrix);
  setPlacement(tx, scope, record, (current) => decompose(local, current));
}

/** As `setWorldMatrix`, but under a scale of 0 there is no position to give, and it does nothing. */
export function tryWorldMatrix(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  matrix: Matrix,
): void {
  if (invert(worldMatrixOf(tx.project, scope, record.parentId))) {
    setWorldMatrix(tx, scope, record, matrix);
  }
}

/** Puts a record last under another parent, at the same place in the world if that can be. */
export function moveInPlace(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  parentId: string | null,
): void {
  const matrix = worldMatrixOf(tx.project, scope, record.id);
  const order = tx.project.tree(scope).nextOrder(parentId);
  tryWorldMatrix(tx, scope, reparent(tx, scope, record, parentId, order), matrix);
}
