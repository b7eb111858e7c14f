import { cloneJson, isObject, objectsIn, type Json } from '../core/model/json.js';
import { optionsOf } from '../core/model/settings.js';
import { onRejection } from '../core/thrown.js';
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
  readonly #onRejected: ScriptOptions['onRejected'];
  #running: Slot | undefined;
  #error: ScriptError | undefined;
  #isDestroyed = false;

  constructor(
    world: World,
    tree: ActorTree,
    { systems = {}, behaviors = {}, onRejected }: ScriptOptions,
    builtIn: ReadonlyMap<string, Script>,
  ) {
    this.#world = world;
    this.#onRejected = onRejected;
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

  /** A listener that a script is adding counts as that script's code. */
  adopt<Event>(listener: (event: Event) => void): (event: Event) => void {
    const slot = this.#running;
    return slot ? (event) => this.#run(slot, () => listener(event)) : listener;
  }

  destroy(): void {
    this.#isDestroyed = true;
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
    if (!slot.script && !slot.ended) this.#start(slot);
    if (!slot.ended) this.#run(slot, () => slot.script!.update?.(seconds));
  }

  #start(slot: Slot): void {
    const { Class, actor, options } = slot;
    const start = (): unknown => {
      slot.script = new Class!({ world: this.#world, actor: actor!, options: options as never });
      return slot.ended || slot.script.start?.();
    };
    // A script that could not start has nothing to update.
    this.#run(slot, start, () => (slot.ended = true));
  }

  #end(slot: Slot): void {
    if (slot.ended) return;
    slot.ended = true;
    this.#run(slot, () => slot.script?.destroy?.());
  }

  /** All of a script's code runs through here, so that its faults name it. */
  #run(slot: Slot, code: () => unknown, onFault?: () => void): void {
    const named = (cause: unknown): ScriptError => {
      onFault?.();
      return new ScriptError(slot.name, slot.actor, cause);
    };
    const outer = this.#running;
    this.#running = slot;
    try {
      onRejection(code(), (cause) => this.#rejected(named(cause)));
    } catch (cause) {
      this.#keep(named(cause));
    } finally {
      this.#running = outer;
    }
  }

  #keep(error: ScriptError): void {
    this.#error ??= error;
  }

  #rejected(error: ScriptError): void {
    if (this.#onRejected) this.#onRejected(error);
    // No step is left to throw it.
    else if (this.#isDestroyed) console.error(error);
    else this.#keep(error);
  }
}
