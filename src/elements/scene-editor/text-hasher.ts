const PIECE_LENGTH = 65_536;
const BASE = 0x01000193;

/** A stretch of a text. The hash is a polynomial, so those of pieces add up however a text is cut. */
interface Piece {
  readonly length: number;
  readonly hash: number;
  /** `BASE` to the power of `length`. */
  readonly power: number;
}

function hashPiece(text: string, start: number, end: number): Piece {
  let hash = 0;
  let power = 1;
  for (let index = start; index < end; index++) {
    hash = (Math.imul(hash, BASE) + text.charCodeAt(index)) | 0;
    power = Math.imul(power, BASE);
  }
  return { length: end - start, hash, power };
}

/**
 * Hashes the versions of a long text. It reads only what lies between the start and the end that a
 * version shares with the one before, since comparing is many times faster than hashing.
 */
export class TextHasher {
  #text = '';
  #pieces: readonly Piece[] = [];

  hash(text: string): number {
    const old = this.#text;
    const shorter = Math.min(text.length, old.length);
    // How many characters the two are known to share at their start, and at their end.
    let [head, tail] = [0, 0];
    const first: Piece[] = [];
    for (const piece of this.#pieces) {
      const end = head + piece.length;
      if (text.slice(head, end) !== old.slice(head, end)) break;
      first.push(piece);
      head = end;
    }
    const last: Piece[] = [];
    for (const piece of this.#pieces.toReversed()) {
      const reach = tail + piece.length;
      const endOf = (whole: string): string => whole.slice(-reach, whole.length - tail);
      if (head + reach > shorter || endOf(text) !== endOf(old)) break;
      last.push(piece);
      tail = reach;
    }

    const middle: Piece[] = [];
    for (const end = text.length - tail; head < end; head += PIECE_LENGTH) {
      middle.push(hashPiece(text, head, Math.min(head + PIECE_LENGTH, end)));
    }
    this.#text = text;
    this.#pieces = [...first, ...middle, ...last.reverse()];
    return this.#pieces.reduce((sum, { hash, power }) => (Math.imul(sum, power) + hash) | 0, 0);
  }
}
