import { cloneJson, isObject, objectsIn, type Json } from '../core/model/json.js';
import { optionsOf } from '../core/model/settings.js';
import type { LiveActor } from './actor.js';
import { ScriptError } from './errors.js';
import type { BehaviorClass, Script, ScriptOptions } from './scripts.js';
import type { ActorTree } from './actor-tree.js';
import type { World } from './world.js';

/** Where dacha's list of systems says that behaviours run. */
const BEHAVIOR_SYSTEM = 'BehaviorSystem';

interface Slot {
  readonly name: string;
  /** Undefined for one of our own systems, which comes ready made. */
  readonly Class?: BehaviorClass;
  readonly options: Json;
  readonly actor?: LiveActor;
  script?: Script;
  ended?: boolean;
}

/** Runs systems and behaviours, so that one that throws cannot keep the others from their step. */
export class ScriptRunner {
  readonly skipped = new Set<string>();
  /** Null stands for the behaviours. */
  readonly #systems: (Slot | null)[] = [];
  readonly #behaviors = new Map<LiveActor, Slot[]>();
  readonly #classes: Map<string, BehaviorClass>;
  readonly #world: World;
  #error: ScriptError | undefined;

  constructor(
    world: World,
    tree: ActorTree,
    { systems = {}, behaviors = {} }: ScriptOptions,
    builtIn: ReadonlyMap<string, Script>,
  ) {
    this.#world = world;
    this.#classes = new Map(Object.entries(behaviors));
    const classes = new Map(Object.entries(systems));
    const listed = objectsIn(world.project.settings.systems).map(({ name }) => name);
    for (const name of new Set([...listed, ...classes.keys(), BEHAVIOR_SYSTEM])) {
      if (typeof name !== 'string') continue;
      const Class = classes.get(name);
      const options = cloneJson(optionsOf(world.project, 'systems', name));
      const script = Class ? undefined : builtIn.get(name);
      if (Class || script) this.#systems.push({ name, Class, options, script });
      if (name === BEHAVIOR_SYSTEM) this.#systems.push(null);
      else if (!Class && !script) this.skipped.add(name);
    }

    for (const actor of tree.having('Behaviors')) this.#enlist(actor);
    tree.events.add(({ type, actor }) =>
      type === 'added' ? this.#enlist(actor) : this.#dismiss(actor),
    );
  }

  update(seconds: number): void {
    for (const system of this.#systems) {
      if (system) {
        this.#step(system, seconds);
        continue;
      }
      // Actors added from here on wait for the next step, or one that spawns itself never ends.
      for (const slots of [...this.#behaviors.values()]) {
        for (const slot of slots) this.#step(slot, seconds);
      }
    }
  }

  destroy(): void {
    for (const actor of this.#behaviors.keys()) this.#dismiss(actor);
    for (const system of this.#systems) if (system) this.#end(system);
  }

  /** Throws the first error since the last call. */
  rethrow(): void {
    const error = this.#error;
    this.#error = undefined;
    if (error) throw error;
  }

  #enlist(actor: LiveActor): void {
    const slots: Slot[] = [];
    for (const { name, options } of objectsIn(actor.peek('Behaviors')?.list)) {
      if (typeof name !== 'string' || !name) continue;
      const Class = this.#classes.get(name);
      if (Class) slots.push({ name, Class, actor, options: isObject(options) ? options : {} });
      else this.skipped.add(name);
    }
    if (slots.length) this.#behaviors.set(actor, slots);
  }

  #dismiss(actor: LiveActor): void {
    const slots = this.#behaviors.get(actor);
    this.#behaviors.delete(actor);
    for (const slot of slots ?? []) this.#end(slot);
  }

  #step(slot: Slot, seconds: number): void {
    let started = !!slot.script;
    try {
      if (!started && !slot.ended) {
        const { Class, actor, options } = slot;
        slot.script = new Class!({ world: this.#world, actor: actor!, options: options as never });
        if (!slot.ended) slot.script.start?.();
        started = true;
      }
      if (!slot.ended) slot.script!.update?.(seconds);
    } catch (cause) {
      this.#fail(slot, cause);
      // A script that could not start has nothing to update.
      slot.ended ||= !started;
    }
  }

  #end(slot: Slot): void {
    if (slot.ended) return;
    slot.ended = true;
    try {
      slot.script?.destroy?.();
    } catch (cause) {
      this.#fail(slot, cause);
    }
  }

  #fail({ name, actor }: Slot, cause: unknown): void {
    this.#error ??= new ScriptError(name, actor, cause);
  }
}
