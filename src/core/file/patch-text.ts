import { isList, jsonEqual, type Json, type JsonObject } from '../model/json.js';
import { JsonTokens } from './json-tokens.js';
import { marginAfter, printJson, type Margin, type TextStyle } from './text-style.js';

/** A value's place in the old text, and what it held. */
interface Span {
  readonly start: number;
  readonly end: number;
  readonly old: Json;
}

/** An item of a list or a property of an object, in the old text. */
interface Member extends Span {
  /** What separates it from the one before, or from the opening bracket. */
  readonly gap: string;
  /** Its index, in a list. */
  readonly key: string | number;
  /** The key and the colon, as written. Empty in a list. */
  readonly head: string;
}

/** A member of the new value, with the old member that it takes over from, if any. */
type Piece = readonly [head: string, value: Json, member?: Member | undefined];

/** Where long lists and objects end, by their start, so that each level does not read them again. */
type KnownEnds = Map<number, number>;
const LONG = 256;

/** Reads to the end of the value whose first token was just read. */
function skipValue(tokens: JsonTokens, ends: KnownEnds): void {
  const knownEnd = ends.get(tokens.start);
  if (knownEnd) return tokens.skipTo(knownEnd);
  const starts: number[] = [];
  do {
    const { token } = tokens;
    if (token === '{' || token === '[') starts.push(tokens.start);
    if (token !== '}' && token !== ']') continue;
    const start = starts.pop()!;
    if (tokens.end - start > LONG) ends.set(start, tokens.end);
  } while (starts.length && tokens.next());
}

function scanMembers(text: string, { start: open, old }: Span, ends: KnownEnds): Member[] {
  const tokens = new JsonTokens(text, open + 1);
  const members: Member[] = [];
  do {
    const gapStart = members.at(-1)?.end ?? open + 1;
    tokens.next();
    const headStart = tokens.start;
    let key: Member['key'] = members.length;
    if (!isList(old)) {
      key = JSON.parse(tokens.token) as string;
      tokens.next();
      tokens.next();
    }
    const { start } = tokens;
    skipValue(tokens, ends);
    members.push({
      gap: text.slice(gapStart, headStart),
      key,
      head: text.slice(headStart, start),
      start,
      end: tokens.end,
      old: (old as JsonObject)[key]!,
    });
  } while (tokens.next() === ',');
  return members;
}

function identityOf(item: Json, index: number): Json {
  const identity = (item as JsonObject | null)?.id ?? (item as JsonObject | null)?.name;
  return typeof identity === 'string' ? identity : index;
}

function matchItems(members: Member[], value: readonly Json[]): Piece[] {
  const unused = new Map<Json, Member[]>();
  for (const member of members.toReversed()) {
    const identity = identityOf(member.old, member.key as number);
    if (!unused.get(identity)?.push(member)) unused.set(identity, [member]);
  }
  return value.map((item, index) => ['', item, unused.get(identityOf(item, index))?.pop()]);
}

function matchProperties(members: Member[], value: JsonObject): Piece[] {
  const colon = /\s*:\s*$/.exec(members[0]!.head)![0];
  // Of a repeated key, only the last counts; the others stay as they are.
  const last = new Map(members.map((member) => [member.key, member]));
  // Each new key goes after the old key that it follows in the new value.
  const first: Piece[] = [];
  const runs = new Map<Member, Piece[]>();
  let run = first;
  for (const [key, item] of Object.entries(value)) {
    const member = last.get(key);
    if (member) runs.set(member, (run = []));
    run.push([member?.head ?? JSON.stringify(key) + colon, item, member]);
  }
  const kept = members.filter(({ key }) => Object.hasOwn(value, key));
  return first.concat(
    kept.flatMap((member) => runs.get(member) ?? [[member.head, member.old, member]]),
  );
}

function isFilled(value: Json): boolean {
  return typeof value === 'object' && Object.keys(value ?? {}).length > 0;
}

/** Rewrites `text`, which is valid JSON for `old`, to hold `value`, keeping all that is the same. */
export function patchText(
  text: string,
  style: TextStyle,
  old: Json,
  value: Json,
  outerMargin: Margin,
): string {
  const ends: KnownEnds = new Map();
  const patch = (span: Span | undefined, value: Json, margin: Margin): string => {
    if (span && jsonEqual(span.old, value)) return text.slice(span.start, span.end);
    if (!span || !isFilled(span.old) || !isFilled(value) || isList(span.old) !== isList(value)) {
      return printJson(value, style, margin);
    }

    const members = scanMembers(text, span, ends);
    const pieces = isList(value)
      ? matchItems(members, value)
      : matchProperties(members, value as JsonObject);
    const opening = members[0]!.gap;
    const separator = members[1]?.gap ?? `,${opening}`;
    const body = pieces.map(([head, item, member], index) => {
      const gap = !index ? opening : member && member !== members[0] ? member.gap : separator;
      return gap + head + patch(member, item, marginAfter(gap));
    });
    return text[span.start] + body.join('') + text.slice(members.at(-1)!.end, span.end);
  };
  return patch({ start: 0, end: text.length, old }, value, outerMargin);
}
