import { type FieldPath } from './field-values.js';
import type { Fields } from './field.js';

/** `unknown` is any string that no definition describes, which may or may not be a reference. */
export type ReferenceKind = 'actor' | 'template' | 'asset' | 'unknown';
export type ReferenceMap = (value: string, kind: ReferenceKind, path: FieldPath) => string;

export function holdsActor(fields: Fields): boolean {
  return Object.values(fields).some(
    (field) =>
      field.kind === 'actor' ||
      ('item' in field && holdsActor({ item: field.item })) ||
      ('fields' in field && holdsActor(field.fields)) ||
      ('cases' in field && holdsActor(field.cases)),
  );
}
