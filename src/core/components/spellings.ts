import { isList, isObject, ownValue, withKey, type Json } from '../model/json.js';
import type { Project } from '../model/project.js';
import { configOf, NO_CONFIG, type Config } from '../model/record.js';
import { optionsOf, rendererName } from '../model/settings.js';
import { allRecords } from './uses.js';

/** One key of dacha 0.15 to 0.17, and the keys that took its place. */
interface Spelling {
  readonly old: string;
  readonly keys: readonly string[];
  read(stored: Json): readonly (Json | undefined)[];
  write(values: readonly (Json | undefined)[], stored: Json | undefined): Json;
}

const renamed = (old: string, key: string): Spelling => ({
  old,
  keys: [key],
  read: (stored) => [stored],
  write: ([value]) => value!,
});

const sortCenter: Spelling = {
  old: 'sortCenter',
  keys: ['sortOffsetX', 'sortOffsetY'],
  read: (stored) => (isList(stored) ? stored : [stored, stored]),
  write: ([x = 0, y = 0]) => [x, y],
};

const objectOr = (value: Json | undefined, fallback: Config): Config =>
  isObject(value) ? value : fallback;

const material: Spelling = {
  old: 'material',
  keys: ['color', 'blending', 'opacity'],
  read: (stored) => material.keys.map((key) => objectOr(objectOr(stored, {}).options, {})[key]),
  write(values, stored) {
    const outer = objectOr(stored, { type: 'basic' });
    const options = material.keys.reduce(
      (inner, key, index) => withKey(inner, key, values[index]),
      objectOr(outer.options, {}),
    );
    return { ...outer, options };
  },
};

const SPELLINGS = new Map<string, readonly Spelling[]>([
  ['Sprite', [sortCenter, material]],
  ['Shape', [sortCenter, renamed('width', 'sizeX'), renamed('height', 'sizeY')]],
  ['Mesh', [sortCenter]],
  ['BitmapText', [sortCenter]],
  ['PixiView', [sortCenter]],
  ['Collider', [renamed('centerX', 'offsetX'), renamed('centerY', 'offsetY')]],
]);

const hasModern = (config: Config, { keys }: Spelling): boolean =>
  keys.some((key) => key in config);

/** Old keys survive upgrades. Beside its successor, the engine ignores one, and so do we. */
const usesOld = (config: Config, spelling: Spelling): boolean =>
  spelling.old in config && !hasModern(config, spelling);

/** Whether a config is spelled as before 0.18. Undefined when it does not tell. */
function isOld(name: string, config: Config): boolean | undefined {
  const telling = SPELLINGS.get(name)?.find(
    (spelling) => spelling !== material && (spelling.old in config || hasModern(config, spelling)),
  );
  return telling && usesOld(config, telling);
}

const modernized = new WeakMap<Config, Config>();

/**
 * A stored config in today's spelling; the same object when it is already. `Sprite.rotation`, the
 * degrees added for the sprite alone, has no successor: it stays, unless the config was saved by
 * an engine that ignores it. So pass stored configs only, never a result of this function.
 */
export function modernConfig(name: string, config: Config): Config {
  const spellings = SPELLINGS.get(name);
  if (!spellings) return config;
  const dropsRotation = name === 'Sprite' && 'rotation' in config && hasModern(config, sortCenter);
  if (!dropsRotation && !spellings.some(({ old }) => old in config)) return config;

  let modern = modernized.get(config);
  if (!modern) {
    const entries = Object.entries(config).flatMap(([key, value]) => {
      const spelling = spellings.find(({ old }) => old === key);
      if (!spelling) return dropsRotation && key === 'rotation' ? [] : [[key, value]];
      const values = usesOld(config, spelling) ? spelling.read(value) : [];
      return spelling.keys.flatMap((to, i) => (values[i] === undefined ? [] : [[to, values[i]]]));
    });
    modernized.set(config, (modern = Object.fromEntries(entries) as Config));
  }
  return modern;
}

