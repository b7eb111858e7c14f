import { colord } from 'colord';
import { isList, isObject, objectsIn, type Json, type JsonObject } from '../../model/json.js';
import type { Project } from '../../model/project.js';

function systemsOf(root: JsonObject): JsonObject[] {
  // The scene with the most systems is the game itself, so its order and its options win.
  const lists = objectsIn(root.scenes).map((scene) => objectsIn(scene.systems));
  const systems = lists.sort((a, b) => b.length - a.length).flat();
  const first = new Map(systems.toReversed().map((system) => [system.name, system]));
  return systems.filter((system) => first.get(system.name) === system);
}

/** Up to 0.12.8 a system's option named the camera. */
export function initialCameras(root: JsonObject): Json[] {
  return objectsIn(root.scenes)
    .flatMap((scene) => objectsIn(scene.systems))
    .flatMap(({ options }) => (isObject(options) && options.initialCamera) || []);
}

function convertSystem(system: JsonObject): JsonObject {
  if (system.name !== 'SpriteRenderer') return system;
  const { backgroundAlpha: alpha, ...options } = isObject(system.options) ? system.options : {};
  const color = options.backgroundColor;
  const translucent = typeof alpha === 'number' &&
    alpha < 1 &&
    typeof color === 'string' && { backgroundColor: colord(color).alpha(alpha).toRgbString() };
  return { ...system, name: 'Renderer', options: { ...options, ...translucent } };
}

function convertOption(option: Json): Json {
  if (!isObject(option) || option.name !== 'sortingLayers') return option;
  // Up to 0.13 the value is a list of names.
  const stored = isList(option.value)
    ? { layers: option.value.map((name) => ({ id: name, name })) }
    : option.options;
  return { name: 'sorting', options: { order: 'bottomRight', ...(isObject(stored) && stored) } };
}

/** Today's top-level keys, from those of a project that was read with its levels as scenes. */
export function convertSettings({ settings: old, scenes, sceneIds }: Project): JsonObject {
  const oldScenes = objectsIn(old.scenes);
  const start = [...oldScenes.filter(({ id }) => id === old.startSceneId), ...oldScenes].find(
    ({ levelId }) => scenes.has(levelId as string),
  );
  const today = {
    scenes: [],
    systems: systemsOf(old).map(convertSystem),
    templates: [],
    globalOptions: isList(old.globalOptions) ? old.globalOptions.map(convertOption) : [],
    startSceneId: start?.levelId ?? sceneIds[0] ?? null,
    legacyScenes: old.scenes ?? [],
  };
  const others = Object.entries(old).filter(
    ([key]) => key !== 'levels' && !Object.hasOwn(today, key),
  );
  return { ...today, ...Object.fromEntries(others) };
}
