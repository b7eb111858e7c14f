import { type FieldPath } from './field-values.js';

/** `unknown` is any string that no definition describes, which may or may not be a reference. */
export type ReferenceKind = 'actor' | 'template' | 'asset' | 'unknown';
export type ReferenceMap = (value: string, kind: ReferenceKind, path: FieldPath) => string;
