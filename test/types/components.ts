import { defineComponent, field, type Json, type Stored } from 'scene-elements/core';
import {
  Behavior,
  builtWith,
  createWorld,
  System,
  type Actor,
  type ActorTemplate,
  type AssetHandle,
  type Built,
} from 'scene-elements/runtime';

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function same<A, B>(proof: Same<A, B>): void;

const Turret = defineComponent('Turret', {
  range: field.number({ min: 0 }),
  mode: field.select(['idle', { value: 'hunt', label: 'Hunting' }]),
  tags: field.multiSelect(['air', 'ground']),
  layer: field.select((project) => project.sceneIds),
  sweep: field.boolean({ when: { mode: 'idle' } }),
  barrel: field.actor(),
  ammo: field.template(),
  icon: field.optional(field.asset()),
  route: field.list(field.struct({ at: field.actor(), note: field.optional(field.text()) })),
  born: builtWith(field.number(), { build: (stored, { world }) => new Date(stored + world.time) }),
  extra: field.json(),
});

same<
  Stored<typeof Turret>,
  {
    range: number;
    mode: 'idle' | 'hunt';
    tags: readonly ('air' | 'ground')[];
    layer: string;
    sweep?: boolean;
    barrel: string;
    ammo: string;
    icon?: string | null;
    route: { at: string; note?: string | null }[];
    born: number;
    extra: Json;
  }
>(true);

same<
  Built<typeof Turret>,
  {
    range: number;
    mode: 'idle' | 'hunt';
    tags: readonly ('air' | 'ground')[];
    layer: string;
    sweep?: boolean;
    barrel: Actor;
    ammo: ActorTemplate;
    icon?: AssetHandle | undefined;
    route: { at: Actor; note?: string | undefined }[];
    born: Date;
    extra: Json;
  }
>(true);

// @ts-expect-error A default has the field's type.
field.number({ default: 'fast' });
// @ts-expect-error A select's default is one of its options.
field.select(['a', 'b'], { default: 'c' });
// @ts-expect-error Only numbers have a range.
field.string({ min: 1 });
// @ts-expect-error A custom template takes what the field stores.
builtWith(field.number(), { build: (stored: string) => stored });

class Aim extends Behavior<{ speed: number }> {
  override update(seconds: number): void {
    const turret = this.actor.getComponent(Turret);
    same<typeof turret, Built<typeof Turret> | undefined>(true);
    turret!.barrel.transform.rotation += this.options.speed * seconds;
    // @ts-expect-error The component has no such field.
    turret!.rnage = 1;
  }
}

declare const project: Parameters<typeof createWorld>[0];
createWorld(project, 'scene', { components: [Turret], behaviors: { Aim }, systems: { System } });
// @ts-expect-error A behaviour needs an actor, which a system is not given.
createWorld(project, 'scene', { systems: { Aim } });
