import type { ComponentRegistry } from '../components/registry.js';
import { withValueAt } from '../components/value-path.js';
import { isObject, ownValue, type JsonObject } from '../model/json.js';
import type { Config } from '../model/record.js';
import { candidatesIn } from '../references/candidates.js';
import { namedItems } from '../references/reference-reader.js';

// Records name sorting layers and audio groups by name. Sharing only the rename leaves them unedited,
// and reaches the record that someone else gives the old name at the same moment.

const KINDS = ['sortingLayer', 'audioGroup'] as const;

/** By kind, and then by a name that something had. */
type ByName = Readonly<Record<string, JsonObject>>;

function namesOf(stored: JsonObject, kind: string): JsonObject {
  const names = stored[kind];
  return isObject(names) ? names : {};
}

/** The stored ids by former name, with the renames between two versions of the settings. */
export function withRenames(stored: JsonObject, before: JsonObject, after: JsonObject): JsonObject {
  return KINDS.reduce((result, kind) => {
    const names = new Map(namedItems({ settings: after }, kind).map(({ id, name }) => [id, name]));
    const renamed = namedItems({ settings: before }, kind)
      .filter(({ id, name }) => typeof id === 'string' && (names.get(id) ?? name) !== name)
      .map(({ id, name }) => [name, id]);
    if (!renamed.length) return result;
    return { ...result, [kind]: { ...namesOf(stored, kind), ...Object.fromEntries(renamed) } };
  }, stored);
}

/** Today's name for each former one that nothing has now. */
export function currentNames(stored: JsonObject, settings: JsonObject): ByName {
  const byKind = KINDS.flatMap((kind) => {
    const items = namedItems({ settings }, kind);
    const names = Object.entries(namesOf(stored, kind)).flatMap(([former, id]) => {
      const item = items.find((other) => other.id === id);
      return item && !items.some(({ name }) => name === former) ? [[former, item.name]] : [];
    });
    return names.length ? [[kind, Object.fromEntries(names)]] : [];
  });
  return Object.fromEntries(byKind);
}

export type Rename = (component: string, config: Config) => Config;

export function renamer(names: ByName, components: ComponentRegistry): Rename {
  if (!Object.keys(names).length) return (_, config) => config;
  return (component, config) =>
    candidatesIn(component, config, components.get(component)?.fields).reduce(
      (result, { role, path, value }) => {
        const name = names[role] && ownValue(names[role], value as string);
        return name ? (withValueAt(result, path, name) as Config) : result;
      },
      config,
    );
}
