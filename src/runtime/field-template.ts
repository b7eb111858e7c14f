import type {
  AbsentKeys,
  ComponentDefinition,
  Flatten,
  StoredValue,
} from '../core/components/define-component.js';
import type { Field } from '../core/components/field.js';
import type { Actor } from './actor.js';
import type { AssetHandle } from './assets.js';
import type { ActorTemplate } from './spawner.js';
import type { Services, World } from './world.js';

/** What a stored value needs in order to become a live one. */
export interface SpawnContext {
  /**
   * The actor being built. Its whole branch is in place, but only the components before this one
   * are built: parents come first, and an actor's components in their order.
   */
  readonly actor: Actor;
  readonly world: World;
  readonly services: Services;
  /** The shared handle of a path, which the actor holds until it is removed. */
  asset(path: string): AssetHandle;
  /** The actor that a stored reference means in this copy. Throws when there is none. */
  findActor(reference: string): Actor;
}

/** Builds a field's live value, once per spawn. `stored` is a copy, and the template's to keep. */
export interface FieldTemplate<Stored = never, Value = unknown> {
  build(stored: Stored, context: SpawnContext): Value;
}

/** What a field's template is given: an optional that is not set gives undefined. */
type Recipe<F> = F extends { kind: 'optional'; item: infer Item }
  ? StoredValue<Item> | undefined
  : StoredValue<F>;

/** The same field, built by `template` in place of its kind's own. Editing never runs it. */
export function builtWith<F extends Field, Value>(
  field: F,
  template: FieldTemplate<Recipe<F>, Value>,
): F & { readonly builtWith: FieldTemplate<never, Value> } {
  return { ...field, builtWith: template };
}

/** The type of a field's value on a live actor. */
export type BuiltValue<F> = F extends { builtWith: FieldTemplate<never, infer Value> }
  ? Value
  : F extends { kind: 'asset' }
    ? AssetHandle | undefined
    : F extends { kind: 'actor' }
      ? Actor
      : F extends { kind: 'template' }
        ? ActorTemplate
        : F extends { kind: 'optional'; item: infer Item }
          ? BuiltValue<Item> | undefined
          : F extends { kind: 'list'; item: infer Item }
            ? BuiltValue<Item>[]
            : F extends { kind: 'struct'; fields: infer Shape }
              ? BuiltFields<Shape>
              : F extends { kind: 'switch'; cases: infer Cases }
                ? BuiltValue<Cases[keyof Cases]>
                : StoredValue<F>;

type BuiltFields<Shape> = Flatten<
  { -readonly [Key in Exclude<keyof Shape, AbsentKeys<Shape>>]: BuiltValue<Shape[Key]> } & {
    -readonly [Key in AbsentKeys<Shape>]?: BuiltValue<Shape[Key]>;
  }
>;

/** A component on a live actor: `Built<typeof Turret>`. */
export type Built<Definition extends ComponentDefinition> = BuiltFields<Definition['fields']>;
