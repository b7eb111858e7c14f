import { isObject, objectsIn, type Json, type JsonObject } from './json.js';
import type { Project } from './project.js';
import { NO_CONFIG } from './record.js';

export interface Layer {
  readonly id: string;
  readonly name: string;
}

type HasSettings = Pick<Project, 'settings'>;

/** The lists of `{ name, options }` at the top of a file. */
export type OptionList = 'globalOptions' | 'systems';

export function optionsOf(project: HasSettings, list: OptionList, name: string): JsonObject {
  const options = objectsIn(project.settings[list]).findLast((item) => item.name === name)?.options;
  return isObject(options) ? options : NO_CONFIG;
}

/** In the order in which they run. */
export function systemNames(project: HasSettings): string[] {
  return objectsIn(project.settings.systems).flatMap(({ name }) =>
    typeof name === 'string' ? name : [],
  );
}

function layersIn(value: Json | undefined): Layer[] {
  return objectsIn(value).filter(
    (layer): layer is JsonObject & Layer => typeof layer.name === 'string',
  );
}

/** The global option that holds the sorting layers: dacha 0.15 calls it `sortingLayers`. */
export function sortingGroup(project: HasSettings): string {
  const has = (name: string): boolean => optionsOf(project, 'globalOptions', name) !== NO_CONFIG;
  return !has('sorting') && has('sortingLayers') ? 'sortingLayers' : 'sorting';
}

/** Back to front. Views name a layer by its name. */
export function sortingLayers(project: HasSettings): Layer[] {
  return layersIn(optionsOf(project, 'globalOptions', sortingGroup(project)).layers);
}

export function sortingOrder(project: Project): string {
  const { order } = optionsOf(project, 'globalOptions', 'sorting');
  return typeof order === 'string' ? order : 'bottomRight';
}

/** Colliders name a layer by its id. */
export function collisionLayers(project: HasSettings): Layer[] {
  return layersIn(optionsOf(project, 'globalOptions', 'physics').collisionLayers);
}

export function audioGroups(project: HasSettings): Layer[] {
  return layersIn(optionsOf(project, 'globalOptions', 'audioGroups').groups);
}

/** The system that draws: dacha 0.15 calls it `SpriteRenderer`. */
export function rendererName(project: Project): string {
  const isOld = optionsOf(project, 'systems', 'SpriteRenderer') !== NO_CONFIG;
  return isOld ? 'SpriteRenderer' : 'Renderer';
}

export function backgroundColor(project: Project): string | undefined {
  const color = optionsOf(project, 'systems', rendererName(project)).backgroundColor;
  return typeof color === 'string' ? color : undefined;
}

/** The scene that the game starts in, or the first when the file names none that exists. */
export function startSceneId(project: Project): string | undefined {
  const id = project.settings.startSceneId;
  return typeof id === 'string' && project.scenes.has(id) ? id : project.sceneIds[0];
}
