import type { Message } from '../messages/format.js';
import { isList, isObject, type Json } from '../model/json.js';
import type { Config } from '../model/record.js';
import { checkLimit } from '../limits.js';
import { ProjectError } from '../project-error.js';
import { SCRIPT_KINDS } from '../scripts/script-kinds.js';
import { acceptEdit } from './edit.js';
import { formatPath, ownField, type FieldPath } from './field-values.js';
import { FIELD_ARGUMENTS, type Field, type Fields } from './field.js';
import { optionProblem, typeProblem } from './validate.js';

/** Names a value that the game cannot run with. `problem` follows the path: "must not be empty". */
export type Refuse = (path: FieldPath, problem: Message | string) => void;

export type Validator = (config: Config, refuse: Refuse) => void;

export interface ComponentOptions {
  /** Shown in place of the name. */
  readonly label?: string;
  /** Shown in Add Component. */
  readonly description?: string;
  /** False keeps the inspector from removing it. */
  readonly removable?: boolean;
  /** False for a component that the game may lack: only a project that has it can gain more. */
  readonly addable?: boolean;
  /** Finds what breaks the game. No edit may add such a value, and a file's are listed as errors. */
  readonly validate?: Validator;
  /** Completes the edit of one field, where other values must change with it. */
  readonly adjust?: (config: Config, before: Config) => Config;
  /** The config to add it with, given its defaults and the actor's other components. */
  readonly initial?: (defaults: Config, sibling: (name: string) => Config | undefined) => Config;
}

export interface ComponentDefinition<Shape extends Fields = Fields> extends ComponentOptions {
  readonly name: string;
  readonly fields: Shape;
}

/** The type of a field's value in the file. */
export type StoredValue<F> = F extends { kind: 'number' }
  ? number
  : F extends { kind: 'boolean' }
    ? boolean
    : F extends { kind: 'point' }
      ? { x: number; y: number }
      : F extends { kind: 'json' }
        ? Json
        : F extends { kind: 'select' | 'multiSelect'; default?: infer Value }
          ? Value
          : F extends { kind: 'optional'; item: infer Item }
            ? StoredValue<Item> | null
            : F extends { kind: 'list'; item: infer Item }
              ? StoredValue<Item>[]
              : F extends { kind: 'struct'; fields: infer Shape }
                ? StoredFields<Shape>
                : F extends { kind: 'switch'; cases: infer Cases }
                  ? StoredValue<Cases[keyof Cases]>
                  : string;

/** The keys of the fields that may be absent: optional ones, and those that can hide. */
export type AbsentKeys<Shape> = {
  [Key in keyof Shape]: Shape[Key] extends { kind: 'optional' | 'switch' } | { when: object }
    ? Key
    : never;
}[keyof Shape];

export type Flatten<T> = { [Key in keyof T]: T[Key] } & {};

type StoredFields<Shape> = Flatten<
  { -readonly [Key in Exclude<keyof Shape, AbsentKeys<Shape>>]: StoredValue<Shape[Key]> } & {
    -readonly [Key in AbsentKeys<Shape>]?: StoredValue<Shape[Key]>;
  }
>;

/** A component's config in the file: `Stored<typeof Turret>`. */
export type Stored<Definition extends ComponentDefinition> = StoredFields<Definition['fields']>;

/** The type of each setting, with the kinds that take it. Definitions may come from JSON. */
const SETTINGS = new Map<string, string[]>([
  ['label', ['string']],
  ['widget', ['string']],
  ['hidden', ['boolean']],
  ['when', ['object']],
  ['builtWith', ['object']],
  ['min', ['number', 'number', 'list']],
  ['max', ['number', 'number']],
  ['step', ['number', 'number']],
  ['integer', ['boolean', 'number']],
  ['slider', ['boolean', 'number']],
  ['names', ['string', 'string']],
  ['allowEmpty', ['boolean', 'color']],
  ['extensions', ['array', 'asset']],
  ['space', ['string', 'point']],
  ['options', ['array', 'select', 'multiSelect']],
  ['item', ['object', 'optional', 'list']],
  ['fields', ['object', 'struct']],
  ['on', ['string', 'switch']],
  ['cases', ['object', 'switch']],
  ['otherwise', ['object', 'switch']],
]);

export function refuseDefinition(path: FieldPath, problem: Message | undefined): void {
  if (problem) throw new ProjectError('field.definition', { path: formatPath(path), problem });
}

function checkFields(fields: Fields, path: FieldPath, siblings = fields): void {
  refuseDefinition(path, typeProblem(fields, 'object'));
  for (const [key, field] of Object.entries(fields)) checkField(field, [...path, key], siblings);
}

function checkField(field: Field, path: FieldPath, siblings: Fields): void {
  checkLimit('valueDepth', path.length);
  refuseDefinition(path, typeProblem(field, 'object'));
  refuseDefinition([...path, 'kind'], optionProblem(field.kind, Object.keys(FIELD_ARGUMENTS)));
  const settings = new Map<string, unknown>(Object.entries(field));
  const required = FIELD_ARGUMENTS[field.kind];
  for (const key of [...required, ...settings.keys()]) {
    const value = settings.get(key);
    const isComputed = typeof value === 'function' && (key === 'when' || key === 'options');
    const isLeftOut = value === undefined && !required.includes(key);
    if (key === 'kind' || key === 'default' || isComputed || isLeftOut) continue;
    const [type, ...kinds] = SETTINGS.get(key) ?? [''];
    const isKnown = type && (!kinds.length || kinds.includes(field.kind));
    const problem = isKnown ? typeProblem(value, type) : { key: 'field.unknownSetting' };
    refuseDefinition([...path, key], problem);
  }

  if (field.kind === 'point' && field.space !== undefined) {
    refuseDefinition([...path, 'space'], optionProblem(field.space, ['local', 'world']));
  }
  const named = isObject(field.when) ? Object.keys(field.when) : [];
  for (const key of field.kind === 'switch' ? [...named, field.on] : named) {
    if (!ownField(siblings, key)) refuseDefinition([...path, key], { key: 'field.sibling' });
  }
  if ('options' in field && isList(field.options)) {
    field.options.forEach((option: Json, index) => {
      const value = isObject(option) && typeof option.label === 'string' ? option.value : option;
      if (typeof value === 'number') return;
      refuseDefinition([...path, 'options', index], typeProblem(value, 'string'));
    });
  }
  if ('item' in field) checkField(field.item, [...path, 'item'], {});
  if ('fields' in field) checkFields(field.fields, path);
  if ('cases' in field) checkFields(field.cases, path, siblings);
  if (field.kind === 'switch' && field.otherwise) {
    checkField(field.otherwise, [...path, 'otherwise'], siblings);
  }
  if (field.kind === 'string' && field.names) {
    refuseDefinition([...path, 'names'], optionProblem(field.names, SCRIPT_KINDS));
  }
  if (field.default !== undefined) {
    acceptEdit(field, undefined, field.default, [...path, 'default']);
  }
}

/**
 * One definition gives a component its defaults, validation, form, built value and types. Throws a
 * `ProjectError` that names the setting when a field makes no sense.
 */
export function defineComponent<Shape extends Fields>(
  name: string,
  fields: Shape,
  options?: ComponentOptions,
): ComponentDefinition<Shape> {
  refuseDefinition(['name'], typeProblem(name || undefined, 'string'));
  checkFields(fields, [name]);
  return { ...options, name, fields };
}
