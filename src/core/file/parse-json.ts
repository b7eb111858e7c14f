import { visit } from 'jsonc-parser';
import { checkLimit } from '../limits.js';
import type { Message } from '../messages/format.js';
import type { Json } from '../model/json.js';
import { ProjectError } from '../project-error.js';

export function describeType(value: unknown): Message {
  return { key: `type.${value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value}` };
}

function firstErrorOffset(text: string): number | undefined {
  let found: number | undefined;
  try {
    const stop = (offset: number): never => {
      found = offset;
      throw new Error('Stops the visit');
    };
    visit(text, { onError: (_code, offset) => stop(offset) }, { disallowComments: true });
  } catch {
    // Also reached when the text nests deeper than the stack, and then there is no position.
  }
  return found;
}

function causeAt(text: string, offset: number): Message {
  const after = text.slice(offset);
  if (/^(<{7}|={7}|>{7})/.test(after)) return { key: 'file.conflict' };
  if (/^\/[/*]/.test(after)) return { key: 'file.comment' };
  if (/^[\]}]/.test(after) && text.slice(0, offset).trimEnd().endsWith(',')) {
    return { key: 'file.trailingComma' };
  }
  if (/^("(\\.|[^"\\\n]){0,10000}\\?|[\w.+-]*)\s*$/.test(after) && !/[\]}]\s*$/.test(after)) {
    return { key: 'file.cutShort' };
  }
  return { key: 'file.unexpected', params: { text: after.slice(0, 24).split(/[\r\n]/)[0]! } };
}

function explain(text: string, cause: Error): ProjectError {
  if (!text.trim()) return new ProjectError('file.empty');
  if (/^\s*<(?!<)/.test(text)) return new ProjectError('file.html');
  if (text.slice(0, 64).includes('\0')) return new ProjectError('file.binary');
  const offset = firstErrorOffset(text);
  if (offset === undefined) return new ProjectError('file.invalid', { cause: cause.message });
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return new ProjectError(
    'file.syntax',
    { line: lines.length, column: lines.at(-1)!.length + 1, cause: causeAt(text, offset) },
    { cause },
  );
}

/** `JSON.parse`, but it allows a byte order mark and says where and why a text is not JSON. */
export function parseJson(text: string): Json {
  if (typeof text !== 'string') {
    throw new ProjectError('file.notText', { found: describeType(text) });
  }
  checkLimit('textLength', text.length);
  const body = text.startsWith('\uFEFF') ? text.slice(1) : text;
  try {
    return JSON.parse(body) as Json;
  } catch (error) {
    throw explain(body, error as Error);
  }
}
