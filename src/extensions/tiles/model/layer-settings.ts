import {
  dataOf,
  sortingLayers,
  type Config,
  type JsonObject,
  type NodeRecord,
  type Project,
} from '../../../core/index.js';
import { objectOf, ownConfig, sizeOf, textOf } from './stored.js';
import type { Grid, TileShape } from './tile-shape.js';

/** What a layer's actor stores under `tileLayer`. */
export interface LayerSettings extends Grid {
  /** The id of the sorting layer that its tiles are drawn in, so that renaming that is safe. */
  readonly sortingLayer: string | undefined;
  /** Fields that it gives to its tiles' Sprites, such as `opacity` and `color`. */
  readonly sprite: JsonObject | undefined;
  /** On a solid layer, the id of the template that its merged colliders are instances of. */
  readonly collider: string | undefined;
}

/** The components that are drawn in a sorting layer. */
const VIEWS = ['Sprite', 'Mesh', 'Shape', 'BitmapText'];

/** dacha's physics turns a collider with its actor's x axis and never mirrors it, so these must. */
const MIRRORED = ['offsetY', 'point1Y', 'point2Y'];

/** Undefined for a record that is no tile layer. */
export function settingsOf(record: NodeRecord | undefined): LayerSettings | undefined {
  const stored = objectOf(dataOf(record, 'tileLayer'));
  const [cellWidth, cellHeight] = [sizeOf(stored?.cellWidth), sizeOf(stored?.cellHeight)];
  if (!stored || !cellWidth || !cellHeight) return undefined;
  const { sortingLayer, sprite, collider } = stored;
  return {
    cellWidth,
    cellHeight,
    sortingLayer: textOf(sortingLayer),
    sprite: objectOf(sprite),
    collider: textOf(collider),
  };
}

export function isTileLayer(record: NodeRecord | undefined): boolean {
  return settingsOf(record) !== undefined;
}

/** Its position among the project's sorting layers, or -1. Older files have names but no ids. */
export function sortingIndex(project: Project, { sortingLayer }: LayerSettings): number {
  return sortingLayers(project).findIndex(({ id, name }) => (id ?? name) === sortingLayer);
}

export function sortingName(project: Project, settings: LayerSettings): string | undefined {
  return sortingLayers(project)[sortingIndex(project, settings)]?.name;
}

/** By component, the fields that a layer decides for the instances of a template. */
export function fieldsFromLayer(
  project: Project,
  settings: LayerSettings,
  templateId: string,
  shape: TileShape,
  isMirrored: boolean,
): Record<string, Config> {
  const template = project.templates.get(templateId);
  const sortingLayer = sortingName(project, settings);
  const fields: Record<string, Config> = {};
  for (const name of VIEWS.filter((view) => ownConfig(template, view))) {
    fields[name] = {
      ...(sortingLayer && { sortingLayer }),
      ...(name === 'Sprite' && settings.sprite),
    };
  }
  const collider = ownConfig(template, 'Collider');
  if (collider && project.templates.get(settings.collider)) {
    fields.Collider = { disabled: shape.collision === 'replaced' || !!collider.disabled };
  }
  for (const key of isMirrored ? MIRRORED : []) {
    const value = collider?.[key];
    if (typeof value === 'number') fields.Collider = { ...fields.Collider, [key]: 0 - value };
  }
  return fields;
}
