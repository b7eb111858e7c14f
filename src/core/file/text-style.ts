import type { Json } from '../model/json.js';
import type { NumberLiterals } from '../model/number-literals.js';

/** How a file lays out its JSON. */
export interface TextStyle {
  /** Before the value: a byte order mark, blank lines. */
  readonly lead: string;
  readonly trail: string;
  /** Undefined for a file on one line. */
  readonly newline: string | undefined;
  readonly indent: string;
  readonly numbers: NumberLiterals;
}

export function detectStyle(text: string, numbers: NumberLiterals): TextStyle {
  const body = text.trim();
  const [, newline, indent = ''] = /(\r\n|\n|\r)([ \t]*)\S/.exec(body) ?? [];
  return {
    lead: text.slice(0, text.length - text.trimStart().length),
    trail: text.slice(text.trimEnd().length),
    newline,
    indent,
    numbers,
  };
}

/** The indentation of a value's line, or null inside a container that is on one line. */
export type Margin = string | null;

/** The margin of a member, from what separates it from the one before. */
export function marginAfter(gap: string): Margin {
  return /[\r\n]([ \t]*)$/.exec(gap)?.[1] ?? null;
}

/** The value alone, with `margin` before each of its lines but the first. */
export function printJson(
  value: Json,
  { newline, indent, numbers }: TextStyle,
  margin: Margin = '',
): string {
  if (!newline || margin === null) return numbers.stringify(value);
  const text = numbers.stringify(value, indent);
  return newline === '\n' && !margin ? text : text.replaceAll('\n', newline + margin);
}
