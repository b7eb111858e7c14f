import { valueAt, withValueAt } from '../components/value-path.js';
import { allRecords } from '../components/uses.js';
import type { Transaction } from '../document/transaction.js';
import type { JsonObject } from '../model/json.js';
import { configIn } from '../model/linked-entries.js';
import { configOf, type ComponentEntry, type Config } from '../model/record.js';
import { ProjectError } from '../project-error.js';
import { candidatesIn } from '../references/candidates.js';
import { namedItems } from '../references/reference-reader.js';
import { setComponents } from '../writes/components.js';
import type { IsSettled } from './pass.js';

type Kind = 'sortingLayer' | 'audioGroup';

/** These are on the layer "default" when they name none. */
const VIEWS = ['Sprite', 'Mesh', 'Shape', 'BitmapText'];

/** New names by old, for the layers or groups that kept their id under another name. */
function renames(kind: Kind, before: JsonObject, after: JsonObject): Map<unknown, string> {
  const oldNames = new Map(
    namedItems({ settings: before }, kind).map(({ id, name }) => [id, name]),
  );
  const items = namedItems({ settings: after }, kind);
  const renamed = new Map<unknown, string>();
  for (const { id, name } of items) {
    const oldName = id === undefined ? undefined : oldNames.get(id);
    if (!oldName || oldName === name) continue;
    if (!name.trim()) throw new ProjectError('refused.emptyName');
    if (items.some((other) => other.id !== id && other.name === name)) {
      throw new ProjectError(kind === 'audioGroup' ? 'refused.groupName' : 'refused.layerName', {
        name,
      });
    }
    renamed.set(oldName, name);
  }
  return renamed;
}

function keepKind(
  tx: Transaction,
  kind: Kind,
  oldSettings: JsonObject,
  isSettled: IsSettled,
): void {
  const { project } = tx;
  const names = renames(kind, oldSettings, project.settings);
  if (!names.size) return;
  const current = new Set<unknown>(namedItems(project, kind).map(({ name }) => name));

  /** Where two names were swapped, one that the change itself has stored is a new name already. */
  const rename = (component: string, config: Config, old: Config | undefined): Config =>
    candidatesIn(component, config, tx.components.get(component)?.fields).reduce(
      (result, { role, path, value }) => {
        const isOldName = role === kind && (valueAt(old, path) === value || !current.has(value));
        const name = isOldName && names.get(value);
        return name ? (withValueAt(result, path, name) as Config) : result;
      },
      config,
    );
  const defaultName = kind === 'sortingLayer' ? names.get('default') : undefined;
  const renameEntry = (entry: ComponentEntry, old: Config | undefined): ComponentEntry => {
    let config = rename(entry.name, configOf(entry), old);
    if (defaultName && VIEWS.includes(entry.name) && config.sortingLayer === undefined) {
      config = { ...config, sortingLayer: defaultName };
    }
    return config === configOf(entry) ? entry : { ...entry, config };
  };

  for (const [scope, record] of allRecords(project)) {
    if (isSettled(scope, record.id)) continue;
    const edit = tx.unlinked.records.get(scope)?.get(record.id);
    const old = edit ? edit.before : record;
    const components = record.components.map((entry) =>
      renameEntry(entry, old === record ? configOf(entry) : configIn(old?.components, entry.name)),
    );
    setComponents(tx, scope, record, components);
  }
  // Sources and their copies have changed alike, so there is nothing to pass on to followers.
  tx.unfollowed.clear();
  tx.setSettings(rename('', project.settings, oldSettings));
}

/** A sorting layer or an audio group that was renamed is renamed wherever it is used. */
export function keepNames(tx: Transaction, isSettled: IsSettled): void {
  const oldSettings = tx.unlinked.settings?.before;
  if (!oldSettings) return;
  keepKind(tx, 'sortingLayer', oldSettings, isSettled);
  keepKind(tx, 'audioGroup', oldSettings, isSettled);
}
