import { createStore } from 'idb-keyval';
import type { Draft } from './draft.js';

export type DraftName = Pick<Draft, 'key' | 'id'>;

/** A draft, or its head, is under `[key, id]`, and each of its parts under `[key, id, number]`. */
export const database = createStore('scene-elements', 'drafts');

export function rangeOf({ key, id }: DraftName): IDBKeyRange {
  return IDBKeyRange.bound([key, id], [key, id, []]);
}
