import { field, type Config, type Field, type Fields } from '../../../core/index.js';
import { livePath, readPath, splitPath } from '../../../runtime/index.js';
import { puppetOf, type Puppet } from './puppet.js';
import type { Located } from './subject.js';

/** Something of an actor or of its children that a frame can set, or a condition read. */
export interface Property {
  readonly path: string;
  readonly children: readonly string[];
  readonly component: string;
  /** The keys of the stored field, or the rest of the path where no field is known. */
  readonly keys: readonly string[];
  /** Undefined for a path that leads to nothing that we know. */
  readonly field: Field | undefined;
  /** The whole component, which a select's options may depend on. */
  readonly config: Config;
}

/** A sprite or a mesh whose image is a strip of several frames. */
export interface Sheet {
  readonly path: string;
  readonly count: number;
}

const SCALAR_KINDS = ['number', 'boolean', 'string', 'text', 'color', 'select', 'asset'];
const IMAGES = ['Sprite', 'Mesh'];
const FRAME_KEY = 'currentFrame';

const vector = field.struct({ x: field.number(), y: field.number() });

/** What the engine works out while the game runs. */
const MOTION: Readonly<Record<string, Fields>> = {
  RigidBody: { linearVelocity: vector, angularVelocity: field.number() },
  CharacterBody: {
    velocity: vector,
    onGround: field.boolean(),
    onWall: field.boolean(),
    onCeiling: field.boolean(),
  },
};

/** The engine builds a shape from its `type` once, so setting that later leaves it half made. */
export const isFixed = (component: string, key: string): boolean =>
  component === 'Animatable' || (key === 'type' && ['Shape', 'Collider'].includes(component));

export function pathTo(children: readonly string[], component: string, property: string): string {
  return [
    ...children.flatMap((name) => ['children', name]),
    'components',
    component,
    property,
  ].join('.');
}

function* scalarsIn(fields: Fields, above: readonly string[] = []): Generator<[string[], Field]> {
  for (const [key, given] of Object.entries(fields)) {
    const inner = given.kind === 'optional' ? given.item : given;
    if (key.includes('.')) continue;
    if (inner.kind === 'struct') yield* scalarsIn(inner.fields, [...above, key]);
    else if (SCALAR_KINDS.includes(inner.kind)) yield [[...above, key], inner];
  }
}

function propertiesIn(actor: Puppet, children: readonly string[], component: string): Property[] {
  const config = actor.component(component);
  if (!config) return [];
  const { components } = actor.all.editor;
  const max = Math.max(0, Number(config.slice) - 1) || 0;
  const fields = {
    ...(IMAGES.includes(component) && {
      [FRAME_KEY]: field.number({ min: 0, max, integer: true }),
    }),
    ...(components.get(component)?.fields ?? components.fields(component, config)),
    ...MOTION[component],
  };
  return [...scalarsIn(fields)].flatMap(([keys, field]) => {
    const [first = '', ...inner] = keys;
    const property = [livePath(component, config, first), ...inner].join('.');
    const exists = readPath(actor, pathTo([], component, property)) !== undefined;
    if (!exists || isFixed(component, first)) return [];
    return {
      path: pathTo(children, component, property),
      children,
      component,
      keys,
      field,
      config,
    };
  });
}

/** Leaves out the children that no path can reach: a name with a dot, or the second of one name. */
function* reachable(
  actor: Puppet,
  names: readonly string[] = [],
): Generator<[Puppet, readonly string[]]> {
  yield [actor, names];
  const seen = new Set<string>();
  for (const { id, name } of actor.all.source.children(actor.id)) {
    if (name.includes('.') || seen.has(name)) continue;
    seen.add(name);
    yield* reachable(actor.all.get(id), [...names, name]);
  }
}

/** The names that lead to an actor of the branch. Undefined if no path can reach it. */
export function namesDownTo(root: Puppet, id: string): string[] | undefined {
  const names: string[] = [];
  for (let at = root.all.get(id); at !== root; at = at.parent!) {
    const name = at.node?.name;
    if (name === undefined || name.includes('.') || at.parent?.child(name) !== at) return undefined;
    names.unshift(name);
  }
  return names;
}

/** All of them, with those of images first. */
export function propertiesOf(at: Located): Property[] {
  return [...reachable(puppetOf(at))].flatMap(([actor, children]) => {
    const own = [...at.source.components(actor.node!).keys()];
    const names = new Set([...IMAGES, 'Transform', ...own]);
    return [...names].flatMap((component) => propertiesIn(actor, children, component));
  });
}

export function descend(root: Puppet, names: readonly string[]): Puppet | undefined {
  return names.reduce<Puppet | undefined>((actor, name) => actor?.child(name), root);
}

export function propertyAt(at: Located, path: string): Property {
  const { children, component = '', property: keys } = splitPath(path);
  const actor = descend(puppetOf(at), children);
  const known = actor && propertiesIn(actor, children, component).find((it) => it.path === path);
  return known ?? { path, children, component, keys, field: undefined, config: {} };
}

/** The branch's sheets, nearest first. */
export function sheetsOf(at: Located): Sheet[] {
  return [...reachable(puppetOf(at))].flatMap(([actor, children]) =>
    IMAGES.flatMap((component) => {
      const count = Math.floor(Number(at.source.component(actor.node!, component)?.slice));
      return count > 1 ? { path: pathTo(children, component, FRAME_KEY), count } : [];
    }),
  );
}
