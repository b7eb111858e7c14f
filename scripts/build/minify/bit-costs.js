/** How far back gzip finds a repeat, and the shortest that it uses. */
export const WINDOW = 32_000;
export const SHORTEST = 4;
const LONGEST = 60;
const MAX_CANDIDATES = 48;

/** About what gzip spends on a character that is no repeat, and on a repeat. */
export const LITERAL_BITS = 6;
export const repeatBits = (distance) => 7 + 0.9 * (32 - Math.clz32(distance));

/** For each position, the length and the cost of the longest repeat that starts there. */
function findRepeats(text) {
  const lengths = new Uint8Array(text.length);
  const bits = new Float32Array(text.length);
  const previous = new Int32Array(text.length);
  const latest = new Map();
  for (let at = 0; at < text.length; at++) {
    let hash = 0;
    for (let next = 0; next < SHORTEST; next++)
      hash = Math.imul(hash + text[at + next], 40_503) >> 1;
    previous[at] = latest.get(hash) ?? -WINDOW;
    latest.set(hash, at);
    let there = previous[at];
    for (let tries = 0; at - there < WINDOW && tries < MAX_CANDIDATES; tries++) {
      let length = 0;
      while (length < LONGEST && text[there + length] === text[at + length]) length++;
      if (length > lengths[at]) [lengths[at], bits[at]] = [length, repeatBits(at - there)];
      there = previous[there];
    }
  }
  return { lengths, bits };
}

/** For each position, about how many bits gzip needs for the text `before` it and `after` it. */
export function bitCosts(text) {
  const { lengths, bits } = findRepeats(text);
  const before = new Float64Array(text.length + 1).fill(Infinity, 1);
  const after = new Float64Array(text.length + 1);
  for (let at = 0; at < text.length; at++) {
    before[at + 1] = Math.min(before[at + 1], before[at] + LITERAL_BITS);
    for (let end = at + SHORTEST; end <= at + lengths[at]; end++) {
      before[end] = Math.min(before[end], before[at] + bits[at]);
    }
  }
  for (let at = text.length - 1; at >= 0; at--) {
    after[at] = LITERAL_BITS + after[at + 1];
    for (let end = at + SHORTEST; end <= at + lengths[at]; end++) {
      after[at] = Math.min(after[at], bits[at] + after[end]);
    }
  }
  return { before, after };
}
