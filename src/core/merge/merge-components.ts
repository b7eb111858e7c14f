import { jsonEqual, ownValue, type Json, type JsonObject } from '../model/json.js';
import { listedFields, sourceConfig, wholeEntry, withEntry } from '../model/linked-entries.js';
import { ownComponent, ownsAnyField, ownsField, type OwnComponent } from '../model/own.js';
import type { Project } from '../model/project.js';
import { findEntry, type ComponentEntry, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { mapThree, mergeValues, winner, type OnClash, type Three } from './merge-values.js';
import type { SideName } from './sides.js';

/** A record that both sides have. It has no base where both added it. */
export interface RecordVersions extends Three<NodeRecord | undefined> {
  readonly ours: NodeRecord;
  readonly theirs: NodeRecord;
}

export interface ComponentMerge {
  readonly projects: Three<Project>;
  readonly scope: Scope;
  readonly records: RecordVersions;
  /** The side whose template the merged record follows, and so whose copies are the right ones. */
  readonly linkedAs: SideName;
  readonly onClash: OnClash;
}

type Components = Three<OwnComponent | undefined>;

function isEdited(
  base: OwnComponent | undefined,
  side: OwnComponent | undefined,
  field: string,
): boolean {
  const valueIn = (component?: OwnComponent): Json | undefined =>
    component && ownValue(component.config, field);
  const isOwn = ownsField(side, field);
  return isOwn !== ownsField(base, field) || (isOwn && !jsonEqual(valueIn(base), valueIn(side)));
}

/** The field's value, and the side that says whether it is own. */
function mergeField(
  { linkedAs, onClash }: ComponentMerge,
  components: Components,
  name: string,
  field: string,
): [SideName, Json | undefined] {
  const values = mapThree(components, (side) => side && ownValue(side.config, field));
  const edited = mapThree(components, (side) => isEdited(components.base, side, field));
  const owns = mapThree(components, (side) => ownsField(side, field));
  const take = (side: SideName): [SideName, Json | undefined] => [side, values[side]];
  if (edited.ours !== edited.theirs) return take(edited.ours ? 'ours' : 'theirs');
  if (!edited.ours || (!owns.ours && !owns.theirs)) return take(linkedAs);

  const path = ['components', { name }, 'config', field];
  if (owns.ours && owns.theirs) return ['ours', mergeValues(values, path, onClash)];
  const side = winner(values);
  if (!side) onClash({ path, ...values, follows: owns.ours ? 'theirs' : 'ours' });
  return take(side ?? 'ours');
}

function mergeFields(
  merge: ComponentMerge,
  entries: Three<ComponentEntry | undefined>,
  components: Components,
  name: string,
): ComponentEntry | undefined {
  const sides = [components.ours!, components.theirs!];
  const fields = new Set(sides.flatMap(({ config, own = [] }) => [...Object.keys(config), ...own]));
  const config: [string, Json][] = [];
  const own: string[] = [];
  for (const field of fields) {
    const [side, value] = mergeField(merge, components, name, field);
    const entry = entries[side];
    if (value !== undefined) config.push([field, value]);
    if (entry && (listedFields(entry)?.includes(field) ?? true)) own.push(field);
  }

  const otherKeys = mapThree(entries, (entry): JsonObject => {
    const { config: _config, own: _own, ...rest } = entry ?? { name };
    return rest;
  });
  const rest = mergeValues(otherKeys, [], () => {}) as JsonObject;
  const entry = { name, config: Object.fromEntries(config), ...rest };
  const isWhole = mapThree(components, (side) => !!side && !side.own);
  if (isWhole[winner(isWhole)!]) return entry;
  const isNeeded = own.length || merge.scope === null || (entries.ours && entries.theirs);
  return isNeeded ? { ...entry, own } : undefined;
}

function mergeEntry(merge: ComponentMerge, name: string): ComponentEntry | undefined {
  const { projects, scope, records, linkedAs, onClash } = merge;
  const entries = mapThree(records, (record) => record && findEntry(record.components, name));
  const side = winner(entries);
  const isRelinked = records.ours.templateId !== records.theirs.templateId;
  if (side && (!isRelinked || jsonEqual(entries[side], entries[linkedAs]))) return entries[side];

  const componentIn = (version: keyof Components): OwnComponent | undefined => {
    const record = records[version];
    return record && ownComponent(projects[version], scope, record, name);
  };
  const components = mapThree(
    { base: 'base', ours: 'ours', theirs: 'theirs' } as const,
    componentIn,
  );
  const { base, ours, theirs } = components;
  if (ours && theirs) return mergeFields(merge, entries, components, name);

  // One side has no such component.
  const [keeper, kept] = ours ? (['ours', ours] as const) : (['theirs', theirs] as const);
  const fields = Object.keys({ ...base?.config, ...kept?.config });
  if (!kept || !fields.some((field) => isEdited(base, kept, field))) {
    return base || !ownsAnyField(kept) ? undefined : entries[keeper];
  }
  if (ownsAnyField(base)) {
    onClash({ path: ['components', { name }], ...mapThree(components, (it) => it?.config) });
    if (!ours) return undefined;
  }
  const entry = entries[keeper];
  const hasSource = !isRelinked || sourceConfig(projects[linkedAs], records[linkedAs], name);
  return entry && !hasSource ? wholeEntry(entry) : entry;
}

/**
 * Merges the fields that are the record's own. The copies of its template's fields may then come
 * from either side, and the link pass brings them up to date.
 */
export function mergeComponents(merge: ComponentMerge): readonly ComponentEntry[] {
  const { base, ours, theirs } = merge.records;
  const side = winner({ base: base?.components, ours: ours.components, theirs: theirs.components });
  if (side && ours.templateId === theirs.templateId) return merge.records[side].components;

  const names = new Set([...ours.components, ...theirs.components].map(({ name }) => name));
  return [...names].reduce(
    (entries, name) => withEntry(entries, name, mergeEntry(merge, name)),
    ours.components,
  );
}
