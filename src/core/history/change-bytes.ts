import type { PortableChange } from '../changes/portable-change.js';
import type { RecordEdit, RecordEdits } from '../model/change.js';

// Sizes are those of 64-bit V8. Browsers that compress pointers need about half.
const SLOT_BYTES = 8;
const OBJECT_BYTES = 32;
const EDIT_BYTES = 80;
const KNOWN_ID_BYTES = 32;

/** The edits of one tree that are measured. They stand for the others. */
const SAMPLE_SIZE = 200;

/** What `value` holds that it does not share with `other`. */
function ownBytes(value: unknown, other: unknown): number {
  if (value === other) return 0;
  if (typeof value === 'string') return OBJECT_BYTES + value.length;
  if (typeof value !== 'object' || value === null) return SLOT_BYTES;
  let bytes = OBJECT_BYTES;
  for (const [key, item] of Object.entries(value)) {
    bytes += SLOT_BYTES + ownBytes(item, (other as Record<string, unknown> | undefined)?.[key]);
  }
  return bytes;
}

/** One of the two sides is also the project's, or the next step's. */
function editBytes({ before, after }: Record<keyof RecordEdit, unknown>): number {
  return EDIT_BYTES + Math.max(ownBytes(before, after), ownBytes(after, before));
}

function treeBytes(edits: RecordEdits): number {
  const all = [...edits.values()];
  const count = Math.min(all.length, SAMPLE_SIZE);
  let bytes = 0;
  for (let i = 0; i < count; i++) bytes += editBytes(all[Math.floor((i * all.length) / count)]!);
  return count && (bytes * all.length) / count;
}

/** An estimate of the memory that keeping a change takes. */
export function bytesOf({ records, scenes, settings, knownCount }: PortableChange): number {
  let bytes = treeBytes(scenes) + knownCount * KNOWN_ID_BYTES;
  for (const edits of records.values()) bytes += treeBytes(edits);
  return settings ? bytes + editBytes(settings) : bytes;
}
