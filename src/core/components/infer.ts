import { colord } from 'colord';
import { isList, isObject, type Json } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { Config } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { field, type Field, type Fields, type StructField } from './field.js';

const ASSET_PATH = /^[^\n]+\.(png|jpe?g|gif|webp|svg|mp3|wav|ogg|fnt)$/i;

export function isUuid(value: Json | undefined): boolean {
  return typeof value === 'string' && value.length === 36;
}

/** The field of a list's items. An item's UUID is bookkeeping, and a new item needs a fresh one. */
export function inferItemField(items: readonly Json[], project?: Project, scope?: Scope): Field {
  const item = inferSharedField(items, project, scope);
  const haveIds = item.kind === 'struct' && items.every((each) => isUuid((each as Config).id));
  return haveIds ? field.struct({ ...item.fields, id: field.id() }) : item;
}

/** One field that fits all the values, as the items of a list must share one. */
export function inferSharedField(values: readonly Json[], project?: Project, scope?: Scope): Field {
  // An empty list does not tell what it holds.
  if (!values.length) return field.json({ default: null });
  const all = (type: string): boolean => values.every((value) => typeof value === type);
  if (all('string')) return inferString(values.filter(Boolean) as string[], project, scope);
  if (all('number')) return field.number();
  if (all('boolean')) return field.boolean();
  if (values.every(isList)) return field.list(inferItemField(values.flat(), project, scope));
  if (!values.every(isObject)) return field.json();

  const byKey = new Map<string, Json[]>();
  for (const [key, value] of values.flatMap(Object.entries<Json>)) {
    if (!byKey.has(key)) byKey.set(key, []);
    byKey.get(key)!.push(value);
  }
  const fields = [...byKey].map(([key, inner]) => [key, inferSharedField(inner, project, scope)]);
  return field.struct(Object.fromEntries(fields) as Fields);
}

function inferString(texts: readonly string[], project?: Project, scope?: Scope): Field {
  const all = (test: (text: string) => unknown): boolean => texts.length > 0 && texts.every(test);
  if (all((text) => project?.templates.has(text))) return field.template();
  if (all((text) => scope && project?.tree(scope).has(text))) return field.actor();
  if (all((text) => /^(#|rgb)/.test(text) && colord(text).isValid())) return field.color();
  if (all((text) => ASSET_PATH.test(text))) return field.asset();
  return texts.some((text) => text.includes('\n')) ? field.text() : field.string();
}

/**
 * The field that a value looks like; `json` for null and for lists of mixed types. With a project
 * it knows templates' ids, and with a scene's id as `scope` its actors' ids too.
 */
export function inferField(value: Json, project?: Project, scope?: Scope): Field {
  return inferSharedField([value], project, scope);
}

/** Fields for data that has no definition, such as a game's component or a system's options. */
export function inferFields(config: Config, project?: Project, scope?: Scope): Fields {
  return (inferField(config, project, scope) as StructField).fields;
}
