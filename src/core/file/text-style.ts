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

/** The value alone, with `margin` before each of its lines but the first. */
export function printJson(
  value: Json,
  { newline, indent, numbers }: TextStyle,
  margin = '',
): string {
  if (!newline) return numbers.stringify(value);
  const text = numbers.stringify(value, indent);
  return newline === '\n' && !margin ? text : text.replaceAll('\n', newline + margin);
}
