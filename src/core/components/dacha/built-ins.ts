import { audioGroups } from '../../model/settings.js';
import type { ComponentDefinition } from '../define-component.js';
import { field } from '../field.js';
import { rules } from '../place.js';
import { typeProblem } from '../validate.js';
import { Animatable } from './animatable.js';
import { KeyboardControl, MouseControl } from './controls.js';
import { factor, items, number } from './field-makers.js';
import { CharacterBody, Collider, Interpolation, RigidBody } from './physics.js';
import { BitmapText, Mesh, PixiView, Shape, Sprite } from './views.js';

const { boolean, color, select, string } = field;

const placement = {
  offsetX: number(),
  offsetY: number(),
  rotation: number(),
  scaleX: factor(1),
  scaleY: factor(1),
};
const PLACEMENT_KEYS = Object.keys(placement);

const Transform: ComponentDefinition = {
  name: 'Transform',
  removable: false,
  fields: placement,
  // The engine has no default for these, and one that is no number spoils the whole matrix.
  validate(config, refuse) {
    for (const key of PLACEMENT_KEYS) {
      if (Number.isNaN(Number(config[key]))) refuse([key], typeProblem(config[key], 'number')!);
    }
  },
};

const Camera: ComponentDefinition = {
  name: 'Camera',
  fields: { zoom: field.number({ default: 1, min: 0, step: 0.1 }), current: boolean() },
};

const AudioSource: ComponentDefinition = {
  name: 'AudioSource',
  fields: {
    src: field.asset({ extensions: ['mp3', 'wav', 'ogg'] }),
    // A gain: above 1 it amplifies.
    volume: field.number({ default: 1, min: 0, step: 0.05 }),
    looped: boolean(),
    autoplay: boolean(),
    group: select(
      (project) => [...new Set(['master', ...audioGroups(project).map(({ name }) => name)])],
      { default: 'master' },
    ),
  },
};

const Behaviors: ComponentDefinition = {
  name: 'Behaviors',
  fields: { list: items({ name: string({ names: 'behaviors' }), options: field.json() }) },
  validate: rules((config) => config.at('list').items()),
};

const MARKERS = [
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
];

/** A component of dacha's editor. The engine throws on it unless the game registers its own. */
const EditorMarker: ComponentDefinition = {
  name: 'EditorMarker',
  addable: false,
  fields: { name: select(MARKERS), color: color() },
};

/** dacha's own components from 0.18 on, with defaults that the engine can start. */
export const builtInComponents: readonly ComponentDefinition[] = [
  Transform,
  Sprite,
  Mesh,
  Shape,
  BitmapText,
  Camera,
  Collider,
  RigidBody,
  CharacterBody,
  AudioSource,
  Interpolation,
  Behaviors,
  KeyboardControl,
  MouseControl,
  Animatable,
  PixiView,
  EditorMarker,
].map((definition) => ({ removable: true, ...definition }));

/** The engine reads these components' configs without asking whether they have one. */
export const NEED_CONFIG: ReadonlySet<string> = new Set(
  builtInComponents
    .map(({ name }) => name)
    .filter((name) => !['CharacterBody', 'Interpolation', 'EditorMarker'].includes(name)),
);
