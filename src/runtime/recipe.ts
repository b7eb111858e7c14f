import { normalizeAssetPath } from '../core/assets/asset-path.js';
import {
  defaultValue,
  ownField,
  visibleFields,
  type FieldPath,
} from '../core/components/field-values.js';
import type { Field, Fields } from '../core/components/field.js';
import { modernConfig } from '../core/components/spellings.js';
import { invalidField, shapeProblem } from '../core/components/validate.js';
import { cloneJson, ownValue, type Json } from '../core/model/json.js';
import type { Config } from '../core/model/record.js';
import type { FieldTemplate, SpawnContext } from './field-template.js';
import type { ActorTemplate } from './spawner.js';

/** One spawn in progress, as field templates see it. */
export interface Build {
  /** The field being built, for the error if it fails. */
  path: FieldPath;
  asset(key: string): unknown;
  actor(reference: string): unknown;
  template(id: string): ActorTemplate;
  context(): SpawnContext;
}

type Maker = (build: Build) => unknown;
/** A value that every copy can share, because it is a primitive, or the way to make each its own. */
type Step = Maker | string | number | boolean | null | undefined;

const run = (step: Step, build: Build): unknown =>
  typeof step === 'function' ? step(build) : step;

const copyOf = (value: Json | undefined): Step =>
  typeof value === 'object' && value ? () => cloneJson(value) : value;

/** The kinds whose stored value must never be seen on a live actor. */
const REFERRING = /^(asset|actor|template|optional|list|struct|switch)$/;

/** Outside the recipe's methods, so that the closure keeps nothing of their work alive. */
function structMaker(shared: Record<string, unknown>, makers: readonly [string, Maker][]): Maker {
  return (build) => {
    const value = { ...shared };
    for (const [key, make] of makers) value[key] = make(build);
    return value;
  };
}

const conditionFree = new WeakMap<Fields, Map<string, Field>>();

/** `visibleFields`, worked out once where it cannot vary: a scene has a Transform per actor. */
function shownFields(fields: Fields, stored: Config): Map<string, Field> {
  let shown = conditionFree.get(fields);
  if (!shown) {
    shown = visibleFields(fields, stored);
    const varies = Object.values(fields).some(({ when, kind }) => when || kind === 'switch');
    if (!varies) conditionFree.set(fields, shown);
  }
  return shown;
}

/**
 * A component's template: its fields' templates applied to one stored config. All that can be
 * decided from the config is decided here, once, however many actors it then builds.
 */
export class ComponentRecipe {
  /** Whether the stored config fails to tell what was built: it holds a reference or runs code. */
  varies = false;
  readonly build: Maker;

  constructor(
    readonly name: string,
    readonly stored: Config,
    fields: Fields | undefined,
  ) {
    this.build = fields
      ? this.#struct(fields, modernConfig(name, stored), [])
      : (): Json => cloneJson(stored);
  }

  #struct(fields: Fields, stored: Config, path: FieldPath): Maker {
    const shown = shownFields(fields, stored);
    let shared: Record<string, unknown> = stored;
    const makers: [string, Maker][] = [];
    const put = (key: string, step: Step): void => {
      if (typeof step === 'function') makers.push([key, step]);
      else if (step === ownValue(stored, key)) return;
      shared = { ...shared, [key]: typeof step === 'function' ? undefined : step };
    };

    for (const [key, field] of shown)
      put(key, this.#field(field, ownValue(stored, key), path, key));
    for (const key in stored) {
      if (shown.has(key)) continue;
      const hidden = ownField(fields, key);
      const isRecipe = hidden && (REFERRING.test(hidden.kind) || 'builtWith' in hidden);
      put(key, isRecipe ? undefined : copyOf(stored[key]));
    }
    return structMaker(shared, makers);
  }

  #field(field: Field, given: Json | undefined, parent: FieldPath, key: string | number): Step {
    const stored =
      given ?? (given === null && field.kind === 'optional' ? undefined : defaultValue(field));
    const problem = shapeProblem(field, stored);
    const { builtWith } = field as { builtWith?: FieldTemplate<Json | undefined> };
    if (!problem && !builtWith && typeof stored !== 'object' && !REFERRING.test(field.kind)) {
      return stored;
    }

    const path = [...parent, key];
    const leaf =
      (make: Maker): Maker =>
      (build) => {
        build.path = path;
        return make(build);
      };
    if (problem) {
      return leaf(() => {
        throw invalidField([key], problem);
      });
    }
    if (builtWith) {
      this.varies = true;
      return leaf((build) => builtWith.build(stored && cloneJson(stored), build.context()));
    }
    switch (field.kind) {
      case 'asset': {
        const asset = normalizeAssetPath(stored as string);
        return asset ? leaf((build) => build.asset(asset)) : undefined;
      }
      case 'actor':
        this.varies = true;
        return leaf((build) => build.actor(stored as string));
      case 'template':
        return leaf((build) => build.template(stored as string));
      case 'optional': {
        // A reference that was switched on, but for which nothing was chosen, is not set either.
        const isSet = stored !== undefined && (stored !== '' || !REFERRING.test(field.item.kind));
        return isSet ? this.#field(field.item, stored, parent, key) : undefined;
      }
      case 'list': {
        const steps = (stored as Json[]).map((item, i) => this.#field(field.item, item, path, i));
        return (build) => steps.map((step) => run(step, build));
      }
      case 'struct':
        return this.#struct(field.fields, stored as Config, path);
      default:
        return copyOf(field.kind === 'json' && given === null ? null : stored);
    }
  }
}
