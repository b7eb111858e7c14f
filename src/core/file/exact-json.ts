import type { Message } from '../messages/format.js';
import { isList, type Json } from '../model/json.js';
import { FINE_FRACTION, isBig, isFragile, type NumberLiterals } from '../model/number-literals.js';
import { ProjectError } from '../project-error.js';
import { isSpace, JsonTokens, placeAt } from './json-tokens.js';
import { parseJson } from './parse-json.js';

export interface ExactJson {
  readonly value: Json;
  /** The keys that an object has twice, with two different plain values. */
  readonly repeatedKeys: readonly Message[];
}

/** Finding a line reads the text up to it, so only the first few repeats are told. */
const REPEATS_TOLD = 20;

/** Counts the keys that parsing kept, and looks for big numbers. */
function survey(root: Json): { keyCount: number; hasBigNumber: boolean } {
  let keyCount = 0;
  let hasBigNumber = false;
  // No recursion: the depth has not been checked yet.
  const waiting: Json[] = [];
  const note = (value: Json): void => {
    if (typeof value === 'object') waiting.push(value);
    else if (typeof value === 'number' && isBig(value)) hasBigNumber = true;
  };
  note(root);
  for (let value = waiting.pop(); value !== undefined; value = waiting.pop()) {
    if (isList(value)) {
      value.forEach(note);
    } else if (typeof value === 'object') {
      for (const key in value) {
        keyCount++;
        note(value[key]!);
      }
    }
  }
  return { keyCount, hasBigNumber };
}

/** No fewer than the keys that are written: the colons after a closing quote. */
function countWrittenKeys(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
    let quote = colon - 1;
    while (isSpace(text.charCodeAt(quote))) quote--;
    const isEscaped = text[quote - 1] === '\\' && text[quote - 2] !== '\\';
    if (text[quote] === '"' && !isEscaped) count++;
  }
  return count;
}

/** The text with each fragile number replaced by its stand-in. */
function withStandIns(text: string, numbers: NumberLiterals): string {
  const tokens = new JsonTokens(text);
  let result = '';
  let copied = 0;
  while (tokens.next()) {
    if (!/^[-\d]/.test(tokens.token) || !isFragile(tokens.token)) continue;
    result += text.slice(copied, tokens.start) + String(numbers.standInFor(tokens.token));
    copied = tokens.end;
  }
  return result + text.slice(copied);
}

/** A property as it is written. */
interface Property {
  readonly key: string;
  readonly start: number;
  readonly valueStart: number;
  valueEnd: number;
}

/** Each property of a valid text that a later one of its object hides, with that one. */
function* hiddenProperties(text: string): Generator<[hidden: Property, later: Property]> {
  const tokens = new JsonTokens(text);
  const objects: { seen?: Map<string, Property>; current?: Property }[] = [];
  for (let last = '', lastStart = 0; tokens.next(); last = tokens.token, lastStart = tokens.start) {
    const { token } = tokens;
    const object = objects.at(-1);
    if (token === '{' || token === '[') {
      objects.push({});
    } else if (token === ':') {
      const key = JSON.parse(last) as string;
      object!.current = { key, start: lastStart, valueStart: tokens.end, valueEnd: tokens.end };
    } else if (object?.current && (token === ',' || token === '}')) {
      const { current } = object;
      current.valueEnd = tokens.start;
      const hidden = object.seen?.get(current.key);
      if (hidden) yield [hidden, current];
      (object.seen ??= new Map()).set(current.key, current);
    }
    if (token === '}' || token === ']') objects.pop();
  }
}

/** Throws for a repeat that hides a record, a list or an object. Returns the others. */
function findRepeatedKeys(text: string): Message[] {
  const written = ({ valueStart, valueEnd }: Property): string =>
    text.slice(valueStart, valueEnd).trim();
  const repeats: Message[] = [];
  for (const [hidden, later] of hiddenProperties(text)) {
    const lost = written(hidden);
    if (lost === written(later) || /^[[{]\s*[\]}]$/.test(lost)) continue;
    const isSerious = hidden.key === 'id' || /^[[{]/.test(lost);
    if (!isSerious && repeats.length >= REPEATS_TOLD) continue;
    const params = {
      key: hidden.key,
      ...placeAt(text, later.start),
      first: placeAt(text, hidden.start).line,
    };
    if (isSerious) throw new ProjectError('file.repeatedKey', params);
    repeats.push({ key: 'problem.repeatedKey', params: { ...params, lost: lost.slice(0, 40) } });
  }
  return repeats;
}

/**
 * `parseJson` that loses nothing in silence. Numbers that a double cannot hold go into `numbers`, and
 * repeated keys are refused or returned. A text with neither is only counted, not read again.
 */
export function parseExactJson(text: string, numbers: NumberLiterals): ExactJson {
  const value = parseJson(text);
  const body = text.replace(/^\uFEFF/, '');
  const { keyCount, hasBigNumber } = survey(value);
  const repeatedKeys = countWrittenKeys(body) > keyCount ? findRepeatedKeys(body) : [];
  const isExact = !hasBigNumber && !FINE_FRACTION.test(body);
  return {
    value: isExact ? value : (JSON.parse(withStandIns(body, numbers)) as Json),
    repeatedKeys,
  };
}
