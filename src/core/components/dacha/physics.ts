import type { Config } from '../../model/record.js';
import { collisionLayers } from '../../model/settings.js';
import type { ComponentDefinition, Validator } from '../define-component.js';
import { field } from '../field.js';
import { rules } from '../place.js';
import { fittedCollider, keepColliderSize } from './collider-fit.js';
import { count, disabled, factor, number, points, size } from './field-makers.js';

const { boolean, color, select } = field;

/** Whether the engine can scale the vector to length 1. */
function isDirection(x: unknown, y: unknown): boolean {
  const squaredLength = Number(x) ** 2 + Number(y) ** 2;
  return squaredLength !== 0 && squaredLength !== Infinity;
}

const noDirection = (other: string) => ({ key: 'field.direction', params: { other } }) as const;

export function validateCollider(types: readonly string[]): Validator {
  return rules((collider) => {
    collider.at('type').mustBeOneOf(types);
    collider.at('offsetX').mustBe('number');
    collider.at('offsetY').mustBe('number');
  });
}

const COLLIDERS = ['box', 'capsule', 'circle', 'segment'];

export const Collider: ComponentDefinition = {
  name: 'Collider',
  fields: {
    type: select(COLLIDERS),
    sizeX: size(10, { type: 'box' }),
    sizeY: size(10, { type: 'box' }),
    radius: size(5, { type: ['capsule', 'circle'] }),
    height: size(5, { type: 'capsule' }),
    ...points({ type: 'segment' }),
    offsetX: number(),
    offsetY: number(),
    layer: select(
      (project) => [
        'default',
        ...collisionLayers(project).map(({ id, name }) => ({ value: id, label: name })),
      ],
      { default: 'default' },
    ),
    debugColor: color({ default: '#4DFFB8' }),
    disabled,
  },
  validate: validateCollider(COLLIDERS),
  initial(defaults, sibling) {
    const { sizeX: _x, sizeY: _y, ...rest } = defaults;
    const fitted = fittedCollider(sibling);
    if (!fitted) return defaults;
    return { ...(fitted.type === 'box' ? defaults : rest), ...fitted };
  },
  adjust: keepColliderSize,
};

const dynamic = { type: 'dynamic' };

const lacksNormal = ({ oneWay, oneWayNormalX, oneWayNormalY }: Config): boolean =>
  Boolean(oneWay) && !isDirection(oneWayNormalX ?? 0, oneWayNormalY ?? 0);

export const RigidBody: ComponentDefinition = {
  name: 'RigidBody',
  fields: {
    type: select(['static', 'dynamic', 'kinematic']),
    mass: size(1, dynamic),
    gravityScale: factor(1, dynamic),
    linearDamping: factor(0, dynamic),
    angularDamping: factor(0, dynamic),
    lockRotation: boolean({ when: dynamic }),
    restitution: factor(0),
    friction: factor(0.6),
    oneWay: boolean(),
    // Up: a platform that is solid from above.
    oneWayNormalX: factor(0, { oneWay: true }),
    oneWayNormalY: factor(-1, { oneWay: true }),
    disabled,
  },
  validate(config, refuse) {
    if (lacksNormal(config)) refuse(['oneWayNormalY'], noDirection('oneWayNormalX'));
  },
  // A file may hold a zero normal that was hidden until now.
  adjust: (config, before) =>
    !before.oneWay && lacksNormal(config) ? { ...config, oneWayNormalY: -1 } : config,
};

const surface = { motionMode: 'surface' };

export const CharacterBody: ComponentDefinition = {
  name: 'CharacterBody',
  fields: {
    motionMode: select(['surface', 'free']),
    upDirectionX: factor(0, surface),
    upDirectionY: factor(-1, surface),
    maxSlopeAngle: number(45, surface),
    groundSnapDistance: size(1, surface),
    skinWidth: factor(0.1),
    maxSlides: count(4, 0),
    maxRecoveries: count(3, 0),
    disabled,
  },
  validate({ upDirectionX, upDirectionY }, refuse) {
    if (isDirection(upDirectionX ?? 0, upDirectionY ?? -1)) return;
    refuse(['upDirectionY'], noDirection('upDirectionX'));
  },
};

export const Interpolation: ComponentDefinition = {
  name: 'Interpolation',
  fields: { mode: select(['interpolate', 'extrapolate']), snapThreshold: size(0), disabled },
};
