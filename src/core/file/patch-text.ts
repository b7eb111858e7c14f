import { createScanner } from 'jsonc-parser';
import { isList, isObject, jsonEqual, type Json, type JsonObject } from '../model/json.js';
import { printJson, type TextStyle } from './text-style.js';

/** An item of a list or a property of an object, by its offsets in the text. */
interface Member {
  /** What separates it from the one before, or from the opening bracket. */
  readonly gap: string;
  readonly key: string;
  /** The key and the colon, as written. Empty in a list. */
  readonly head: string;
  readonly start: number;
  readonly end: number;
}

/** A member of the new value: its place in the old text if it had one, and how to print it. */
interface Piece {
  readonly member: Member | undefined;
  print(margin: string | undefined): string;
}

function scanMembers(text: string, open: number): Member[] {
  const scanner = createScanner(text, true);
  scanner.setPosition(open + 1);
  const next = (): string => (scanner.scan(), text[scanner.getTokenOffset()]!);
  const members: Member[] = [];
  let previousEnd = open + 1;
  do {
    let first = next();
    const headStart = scanner.getTokenOffset();
    const key = scanner.getTokenValue();
    if (text[open] === '{') first = (next(), next());
    const start = scanner.getTokenOffset();
    for (let depth = first === '{' || first === '[' ? 1 : 0; depth;) {
      const token = next();
      if (token === '{' || token === '[') depth++;
      else if (token === '}' || token === ']') depth--;
    }
    const end = scanner.getPosition();
    const gap = text.slice(previousEnd, headStart);
    members.push({ gap, key, head: text.slice(headStart, start), start, end });
    previousEnd = end;
  } while (next() === ',');
  return members;
}

function marginAfter(gap: string): string | undefined {
  return /[\r\n]([ \t]*)$/.exec(gap)?.[1];
}

function identityOf(item: Json, index: number): Json {
  const identity = isObject(item) ? (item.id ?? item.name) : undefined;
  return typeof identity === 'string' ? identity : index;
}

class TextPatcher {
  constructor(
    readonly text: string,
    readonly style: TextStyle,
  ) {}

  /** `margin` is the indentation of the value's line, or undefined inside a one-line container. */
  patch(start: number, end: number, old: Json, value: Json, margin: string | undefined): string {
    if (jsonEqual(old, value)) return this.text.slice(start, end);
    const isFilled = (json: Json): boolean =>
      isList(json) ? json.length > 0 : isObject(json) && Object.keys(json).length > 0;
    if (!isFilled(old) || !isFilled(value) || isList(old) !== isList(value)) {
      return this.#print(value, margin);
    }

    const members = scanMembers(this.text, start);
    const pieces = isList(value)
      ? this.#items(members, old as readonly Json[], value)
      : this.#properties(members, old as JsonObject, value as JsonObject);
    const opening = members[0]!.gap;
    const separator = members[1]?.gap ?? `,${opening}`;
    const body = pieces.map((piece, index) => {
      const ownGap = piece.member === members[0] ? undefined : piece.member?.gap;
      const gap = index ? (ownGap ?? separator) : opening;
      return gap + piece.print(marginAfter(gap));
    });
    return this.text[start] + body.join('') + this.text.slice(members.at(-1)!.end, end);
  }

  #items(members: Member[], old: readonly Json[], value: readonly Json[]): Piece[] {
    const unused = new Map<Json, number[]>();
    for (let index = old.length - 1; index >= 0; index--) {
      const identity = identityOf(old[index]!, index);
      if (!unused.get(identity)?.push(index)) unused.set(identity, [index]);
    }
    return value.map((item, index) => {
      const oldIndex = unused.get(identityOf(item, index))?.pop();
      return oldIndex === undefined
        ? { member: undefined, print: (margin) => this.#print(item, margin) }
        : this.#kept(members[oldIndex]!, old[oldIndex]!, item);
    });
  }

  #properties(members: Member[], old: JsonObject, value: JsonObject): Piece[] {
    const colon = /\s*:\s*$/.exec(members[0]!.head)![0];
    // Each new key goes after the old key that it follows in the new value.
    const addedAfter = new Map<string | undefined, Piece[]>([[undefined, []]]);
    let anchor: string | undefined;
    for (const [key, item] of Object.entries(value)) {
      if (Object.hasOwn(old, key)) {
        addedAfter.set((anchor = key), []);
      } else {
        const print: Piece['print'] = (margin) =>
          JSON.stringify(key) + colon + this.#print(item, margin);
        addedAfter.get(anchor)!.push({ member: undefined, print });
      }
    }
    // Of a repeated key, only the last counts; the others stay as they are.
    const last = new Map(members.map((member) => [member.key, member]));
    const kept = members.flatMap((member) => {
      const { key } = member;
      if (!Object.hasOwn(value, key)) return [];
      if (last.get(key) !== member) return this.#kept(member, null, null);
      return [this.#kept(member, old[key]!, value[key]!), ...addedAfter.get(key)!];
    });
    return addedAfter.get(undefined)!.concat(kept);
  }

  #kept(member: Member, old: Json, value: Json): Piece {
    const { head, start, end } = member;
    return { member, print: (margin) => head + this.patch(start, end, old, value, margin) };
  }

  #print(value: Json, margin: string | undefined): string {
    return margin === undefined ? JSON.stringify(value) : printJson(value, this.style, margin);
  }
}

/** Rewrites `text`, which is valid JSON for `old`, to hold `value`, keeping all that is the same. */
export function patchText(text: string, style: TextStyle, old: Json, value: Json): string {
  return new TextPatcher(text, style).patch(0, text.length, old, value, '');
}
