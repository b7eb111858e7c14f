import type { JsonObject } from './json.js';
import type { NodeRecord } from './record.js';
import type { Scope } from './target.js';

/** No `before` means that the record was added, and no `after` that it was removed. */
export interface RecordEdit {
  readonly before: NodeRecord | undefined;
  readonly after: NodeRecord | undefined;
}

export type RecordEdits = ReadonlyMap<string, RecordEdit>;

/** One reversible edit, naming every record that it touched. */
export interface Change {
  /** Edits by record id, under a scene's id for its actors and under null for templates. */
  readonly records: ReadonlyMap<Scope, RecordEdits>;
  readonly scenes: RecordEdits;
  readonly settings: { readonly before: JsonObject; readonly after: JsonObject } | undefined;
}

/** Whether the edit added, removed, reparented or reordered its record. */
export function isStructural({ before, after }: RecordEdit): boolean {
  return before?.parentId !== after?.parentId || before?.order !== after?.order;
}

/** Followers take no name, order or place from a template at the top. */
export function staysAtTop({ before, after }: RecordEdit): boolean {
  return before?.parentId === null && after?.parentId === null;
}
