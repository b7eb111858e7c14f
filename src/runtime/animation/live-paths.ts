import { ProjectError } from '../../core/project-error.js';
import type { AnimatedActor } from './animated-actor.js';
import { isStoredOnly, liveOnlyValues, renamedFields } from './live-names.js';
import { DERIVED_TRANSFORM } from './live-transform.js';

type Values = Record<string, unknown>;

/** A path taken apart: `children.Tower.components.Mesh.sortOffset.x`. */
export interface PathParts {
  /** The names of the children that it goes through. */
  readonly children: readonly string[];
  /** Undefined when the path ends on an actor, or on a property of one. */
  readonly component: string | undefined;
  readonly property: readonly string[];
}

export function splitPath(path: string | readonly string[]): PathParts {
  const steps = typeof path === 'string' ? path.split('.') : path;
  const children: string[] = [];
  let at = 0;
  for (; steps[at] === 'children' && at + 1 < steps.length; at += 2) children.push(steps[at + 1]!);
  const component = steps[at] === 'components' ? steps[at + 1] : undefined;
  return { children, component, property: steps.slice(component === undefined ? at : at + 2) };
}

function descend(root: AnimatedActor, names: readonly string[]): AnimatedActor | undefined {
  return names.reduce<AnimatedActor | undefined>((actor, name) => actor?.child(name), root);
}

/** The keys that lead to a live property in our own component. None if dacha has no such property. */
function storedKeys(component: string, values: Values, property: readonly string[]): string[] {
  const renamed = renamedFields(component, values);
  const name = property.join('.');
  if (Object.hasOwn(renamed, name)) return [renamed[name]!];
  return isStoredOnly(component, values, property[0]!) ? [] : [...property];
}

function fieldOf(component: string, values: Values, field: string): unknown {
  return values[field] === undefined ? liveOnlyValues(component)[field] : values[field];
}

/** What dacha's Animator would read at a path. Undefined where the path leads nowhere. */
export function readPath(root: AnimatedActor, path: string | readonly string[]): unknown {
  const { children, component = '', property } = splitPath(path);
  const actor = descend(root, children);
  const values = actor?.component(component);
  if (!actor || !values || !property.length) return values;
  const derived = component === 'Transform' && DERIVED_TRANSFORM.get(property.join('.'));
  if (derived) return derived.read(actor);
  const [field, ...inner] = storedKeys(component, values, property);
  if (field === undefined) return undefined;
  return inner.reduce(
    (value, key) => (value as Values | undefined)?.[key],
    fieldOf(component, values, field),
  );
}

const isHolder = (value: unknown): value is Values => typeof value === 'object' && value !== null;

/** Sets a property as a frame does. A path that leads nowhere does nothing, and one on an actor throws. */
export function writePath(root: AnimatedActor, path: string, value: unknown): void {
  const { children, component, property } = splitPath(path);
  const actor = descend(root, children);
  if (!actor) return;
  if (component === undefined && property.length < 2) {
    throw new ProjectError('animator.actorProperty', { path });
  }
  const values = component !== undefined && actor.component(component);
  if (!values || property.includes('__proto__')) return;
  const derived = component === 'Transform' && DERIVED_TRANSFORM.get(property.join('.'));
  if (derived) return derived.write(actor, Number(value));

  const [field, ...inner] = storedKeys(component, values, property);
  if (field === undefined) return;
  const last = inner.pop();
  if (last === undefined) {
    if (values[field] !== value) actor.set(component, field, value);
    return;
  }
  const outer = fieldOf(component, values, field);
  // Only the component's own objects are entered, so a file cannot reach a prototype.
  const holder = inner.reduce(
    (at, key) => (isHolder(at) && Object.hasOwn(at, key) ? at[key] : undefined),
    outer,
  );
  if (!isHolder(holder) || holder[last] === value) return;
  holder[last] = value;
  actor.set(component, field, outer);
}
