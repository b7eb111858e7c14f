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
