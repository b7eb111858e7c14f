import { bitCosts, LITERAL_BITS, repeatBits, SHORTEST, WINDOW } from './bit-costs.js';

/** Above all UTF-16 units, so that a name in the text is no character. */
const NAME = 0x10000;
/** How many similar places are compared with each use, and how far to each side. */
const MAX_COMPARED = 200;
const REACH = 24;
/** These were fitted to real gzip sizes. */
const MAX_SAVING = 30;
const WEIGHT_OF_LATER = 0.35;
const WEIGHT_OF_COMMON = 0.5;

/** Tells about how many bits a variable would save under each letter, given the others' names. */
export class LetterScores {
  /** The code, with each use of a variable as one item. */
  #text;
  /** By use: its position, and the lists of those with the same characters around them. */
  #places = new Map();
  #counts;
  #costs;

  constructor(code, uses, letterCount) {
    const text = [];
    let from = 0;
    for (const use of uses) {
      while (from < use.start) text.push(code.charCodeAt(from++));
      const { variable } = use;
      if (variable.index < letterCount) this.#places.set(use, { variable, at: text.length });
      text.push(NAME + variable.index);
      from = use.end;
    }
    this.#text = Int32Array.from(text);
    this.#counts = new Float64Array(letterCount).fill(20);

    const fixed = text.map((item) => (item >= NAME && item < NAME + letterCount ? NAME : item));
    const lists = new Map();
    for (const place of this.#places.values()) {
      const { at } = place;
      place.similar = [-2, -1, 0].map((offset) => {
        const key = `${offset} ${fixed.slice(at + offset, at + offset + 3)}`;
        if (!lists.has(key)) lists.set(key, []);
        return { list: lists.get(key), rank: lists.get(key).push(place) - 1 };
      });
      this.#counts[place.variable.index]++;
    }
  }

  /** Takes the renames so far into the costs that scores are measured against. */
  refresh() {
    this.#costs = bitCosts(this.#text);
  }

  rename(variable, index) {
    this.#counts[variable.index] -= variable.uses.length;
    this.#counts[index] += variable.uses.length;
    variable.index = index;
    for (const use of variable.uses) this.#text[this.#places.get(use).at] = NAME + index;
  }

  of({ uses }) {
    // A common letter has a shorter code.
    const scores = this.#counts.map((count) => uses.length * Math.log2(count) * WEIGHT_OF_COMMON);
    for (const use of uses) {
      const earlier = this.#savings(this.#places.get(use), -1);
      const later = this.#savings(this.#places.get(use), 1);
      for (let index = 0; index < scores.length; index++) {
        scores[index] += earlier[index] + later[index] * WEIGHT_OF_LATER;
      }
    }
    return scores;
  }

  /** By letter, the most that a use saves by repeating the code in one direction. */
  #savings({ variable, at, similar }, step) {
    const text = this.#text;
    const { before, after } = this.#costs;
    const best = new Array(this.#counts.length).fill(0);
    for (const { list, rank } of similar) {
      const end = Math.max(-1, Math.min(list.length, rank + step * MAX_COMPARED));
      for (let next = rank + step; next !== end; next += step) {
        const { variable: other, at: there } = list[next];
        const distance = Math.abs(there - at);
        if (distance > WINDOW) break;
        let left = 0;
        let right = 0;
        while (left < REACH && text[at - left - 1] === text[there - left - 1]) left++;
        while (right < REACH && text[at + right + 1] === text[there + right + 1]) right++;
        if (other === variable || left + 1 + right < SHORTEST) continue;
        const around = before[at] - before[at - left] + after[at + 1] - after[at + 1 + right];
        const saving = Math.min(MAX_SAVING, around + LITERAL_BITS - repeatBits(distance));
        if (saving > best[other.index]) best[other.index] = saving;
      }
    }
    return best;
  }
}
