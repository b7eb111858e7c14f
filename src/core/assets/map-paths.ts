import { mapValues } from '../components/field-values.js';
import type { Field } from '../components/field.js';
import type { ComponentRegistry } from '../components/registry.js';
import type { JsonObject } from '../model/json.js';
import { configOf, type ComponentEntry, type Config, type NodeRecord } from '../model/record.js';

/** Gets a text that may be a file's path, and whether its field says that it is. */
export type PathMap = (text: string, isAssetField: boolean) => string;

/** Text that is shown to players, or an id, only happens to read like a path. */
const HOLDS_PATHS: readonly (Field['kind'] | undefined)[] = ['asset', 'string', 'json', undefined];

/** For what no definition describes: the project's settings, and extensions' data. */
export function mapPathsInData(data: JsonObject, map: PathMap): JsonObject {
  return mapValues(data, undefined, (value, _, path) => {
    const isLabel = path.at(-1) === 'name' || path.at(-1) === 'id';
    return typeof value === 'string' && !isLabel ? map(value, false) : value;
  }) as JsonObject;
}

/** Gives the record itself back when `map` changes nothing. */
export function mapPaths(
  record: NodeRecord,
  registry: ComponentRegistry,
  map: PathMap,
): NodeRecord {
  const mapEntry = (entry: ComponentEntry): ComponentEntry => {
    if (entry.name === 'Transform') return entry;
    const fields = registry.get(entry.name)?.fields ?? {};
    const config = mapValues(configOf(entry), { kind: 'struct', fields }, (value, field) =>
      value && typeof value === 'string' && HOLDS_PATHS.includes(field?.kind)
        ? map(value, field?.kind === 'asset')
        : value,
    ) as Config;
    return config === configOf(entry) ? entry : { ...entry, config };
  };
  const components = record.components.map(mapEntry);
  const isSame = components.every((entry, index) => entry === record.components[index]);
  const mapped = isSame ? record : { ...record, components };
  const rest = mapPathsInData(record.layout.rest, map);
  return rest === record.layout.rest ? mapped : { ...mapped, layout: { ...record.layout, rest } };
}
