import type { TiledProperties, TiledProperty } from '../format/index.js';

// Properties such as `Health.points`, which is how an export writes components.

/** The map itself says how a thing looks, and an animation's frames are not among its tiles. */
const DRAWING = ['Sprite', 'Mesh', 'Shape', 'BitmapText', 'Animatable'];
const COLLIDER_SHAPE = /^Collider\.(type|radius|height|(size|offset|point[12])[XY])$/;

/** Without those that only repeat a thing's shape, which may have been changed in Tiled since. */
export function withoutShape(properties: TiledProperties): TiledProperties {
  // The object then has the outline of what it drew, and not of its collider.
  if (properties.has('Shape.type')) return properties;
  return new Map([...properties].filter(([name]) => !COLLIDER_SHAPE.test(name)));
}

/** The component that a property is a field of, or that it stands for by being true. */
export function componentOf(name: string, { value }: TiledProperty): string | undefined {
  const [head] = name.split('.') as [string];
  return (head !== name || value === true) && !DRAWING.includes(head) ? head : undefined;
}

/** The members of what the first part of each name stands for: `Patrol.to.x` is `x` in `to`. */
export function membersOf(properties: TiledProperties): TiledProperties {
  const members = new Map<string, TiledProperty>();
  const inner = new Map<string, Map<string, TiledProperty>>();
  for (const [name, property] of properties) {
    const [, ...steps] = name.split('.');
    const [key] = steps;
    if (key === undefined) continue;
    if (steps.length === 1) members.set(key, property);
    else inner.set(key, (inner.get(key) ?? new Map()).set(steps.join('.'), property));
  }
  for (const [key, each] of inner) members.set(key, { type: 'class', value: membersOf(each) });
  return members;
}
