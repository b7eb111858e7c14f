import { count, items, number, size } from '../components/dacha/field-makers.js';
import { field, type Fields } from '../components/field.js';
import type { SystemDefinition } from './define-script.js';
import type { ScriptKind } from './script-kinds.js';

const windowNodeId = field.string({ default: 'root' });

const input = {
  useWindow: field.boolean({ default: true }),
  windowNodeId: { ...windowNodeId, when: { useWindow: false } },
};

/** In the order in which a game runs them best: input, then movement, then drawing. */
const systems: SystemDefinition[] = [
  { name: 'CameraSystem', fields: { windowNodeId }, components: ['Camera'] },
  { name: 'KeyboardInputSystem', fields: input },
  { name: 'MouseInputSystem', fields: input, needs: ['CameraSystem'] },
  {
    name: 'KeyboardControlSystem',
    components: ['KeyboardControl'],
    needs: ['KeyboardInputSystem'],
  },
  { name: 'MouseControlSystem', components: ['MouseControl'], needs: ['MouseInputSystem'] },
  { name: 'BehaviorSystem', components: ['Behaviors'] },
  { name: 'CharacterController', components: ['CharacterBody'], needs: ['PhysicsSystem'] },
  {
    name: 'PhysicsSystem',
    fields: {
      gravityX: number(0),
      gravityY: number(980),
      solverIterations: count(8, 1),
      maxAllowedPenetration: field.number({ default: 0.5, min: 0, step: 0.1 }),
      maxBiasVelocity: size(60),
    },
    components: ['RigidBody'],
  },
  { name: 'Interpolator', components: ['Interpolation'] },
  { name: 'Animator', components: ['Animatable'] },
  { name: 'AudioSystem', components: ['AudioSource'] },
  {
    name: 'Renderer',
    fields: {
      windowNodeId,
      backgroundColor: field.color({ default: '#000' }),
      filterEffects: items({
        name: field.string({ names: 'filterEffects' }),
        options: field.json(),
      }),
    },
    components: ['Sprite', 'Mesh', 'Shape', 'BitmapText', 'PixiView'],
    needs: ['CameraSystem'],
  },
  { name: 'UIBridge' },
  { name: 'GameStatsMeter', fields: { frequency: size(1) } },
];

const BEFORE_18: Record<string, Fields> = {
  PhysicsSystem: { gravity: number(980) },
  GameStatsMeter: { frequency: size(1000) },
  // Filter effects came with 0.17, and the key's presence is how that version is told.
  Renderer: { windowNodeId, backgroundColor: field.color({ default: '#000' }) },
};

/** The systems of dacha 0.15 to 0.17. */
export const olderSystems: readonly SystemDefinition[] = systems
  .filter(({ name }) => name !== 'CharacterController' && name !== 'Interpolator')
  .map((system) => ({ ...system, fields: BEFORE_18[system.name] ?? system.fields }));

const fileOf = (name: string, ...extensions: string[]): SystemDefinition => ({
  name,
  fields: { src: field.asset({ extensions }) },
});

/** The events that dacha sends to actors. */
const EVENTS = ['CollisionEnter', 'CollisionStay', 'CollisionLeave', 'CharacterHit'];

/** What dacha itself brings of each kind. */
export const dachaScripts: Readonly<Record<ScriptKind, readonly SystemDefinition[]>> = {
  systems,
  behaviors: [],
  shaders: [],
  filterEffects: [],
  assetKinds: [
    fileOf('texture', 'png'),
    fileOf('audio', 'mp3', 'wav', 'ogg'),
    fileOf('bitmapFont', 'fnt', 'xml'),
  ],
  events: EVENTS.map((name) => ({ name })),
};
