import { colord } from 'colord';
import type { Message } from '../messages/format.js';
import { isList, type Json } from '../model/json.js';
import { ProjectError } from '../project-error.js';
import { formatPath, optionValue, type FieldPath } from './field-values.js';
import type { Field } from './field.js';

export interface FieldProblem {
  readonly path: (string | number)[];
  /** A whole sentence, which names the component and the path. */
  readonly message: Message;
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

export function typeProblem(value: unknown, expected: string): Message | undefined {
  const found = typeOf(value);
  if (found === expected) return undefined;
  const params = { expected: { key: `type.${expected}` }, found: { key: `type.${found}` } };
  return { key: 'field.type', params };
}

export function optionProblem(value: unknown, options: readonly unknown[]): Message | undefined {
  if (options.includes(value)) return undefined;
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
    if (value ? !colord(value).isValid() : !field.allowEmpty) return { key: 'field.color' };
  }
  return shapeProblem(field, value);
}

export function invalidField(path: FieldPath, problem: Message): ProjectError {
  return new ProjectError('field.invalid', { path: formatPath(path), problem });
}
