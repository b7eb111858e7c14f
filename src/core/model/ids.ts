const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

// One call to `getRandomValues` costs more than formatting many ids, so bytes come in batches.
const pool = new Uint8Array(16 * 256);
let used = pool.length;

/** A UUID v4. `crypto.randomUUID` is missing on pages served over plain http. */
export function createId(): string {
  if (used === pool.length) {
    crypto.getRandomValues(pool);
    used = 0;
  }
  let id = '';
  for (let i = 0; i < 16; i++) {
    const random = pool[used++]!;
    const byte = i === 6 ? (random & 0x0f) | 0x40 : i === 8 ? (random & 0x3f) | 0x80 : random;
    id += i === 4 || i === 6 || i === 8 || i === 10 ? `-${HEX[byte]}` : HEX[byte];
  }
  return id;
}

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export function isUuid(text: string): boolean {
  return UUID.test(text);
}

/** An order of records that every writer comes to alike. */
export function compareIds(a: { readonly id: string }, b: { readonly id: string }): number {
  return a.id < b.id ? -1 : a.id > b.id ? 1 : 0;
}

const hex32 = (word: number): string =>
  HEX[word >>> 24]! + HEX[(word >>> 16) & 255] + HEX[(word >>> 8) & 255] + HEX[word & 255];

/**
 * An id in the shape of a UUID v4 that depends on the two texts alone, so that writers who never
 * met give one thing one id. Files hold such ids, and so the arithmetic must never change.
 */
export function deriveId(first: string, second: string): string {
  const text = `${first.length}:${first}${second}`;
  const words = [0x9e3779b9, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f];
  // The steps past the text's end stir its last characters into all four words.
  for (let i = 0; i < text.length + 12; i++) {
    const carried = words[(i + 3) & 3]! + (i < text.length ? text.charCodeAt(i) : 0);
    const mixed = Math.imul(words[i & 3]! ^ carried, 0x2c1b3c6d);
    words[i & 3] = mixed ^ (mixed >>> 15);
  }
  const hex = words.map(hex32).join('');
  const variant = '89ab'[(words[2]! >>> 28) & 3];
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}-${hex.slice(20)}`;
}
