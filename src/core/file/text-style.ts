import type { Json } from '../model/json.js';

/** How a file lays out its JSON. */
export interface TextStyle {
  /** Before the value: a byte order mark, blank lines. */
  readonly lead: string;
  readonly trail: string;
  /** Undefined for a file on one line. */
  readonly newline: string | undefined;
  readonly indent: string;
}

export function detectStyle(text: string): TextStyle {
  const body = text.trim();
  const [, newline, indent = ''] = /(\r\n|\n|\r)([ \t]*)\S/.exec(body) ?? [];
  return {
    lead: text.slice(0, text.length - text.trimStart().length),
    trail: text.slice(text.trimEnd().length),
    newline,
    indent,
  };
}

/** The value alone, with `margin` before each of its lines but the first. */
export function printJson(value: Json, { newline, indent }: TextStyle, margin = ''): string {
  if (!newline) return JSON.stringify(value);
  const text = JSON.stringify(value, null, indent);
  return newline === '\n' && !margin ? text : text.replaceAll('\n', newline + margin);
}