/** The key of the stored config that holds a field, given in today's spelling. */
export function storedKey(name: string, config: Config, field: string): string {
  const spelling = SPELLINGS.get(name)?.find(({ keys }) => keys.includes(field));
  return spelling && usesOld(config, spelling) ? spelling.old : field;
}

interface Dialect {
  /** Whether dacha 0.17 or earlier wrote it. */
  readonly old: boolean;
  /** A Sprite of the project, which tells 0.15 and 0.16 from later versions. */
  readonly sprite?: Config;
}

/** A file is written by one version, so its first records tell as much as all. */
const SAMPLE_SIZE = 2000;
const dialects = new WeakMap<Project, Dialect>();

/** Undefined when the settings do not tell. */
function hasOldSettings(project: Project): boolean | undefined {
  const physics = optionsOf(project, 'systems', 'PhysicsSystem');
  const hasLayers = optionsOf(project, 'globalOptions', 'physics') !== NO_CONFIG;
  if (hasLayers || 'gravityY' in physics) return false;
  return 'gravity' in physics || rendererName(project) === 'SpriteRenderer' || undefined;
}

function readDialect(project: Project): Dialect {
  const signs = new Set<boolean | undefined>();
  let hasOldBody = false;
  let sprite: Config | undefined;
  let left = SAMPLE_SIZE;
  for (const [, record] of allRecords(project)) {
    for (const entry of record.components) {
      const config = configOf(entry);
      signs.add(isOld(entry.name, config));
      if (entry.name === 'Sprite') sprite ??= config;
      if (entry.name === 'RigidBody') hasOldBody ||= 'useGravity' in config;
    }
    if (!--left) break;
  }
  signs.add(hasOldSettings(project));
  // Old keys survive an upgrade, but no old version writes new ones.
  return { old: !signs.has(false) && (signs.has(true) || hasOldBody), sprite };
}

export function dialectOf(project: Project): Dialect {
  if (!dialects.has(project)) dialects.set(project, readDialect(project));
  return dialects.get(project)!;
}

/** Whether a key is one that an older dacha had for the component. */
export function isOldKey(name: string, key: string, project: Project): boolean {
  if (name === 'Sprite' && key === 'rotation') return dialectOf(project).old;
  return SPELLINGS.get(name)?.some(({ old }) => old === key) ?? false;
}

/**
 * `stored` with the differences between its modern form and `edited` written back, each in the
 * spelling that the config uses or, where it does not tell, the one that the project does.
 */
export function respell(name: string, stored: Config, edited: Config, project: Project): Config {
  const modern = modernConfig(name, stored);
  let result = stored;
  for (const key of new Set([...Object.keys(modern), ...Object.keys(edited)])) {
    const value = ownValue(edited, key);
    if (value === ownValue(modern, key)) continue;
    const spelling = SPELLINGS.get(name)?.find(({ keys }) => keys.includes(key));
    if (spelling && writesOld(name, stored, spelling, project)) {
      const values = spelling.keys.map((other) => edited[other]);
      const isGone = values.every((other) => other === undefined);
      const old = isGone ? undefined : spelling.write(values, stored[spelling.old]);
      result = withKey(result, spelling.old, old);
    } else {
      // A stale old key would speak again once its successor is gone.
      if (spelling && value === undefined) result = withKey(result, spelling.old, undefined);
      result = withKey(result, key, value);
    }
  }
  return result;
}

function writesOld(name: string, stored: Config, spelling: Spelling, project: Project): boolean {
  if (hasModern(stored, spelling)) return false;
  if (spelling.old in stored) return true;
  if (spelling === material) return usesOld(dialectOf(project).sprite ?? {}, material);
  return isOld(name, stored) ?? dialectOf(project).old;
}

/** A new config in the spelling of the project's file. */
export function inProjectSpelling(name: string, modern: Config, project: Project): Config {
  if (!SPELLINGS.has(name)) return modern;
  const config = respell(name, {}, modern, project);
  const { old, sprite = {} } = dialectOf(project);
  return name === 'Sprite' && old && 'rotation' in sprite ? { ...config, rotation: 0 } : config;
}
