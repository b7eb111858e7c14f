import { dataOf, type DataPath } from '../model/extension-data.js';
import { isList, type Json } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { Config } from '../model/record.js';
import type { Point } from '../resolve/matrix.js';
import { itemField, mapValues, type FieldPath } from './field-values.js';
import type { Field, Fields } from './field.js';
import { isPoint } from './validate.js';

/** A point in a component's config, or a list of them. */
export interface FoundPoints {
  readonly path: FieldPath;
  /** As stored, with any other keys that they have. */
  readonly points: readonly (Config & Point)[];
  readonly isList: boolean;
  /** The fewest points that the list may have. */
  readonly min: number;
  readonly isInWorld: boolean;
  /** Whether it was told by its shape, for want of a definition. */
  readonly isInferred: boolean;
}

/** Where a project notes that a component's undefined points are in the world. */
export function worldPointsKey(component: string): DataPath {
  return ['worldPoints', component];
}

export function hasWorldPoints(project: Project, component: string): boolean {
  return dataOf(project, worldPointsKey(component)) === true;
}

/** With other keys it could be anything, and with no more than unit length it is a direction. */
function looksLikePlace(value: Json): boolean {
  return isPoint(value) && Object.keys(value).length === 2 && Math.hypot(value.x, value.y) > 1.001;
}

/** The `field.point()` values of a config, and the `{ x, y }` in what no definition describes. */
export function findPoints(
  project: Project,
  component: string,
  fields: Fields,
  config: Config,
): FoundPoints[] {
  const found: FoundPoints[] = [];
  const visit = (value: Json, field: Field | undefined, path: FieldPath): Json => {
    const points = isList(value) ? value : [value];
    if (!points.length || !points.every(isPoint)) return value;
    const item = isList(value) ? itemField(field) : field;
    const isInferred = !field || field.kind === 'json' || item?.kind === 'json';
    const isFound = isInferred ? isList(value) || looksLikePlace(value) : item?.kind === 'point';
    if (!isFound) return value;
    found.push({
      path: [...path],
      points,
      isList: isList(value),
      min: field?.kind === 'list' ? (field.min ?? 0) : 0,
      isInWorld:
        item?.kind === 'point' ? item.space === 'world' : hasWorldPoints(project, component),
      isInferred,
    });
    // What is replaced is not entered.
    return null;
  };
  mapValues(config, { kind: 'struct', fields }, visit);
  return found;
}
