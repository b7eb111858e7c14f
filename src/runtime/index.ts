export type { Actor, Transform } from './actor.js';
export type { AnimatedActor } from './animation/animated-actor.js';
export { AnimationRun } from './animation/animation-run.js';
export { livePath } from './animation/live-names.js';
export { readPath, splitPath, writePath, type PathParts } from './animation/live-paths.js';
export { animationStates } from './animation/states.js';
export type {
  AnimationClip,
  AnimationCondition,
  AnimationFrame,
  AnimationOperand,
  AnimationState,
  AnimationTransition,
} from './animation/states.js';
export type { AssetHandle } from './assets.js';
export { ScriptError, SpawnError } from './errors.js';
export { builtWith } from './field-template.js';
export type { Built, BuiltValue, FieldTemplate, SpawnContext } from './field-template.js';
export type { Input } from './input.js';
export type { PlayContext, PlayEngine, RunningGame } from './play-engine.js';
export { Player, type PlayOptions, type PlayState } from './player.js';
export { Behavior, System } from './scripts.js';
export type { BehaviorClass, BehaviorContext, SystemClass, SystemContext } from './scripts.js';
export type { ActorSpawner, ActorTemplate, Preloaded } from './spawner.js';
export { createWorld } from './world.js';
export type { Services, World, WorldCamera, WorldOptions } from './world.js';
