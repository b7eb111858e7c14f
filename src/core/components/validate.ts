import { toMessage, type Message } from '../messages/format.js';
import { isList, isObject, type Json } from '../model/json.js';
import type { Config } from '../model/record.js';
import { ProjectError } from '../project-error.js';
import type { Point } from '../resolve/matrix.js';
import { isColor } from './color.js';
import type { Validator } from './define-component.js';
import { formatPath, optionValue, type FieldPath } from './field-values.js';
import type { Field } from './field.js';

export interface FieldProblem {
  readonly path: (string | number)[];
  /** A whole sentence, which names the component and the path. */
  readonly message: Message;
  /** Whether it breaks the game, by the definition's `validate`. */
  readonly breaksGame: boolean;
}

const STORED_TYPES: Partial<Record<Field['kind'], string>> = {
  number: 'number',
  boolean: 'boolean',
  list: 'array',
  multiSelect: 'array',
  struct: 'object',
};

function typeOf(value: unknown): string {
  return value === null ? 'null' : isList(value) ? 'array' : typeof value;
}

export function isPoint(value: Json | undefined): value is Config & Point {
  return isObject(value) && Number.isFinite(value.x) && Number.isFinite(value.y);
}

export function typeProblem(value: unknown, expected: string): Message | undefined {
  const found = typeOf(value);
  if (found === expected) return undefined;
  const params = { expected: { key: `type.${expected}` }, found: { key: `type.${found}` } };
  return { key: 'field.type', params };
}

export function optionProblem(value: unknown, options: readonly unknown[]): Message | undefined {
  if (options.includes(value)) return undefined;
  if (value === undefined) return typeProblem(value, typeof options[0]);
  const found = typeof value === 'string' ? value : String(JSON.stringify(value));
  return { key: 'field.option', params: { options: options.join(', '), found } };
}

/** Whether the value is of the field's type at all. Contents of lists and structs are not read. */
export function shapeProblem(field: Field, value: Json | undefined): Message | undefined {
  switch (field.kind) {
    case 'json':
    case 'switch':
      return undefined;
    case 'optional':
      return value === undefined || value === null ? undefined : shapeProblem(field.item, value);
    case 'point':
      if (!isObject(value)) return typeProblem(value, 'object');
      return isPoint(value) ? undefined : { key: 'field.point' };
    case 'select':
      // Options from the project come and go, so a value that names none is left to dangle.
      if (typeof field.options === 'function') {
        return typeof value === 'number' ? undefined : typeProblem(value, 'string');
      }
      return optionProblem(value, field.options.map(optionValue));
    default:
      return typeProblem(value, STORED_TYPES[field.kind] ?? 'string');
  }
}

/** What an entry must meet beyond its type. A stored value that does not is still usable. */
export function entryProblem(field: Field, value: Json | undefined): Message | undefined {
  if (field.kind === 'number' && typeof value === 'number') {
    const { min = -Infinity, max = Infinity } = field;
    if (!Number.isFinite(value)) return { key: 'field.finite' };
    if (value < min) return { key: 'field.min', params: { min } };
    if (value > max) return { key: 'field.max', params: { max } };
    if (field.integer && value % 1) return { key: 'field.integer' };
  } else if (field.kind === 'color' && typeof value === 'string') {
    if (value ? !isColor(value) : !field.allowEmpty) return { key: 'field.color' };
  } else if (field.kind === 'list' && isList(value) && value.length < (field.min ?? 0)) {
    return { key: 'field.minItems', params: { count: field.min! } };
  }
  return shapeProblem(field, value);
}

export function invalidField(path: FieldPath, problem: Message): ProjectError {
  return new ProjectError('field.invalid', { path: formatPath(path), problem });
}

export function fieldProblem(
  name: string,
  path: FieldPath,
  problem: Message,
  breaksGame: boolean,
): FieldProblem {
  const params = { path: formatPath([name, ...path]), problem };
  return { path: [...path], message: { key: 'field.invalid', params }, breaksGame };
}

/** What a validator refuses in the config of the component or system `name`. */
export function faultsOf(name: string, config: Config, validate?: Validator): FieldProblem[] {
  const faults: FieldProblem[] = [];
  validate?.(config, (path, problem) => {
    faults.push(fieldProblem(name, path, toMessage(problem), true));
  });
  return faults;
}

/** The faults that are more than there were. Indexes do not count, since an edit may move an item. */
export function addedFaults(
  before: readonly FieldProblem[],
  after: readonly FieldProblem[],
): FieldProblem[] {
  const exact = ({ message }: FieldProblem): string => JSON.stringify(message);
  const moved = (fault: FieldProblem): string => exact(fault).replace(/\[\d+\]/g, '');
  const unmatched = new Set(before);
  const isNewBy =
    (keyOf: typeof exact) =>
    (fault: FieldProblem): boolean => {
      const old = [...unmatched].find((other) => keyOf(other) === keyOf(fault));
      return !old || !unmatched.delete(old);
    };
  return after.filter(isNewBy(exact)).filter(isNewBy(moved));
}
