import type { Config } from '../../core/model/record.js';
import {
  applyMatrix,
  IDENTITY,
  invert,
  localMatrix,
  multiply,
  type Matrix,
} from '../../core/resolve/matrix.js';
import type { AnimatedActor } from './animated-actor.js';

/** A property of dacha's Transform that is worked out from the stored fields. */
interface Derived {
  read(actor: AnimatedActor): number;
  write(actor: AnimatedActor, value: number): void;
}

/** The radians last written, since the way through degrees and back may change the last digit. */
const exactTurns = new WeakMap<AnimatedActor, { degrees: number; radians: number }>();

const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;

function worldMatrix(actor: AnimatedActor | undefined): Matrix {
  if (!actor) return IDENTITY;
  return multiply(worldMatrix(actor.parent), localMatrix(actor.component('Transform') as Config));
}

const turnOf = ([a, b]: Matrix): number => Math.atan2(b, a);

function turn(actor: AnimatedActor, radians: number, degrees = (radians * 180) / Math.PI): void {
  exactTurns.set(actor, { degrees, radians });
  actor.set('Transform', 'rotation', degrees);
}

function localTurn(actor: AnimatedActor): number {
  const degrees = Number(actor.component('Transform')?.rotation);
  const exact = exactTurns.get(actor);
  return exact?.degrees === degrees ? exact.radians : toRadians(degrees);
}

/** dacha reads a negative angle as one turn more. */
function toDegrees(radians: number): number {
  const degrees = (radians * 180) / Math.PI;
  return degrees < 0 ? degrees + 360 : degrees;
}

const worldRotation: Derived = {
  read: (actor) => turnOf(worldMatrix(actor)),
  write: (actor, value) => turn(actor, value - turnOf(worldMatrix(actor.parent))),
};

const worldPosition = (axis: 'x' | 'y'): Derived => ({
  read: (actor) => worldMatrix(actor)[axis === 'x' ? 4 : 5],
  write(actor, value) {
    const [, , , , x, y] = worldMatrix(actor);
    const intoParent = invert(worldMatrix(actor.parent));
    if (!intoParent) return;
    const local = applyMatrix(intoParent, { x, y, [axis]: value });
    actor.set('Transform', 'offsetX', local.x);
    actor.set('Transform', 'offsetY', local.y);
  },
});

function worldScale(field: 'scaleX' | 'scaleY'): Derived {
  const read = (actor: AnimatedActor | undefined): number => {
    const [a, b, c, d] = worldMatrix(actor);
    return field === 'scaleX' ? Math.hypot(a, b) : Math.hypot(c, d);
  };
  return {
    read,
    write: (actor, value) => actor.set('Transform', field, value / read(actor.parent)),
  };
}

/** By the path on the component. */
export const DERIVED_TRANSFORM: ReadonlyMap<string, Derived> = new Map<string, Derived>([
  ['local.rotation', { read: localTurn, write: (actor, value) => turn(actor, value) }],
  [
    'local.rotationDeg',
    {
      read: (actor) => toDegrees(localTurn(actor)),
      write: (actor, value) => turn(actor, toRadians(value), value),
    },
  ],
  ['world.position.x', worldPosition('x')],
  ['world.position.y', worldPosition('y')],
  ['world.scale.x', worldScale('scaleX')],
  ['world.scale.y', worldScale('scaleY')],
  ['world.rotation', worldRotation],
  [
    'world.rotationDeg',
    {
      read: (actor) => toDegrees(worldRotation.read(actor)),
      write: (actor, value) => worldRotation.write(actor, toRadians(value)),
    },
  ],
]);
