import { isList, isObject, jsonEqual, ownValue, type Json } from '../model/json.js';
import { listedFields, withEntry, withFieldsFrom } from '../model/linked-entries.js';
import { configOf, findEntry, type ComponentEntry, type Config } from '../model/record.js';
import type { RecordFieldEdit } from './change-json.js';
import { applyEdit, valueAtSteps, type FieldEdit } from './field-edits.js';

/** The component that an edit of a record is in, if it is in one, and the top-level field likewise. */
export function componentOf({ path: [list, entry, key, field] }: FieldEdit): {
  name?: string;
  field?: string;
} {
  if (list !== 'components' || typeof entry !== 'object' || !('name' in entry)) return {};
  return {
    name: entry.name,
    field: key === 'config' && typeof field === 'string' ? field : undefined,
  };
}

/** Whether the value that an edit started from is still there, so that undoing it harms nobody. */
export function startsFrom(value: Json | undefined, edit: FieldEdit): boolean {
  if (edit.order) return true;
  const current = valueAtSteps(value, edit.path);
  // What a step added goes whole, whatever was done to it since.
  const removesMember = edit.to === undefined && typeof edit.path.at(-1) === 'object';
  return removesMember || jsonEqual(current, edit.from);
}

const asEntry = (value: Json | undefined): ComponentEntry | undefined =>
  isObject(value) ? (value as unknown as ComponentEntry) : undefined;
const texts = (value: Json | undefined): string[] =>
  isList(value) ? value.filter((item) => typeof item === 'string') : [];

/** A linked entry comes with its first own field and goes with its last, and another writer may have others. */
function addOrRemove(
  current: ComponentEntry | undefined,
  { from, to }: FieldEdit,
  source: Config | undefined,
  isUndo: boolean,
): ComponentEntry | undefined {
  const [removed, added] = [asEntry(from), asEntry(to)];
  const own = current && listedFields(current);
  const theirs = listedFields(added ?? removed ?? { name: '' });
  if (!current || !own || !theirs || !source) return isUndo && current && added ? current : added;
  const config = configOf(current);
  if (added) {
    const taken = isUndo ? theirs.filter((field) => !own.includes(field)) : theirs;
    return {
      ...current,
      config: withFieldsFrom(config, configOf(added), taken),
      own: [...new Set([...own, ...taken])],
    };
  }
  const released = theirs.filter(
    (field) => !isUndo || jsonEqual(ownValue(config, field), ownValue(configOf(removed!), field)),
  );
  const left = own.filter((field) => !released.includes(field));
  return left.length
    ? { ...current, config: withFieldsFrom(config, source, released), own: left }
    : undefined;
}

function editEntry(
  current: ComponentEntry | undefined,
  name: string,
  edits: readonly RecordFieldEdit[],
  source: Config | undefined,
  isUndo: boolean,
): ComponentEntry | undefined {
  const whole = edits.find(({ path, order }) => path.length === 2 && !order);
  if (whole) return addOrRemove(current, whole, source, isUndo);
  const start = current ?? (source && { name, config: source, own: [] });
  if (!start) return undefined;

  const inEntry = edits.map((edit) => ({
    ...edit,
    path: edit.path.slice(2),
    field: componentOf(edit).field,
  }));
  const overtaken = inEntry.filter(
    (edit) => isUndo && edit.path[0] !== 'own' && !startsFrom(start as unknown as Json, edit),
  );
  const ownEdit = inEntry.find(
    ({ path, from, to }) => path[0] === 'own' && isList(from) && isList(to),
  );
  let own = listedFields(start);
  if (own && ownEdit) {
    const [from, to] = [texts(ownEdit.from), texts(ownEdit.to)];
    const stays = (field: string): boolean =>
      to.includes(field) || !from.includes(field) || overtaken.some((edit) => edit.field === field);
    own = [
      ...new Set([
        ...to.filter((field) => own!.includes(field) || !from.includes(field)),
        ...own.filter(stays),
      ]),
    ];
  }

  let entry = (own && ownEdit ? { ...start, own } : start) as unknown as Json;
  for (const edit of inEntry) {
    // An override made here outranks what the other writer's copy only inherited.
    const isOverridden =
      edit.copy &&
      (own ? own.includes(edit.field!) : !inEntry.some(({ path }) => path[0] === 'own'));
    if (edit === ownEdit || overtaken.includes(edit) || isOverridden) continue;
    entry = applyEdit(entry, edit)!;
  }
  const result = asEntry(entry)!;
  const listed = listedFields(result);
  if (!listed) return result;
  const claimed = inEntry.flatMap((edit) =>
    edit.copy || edit.field === undefined || overtaken.includes(edit) || listed.includes(edit.field)
      ? []
      : edit.field,
  );
  if (!current && !listed.length && !claimed.length) return undefined;
  return claimed.length ? { ...result, own: [...new Set([...listed, ...claimed])] } : result;
}

/**
 * A record's entries after edits that were made to another version of them. Overrides of different
 * fields add up. With `isUndo`, a value that was changed since stays.
 */
export function applyEntryEdits(
  entries: readonly ComponentEntry[],
  edits: readonly RecordFieldEdit[],
  sourceOf: (name: string) => Config | undefined,
  isUndo: boolean,
): readonly ComponentEntry[] {
  const names = new Set(edits.flatMap((edit) => componentOf(edit).name ?? []));
  for (const name of names) {
    const own = edits.filter((edit) => componentOf(edit).name === name);
    const current = findEntry(entries, name);
    const next = editEntry(current, name, own, sourceOf(name), isUndo);
    if (next !== current) entries = withEntry(entries, name, next);
  }
  return entries;
}
