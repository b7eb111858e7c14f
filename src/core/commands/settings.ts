import { mapValues } from '../components/field-values.js';
import { allRecords } from '../components/uses.js';
import { isList, isObject, jsonEqual, withKey, type Json } from '../model/json.js';
import { configOf, type ComponentEntry, type Config } from '../model/record.js';
import { sortingGroup, sortingLayers, type Layer, type OptionList } from '../model/settings.js';
import { toStoredValue } from '../model/stored-value.js';
import { ProjectError } from '../project-error.js';
import { checkName } from './lookup.js';
import type { Transaction } from './transaction.js';

/** These are on the layer "default" when they name none. */
const VIEWS = ['Sprite', 'Mesh', 'Shape', 'BitmapText'];

/** Sets one option of a system or a global option group, adding the group if the file lacks it. */
export function setOption(
  tx: Transaction,
  list: OptionList,
  name: string,
  key: string,
  value: unknown,
): void {
  const { settings } = tx.project;
  const items = isList(settings[list]) ? [...settings[list]] : [];
  let index = items.findLastIndex((item) => isObject(item) && item.name === name);
  if (index < 0) index = items.push({ name: checkName(name), options: {} }) - 1;
  const item = items[index] as Config;
  const stored = value === undefined ? undefined : toStoredValue(value, 3);
  items[index] = {
    ...item,
    options: withKey(isObject(item.options) ? item.options : {}, key, stored),
  };
  if (!jsonEqual(items, settings[list])) tx.setSettings({ ...settings, [list]: items });
}

/** Renames layers in `sortingLayer` fields at any depth, and in animation frames that set one. */
function renameLayersIn(config: Config, names: ReadonlyMap<unknown, string>): Config {
  return mapValues(config, undefined, (value, _, path) => {
    if (path.at(-1) === 'sortingLayer') return names.get(value) ?? value;
    const setsLayer =
      isObject(value) && typeof value.name === 'string' && value.name.endsWith('.sortingLayer');
    return setsLayer && names.has(value.value)
      ? { ...value, value: names.get(value.value)! }
      : value;
  }) as Config;
}

function renameLayers(tx: Transaction, names: ReadonlyMap<Json, string>): void {
  const rename = (entry: ComponentEntry): ComponentEntry => {
    let config = renameLayersIn(configOf(entry), names);
    if (names.has('default') && VIEWS.includes(entry.name) && config.sortingLayer === undefined) {
      config = { ...config, sortingLayer: names.get('default')! };
    }
    return config === configOf(entry) ? entry : { ...entry, config };
  };
  // Sources and their copies change alike, so there is nothing to pass on to followers.
  for (const [scope, record] of allRecords(tx.project)) {
    const components = record.components.map(rename);
    if (!jsonEqual(components, record.components)) tx.put(scope, { ...record, components });
  }
  tx.setSettings(renameLayersIn(tx.project.settings, names));
}

/** Replaces the list. A layer that keeps its id under a new name is renamed wherever it is used. */
export function setSortingLayers(tx: Transaction, layers: readonly Layer[]): void {
  const old = sortingLayers(tx.project);
  const countOf = (list: readonly Layer[], name: string): number =>
    list.filter((layer) => layer.name === name).length;
  const renamed = new Map<Json, string>();
  for (const { id, name } of layers) {
    if (countOf(layers, name) > Math.max(1, countOf(old, name))) {
      throw new ProjectError('refused.layerName', { name });
    }
    if (old.some((layer) => layer.id === id && layer.name === name)) continue;
    checkName(name);
    const oldName = old.find((layer) => layer.id === id)?.name;
    if (oldName !== undefined) renamed.set(oldName, name);
  }
  if (renamed.size) renameLayers(tx, renamed);
  setOption(tx, 'globalOptions', sortingGroup(tx.project), 'layers', layers);
}
