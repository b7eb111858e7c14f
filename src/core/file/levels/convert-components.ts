import { modernConfig } from '../../components/spellings.js';
import { isObject, withKey } from '../../model/json.js';
import type { ComponentEntry, Config } from '../../model/record.js';

const FRAME_PATHS: readonly (readonly [RegExp, string])[] = [
  [/(components\.Sprite)\.material\.options(?=\.)/, '$1'],
  [/(components\.Collider)Container\.collider\.center(?=[XY]$)/, '$1.offset'],
  [/(components\.Collider)Container\.collider(?=\.)/, '$1'],
];

/** Animation frames and conditions name fields by dotted paths. */
function convertPath(_key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return FRAME_PATHS.reduce((path, [old, today]) => path.replace(old, today), value);
}

/** One component in today's spelling. A Sprite's rotation must already be in its Transform. */
export function convertComponent(name: string, config: Config): ComponentEntry {
  if (name === 'Sprite') {
    const sprite = withKey(modernConfig(name, config), 'rotation', undefined);
    return {
      name,
      config: {
        ...sprite,
        sortOffsetX: sprite.sortOffsetX ?? 0,
        sortOffsetY: sprite.sortOffsetY ?? 0,
      },
    };
  }
  if (name === 'ColliderContainer') {
    const { type, collider, ...rest } = config;
    const kind = typeof type === 'string' ? type.replace(/Collider$/, '') : 'box';
    const shape = modernConfig('Collider', isObject(collider) ? collider : {});
    return {
      name: 'Collider',
      config: { type: kind, ...shape, layer: 'default', disabled: false, ...rest },
    };
  }
  if (name === 'Transform' && !config.offsetZ)
    return { name, config: withKey(config, 'offsetZ', undefined) };
  if (name !== 'Animatable') return { name, config };
  return { name, config: JSON.parse(JSON.stringify(config), convertPath) as Config };
}
