import { objectsIn } from '../model/json.js';
import { audioGroups, collisionLayers, sortingLayers } from '../model/settings.js';
import type { ComponentDefinition } from './define-component.js';
import { field, type Condition, type Field, type Fields } from './field.js';

const { boolean, color, list, select, string, struct } = field;

const number = (value = 0, when?: Condition): Field => field.number({ default: value, when });
const size = (value: number, when?: Condition): Field =>
  field.number({ default: value, min: 0, when });
const factor = (value: number, when?: Condition): Field =>
  field.number({ default: value, step: 0.1, when });
const fraction = (value: number): Field =>
  field.number({ default: value, min: 0, max: 1, step: 0.05 });
const count = (value: number, min: number, when?: Condition): Field =>
  field.number({ default: value, min, integer: true, when });
const items = (fields: Fields, when?: Condition): Field =>
  list(struct({ id: field.id(), ...fields }), { when });
const points = (when: Condition): Fields => ({
  point1X: number(-5, when),
  point1Y: number(0, when),
  point2X: number(5, when),
  point2Y: number(0, when),
});

const disabled = boolean();
const sorting = {
  sortOffsetX: number(),
  sortOffsetY: number(),
  sortingLayer: select((project) => sortingLayers(project).map(({ name }) => name), {
    default: 'default',
  }),
};
const view = {
  ...sorting,
  // "substract" is how the engine spells it.
  blending: select(['normal', 'addition', 'substract', 'multiply']),
  opacity: fraction(1),
  disabled,
};
const image = {
  src: field.asset({ extensions: ['png'] }),
  width: size(10),
  height: size(10),
  slice: count(1, 1),
  flipX: boolean(),
  flipY: boolean(),
  color: color(),
};

const scalars = { string: string(), number: number(), boolean: boolean() };
const typed = (cases: Fields): Fields => ({
  type: select(Object.keys(cases)),
  value: field.switch('type', cases),
});
const attributes = items({ name: string(), ...typed({ ...scalars, array: list(string()) }) });
const emitted = { eventType: string(), attrs: attributes };

const stateId = select((_, { states }) =>
  objectsIn(states).flatMap(({ id, name }) =>
    typeof id === 'string'
      ? { value: id, label: typeof name === 'string' && name ? name : id }
      : [],
  ),
);
const timeline = { frames: items({ fields: attributes }), looped: boolean() };
const argument = struct(typed({ ...scalars, componentValue: string() }));
const conditions = items({
  type: select(['event', 'comparator']),
  props: field.switch('type', {
    event: struct({ eventType: string() }),
    comparator: struct({
      operation: select([
        'equals',
        'notEquals',
        'greater',
        'less',
        'greaterOrEqual',
        'lessOrEqual',
      ]),
      arg1: argument,
      arg2: argument,
    }),
  }),
});

const group = { type: 'group' };
const dynamic = { type: 'dynamic' };
const surface = { motionMode: 'surface' };
const rectangles = { type: ['rectangle', 'roundRectangle'] };

const components: Record<string, Fields> = {
  Transform: {
    offsetX: number(),
    offsetY: number(),
    rotation: number(),
    scaleX: factor(1),
    scaleY: factor(1),
  },
  Sprite: {
    ...image,
    fit: select(['stretch', 'repeat']),
    textureOffsetX: number(0, { fit: 'repeat' }),
    textureOffsetY: number(0, { fit: 'repeat' }),
    ...view,
  },
  Mesh: {
    ...image,
    ...view,
    material: field.optional(struct({ name: string(), options: field.json() })),
  },
  Shape: {
    type: select(['rectangle', 'roundRectangle', 'circle', 'ellipse', 'line']),
    sizeX: size(10, rectangles),
    sizeY: size(10, rectangles),
    radius: size(5, { type: ['roundRectangle', 'circle'] }),
    radiusX: size(5, { type: 'ellipse' }),
    radiusY: size(5, { type: 'ellipse' }),
    ...points({ type: 'line' }),
    fill: color({ allowEmpty: true }),
    strokeColor: color(),
    strokeWidth: size(0, { pixelLine: false }),
    strokeAlignment: fraction(0.5),
    pixelLine: boolean(),
    ...view,
  },
  BitmapText: {
    text: field.text({ default: 'Text' }),
    font: field.asset({ extensions: ['fnt', 'xml'] }),
    fontSize: size(10),
    align: select(['left', 'center', 'right', 'justify'], { default: 'center' }),
    color: color({ default: '#000000' }),
    ...view,
  },
  Camera: { zoom: field.number({ default: 1, min: 0, step: 0.1 }), current: boolean() },
  Collider: {
    type: select(['box', 'capsule', 'circle', 'segment']),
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
  RigidBody: {
    type: select(['static', 'dynamic', 'kinematic']),
    mass: size(1, dynamic),
    gravityScale: factor(1, dynamic),
    linearDamping: factor(0, dynamic),
    angularDamping: factor(0, dynamic),
    lockRotation: boolean({ when: dynamic }),
    restitution: factor(0),
    friction: factor(0.6),
    oneWay: boolean(),
    oneWayNormalX: factor(0, { oneWay: true }),
    oneWayNormalY: factor(0, { oneWay: true }),
    disabled,
  },
  CharacterBody: {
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
  AudioSource: {
    src: field.asset({ extensions: ['mp3', 'wav', 'ogg'] }),
    volume: fraction(1),
    looped: boolean(),
    autoplay: boolean(),
    group: select(
      (project) => [...new Set(['master', ...audioGroups(project).map(({ name }) => name)])],
      { default: 'master' },
    ),
  },
  Interpolation: { mode: select(['interpolate', 'extrapolate']), snapThreshold: size(0), disabled },
  Behaviors: { list: items({ name: string(), options: field.json() }) },
  KeyboardControl: {
    inputEventBindings: items({
      key: string(),
      pressed: boolean({ default: true }),
      keepEmit: boolean({ when: { pressed: true } }),
      ...emitted,
    }),
  },
  MouseControl: {
    inputEventBindings: items({
      event: select([
        'mousedown',
        'mouseup',
        'mousemove',
        'click',
        'contextmenu',
        'dblclick',
        'mouseenter',
        'mouseleave',
      ]),
      button: count(0, 0, { event: ['mousedown', 'mouseup'] }),
      ...emitted,
    }),
  },
  Animatable: {
    initialState: stateId,
    states: items({
      name: string(),
      type: select(['individual', 'group']),
      speed: factor(1),
      timeline: struct(timeline, { when: { type: 'individual' } }),
      pickMode: select(['1D', '2D'], { when: group }),
      pickProps: struct({ x: string(), y: field.optional(string()) }, { when: group }),
      substates: items(
        { name: string(), timeline: struct(timeline), x: number(), y: field.optional(number()) },
        group,
      ),
      transitions: items({ state: stateId, time: factor(0), conditions }),
    }),
  },
  PixiView: sorting,
  EditorMarker: {
    name: select([
      'point',
      'enemy',
      'area',
      'flag',
      'finish',
      'camera',
      'audio',
      'light',
      'debug',
      'alert',
    ]),
    color: color(),
  },
};

/** dacha's own components, with the defaults that its editor writes. */
export const builtInComponents: readonly ComponentDefinition[] = Object.entries(components).map(
  ([name, fields]) => ({ name, fields, removable: name !== 'Transform' }),
);
