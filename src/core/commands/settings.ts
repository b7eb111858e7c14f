import { acceptStruct } from '../components/edit.js';
import { isList, isObject, jsonEqual, withKey, type Json } from '../model/json.js';
import type { Config } from '../model/record.js';
import { sortingGroup, sortingLayers, type Layer, type OptionList } from '../model/settings.js';
import { toStoredValue } from '../model/stored-value.js';
import { ProjectError } from '../project-error.js';
import { checkName } from './lookup.js';
import { addSystem } from './systems.js';
import type { Transaction } from '../document/transaction.js';

/** Sets one option of a system or a global option group, adding the group if the file lacks it. */
export function setOption(
  tx: Transaction,
  list: OptionList,
  name: string,
  key: string,
  value: unknown,
): void {
  if (list === 'systems') addSystem(tx, name);
  const { settings } = tx.project;
  const isNamed = (item: Json): boolean => isObject(item) && item.name === name;
  const listed = isList(settings[list]) ? settings[list] : [];
  const items = listed.some(isNamed) ? [...listed] : [...listed, { name: checkName(name) }];
  const index = items.findLastIndex(isNamed);
  const item = items[index] as Config;
  const stored = value === undefined ? undefined : toStoredValue(value, 3);
  const before = isObject(item.options) ? item.options : {};
  const fields = (list === 'systems' && tx.components.scripts.fields('systems', name)) || {};
  const options = acceptStruct(fields, before, withKey(before, key, stored), [name]);
  items[index] = { ...item, options };
  if (!jsonEqual(items, settings[list])) tx.setSettings({ ...settings, [list]: items });
}

/** An item of dacha 0.19's `assets`. Its kind says what `data` holds. */
export interface ListedAsset {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
  readonly data: Config;
}

export function setAssetList(tx: Transaction, list: readonly ListedAsset[]): void {
  const { settings } = tx.project;
  const assets = toStoredValue(list, 1);
  if (!jsonEqual(assets, settings.assets)) tx.setSettings({ ...settings, assets });
}

/** Replaces the list. A layer that keeps its id under a new name is renamed wherever it is used. */
export function setSortingLayers(tx: Transaction, layers: readonly Layer[]): void {
  const old = sortingLayers(tx.project);
  const countOf = (list: readonly Layer[], name: string): number =>
    list.filter((layer) => layer.name === name).length;
  for (const { id, name } of layers) {
    if (countOf(layers, name) > Math.max(1, countOf(old, name))) {
      throw new ProjectError('refused.layerName', { name });
    }
    if (!old.some((layer) => layer.id === id && layer.name === name)) checkName(name);
  }
  setOption(tx, 'globalOptions', sortingGroup(tx.project), 'layers', layers);
}
