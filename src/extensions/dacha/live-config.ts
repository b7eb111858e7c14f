import type { Config, Json } from '../../core/index.js';
import type { Transform } from './engine-types.js';

type Members = Record<string, unknown>;

const isMembers = (value: unknown): value is Members => typeof value === 'object' && !!value;

/** dacha keeps `sizeX` as `size.x`, and a collider's or a shape's measures one level down. */
function memberFor(component: Members, key: string): unknown {
  for (const holder of [component, component.shape, component.geometry].filter(isMembers)) {
    const pair = /[XY]$/.test(key) && holder[key.slice(0, -1)];
    const value = isMembers(pair) ? pair[key.at(-1)!.toLowerCase()] : holder[key];
    if (value !== undefined) return value;
  }
  return undefined;
}

/** The keys of what a component holds beyond its stored fields, such as a body's velocity. */
function stateKeys(component: Members): string[] {
  return Object.entries(component).flatMap(([key, value]) => {
    if (key.startsWith('_')) return [];
    return isMembers(value) && 'x' in value && 'y' in value ? [`${key}X`, `${key}Y`] : key;
  });
}

export function transformConfig({ local }: Transform): Config {
  return {
    offsetX: local.position.x,
    offsetY: local.position.y,
    rotation: (local.rotation * 180) / Math.PI,
    scaleX: local.scale.x,
    scaleY: local.scale.y,
  };
}

/**
 * A live component in stored form: its numbers, switches and texts as they are now. Lists and
 * objects have any shape once they are built, so they stay as stored.
 */
export function liveConfig(
  component: object,
  stored: Config,
  pathOf: (text: string) => string,
): Config {
  const config: Record<string, Json> = { ...stored };
  const members = component as Members;
  for (const key of [...Object.keys(stored), ...stateKeys(members)]) {
    const value = memberFor(members, key);
    if (typeof value === 'string') config[key] = pathOf(value);
    else if (typeof value === 'boolean' || Number.isFinite(value)) config[key] = value as Json;
  }
  return config;
}
