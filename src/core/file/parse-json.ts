import { checkLimit } from '../limits.js';
import type { Message } from '../messages/format.js';
import type { Json } from '../model/json.js';
import { ProjectError } from '../project-error.js';
import { JsonTokens, placeAt } from './json-tokens.js';

export function describeType(value: unknown): Message {
  return { key: `type.${value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value}` };
}

function isJson(token: string): boolean {
  try {
    JSON.parse(token);
    return true;
  } catch {
    return false;
  }
}

/** Stops at the first token that JSON does not allow. Browsers differ in where they say it is. */
function readToError(tokens: JsonTokens): void {
  const closers: string[] = [];
  tokens.next();
  for (;;) {
    if (closers.at(-1) === '}') {
      if (tokens.token[0] !== '"' || !isJson(tokens.token) || tokens.next() !== ':') return;
      tokens.next();
    }
    const closer = tokens.token === '{' ? '}' : tokens.token === '[' ? ']' : '';
    if (!closer && !isJson(tokens.token)) return;
    tokens.next();
    if (closer) closers.push(closer);
    if (closer && tokens.token !== closer) continue;
    for (; tokens.token === closers.at(-1); tokens.next()) closers.pop();
    if (tokens.token !== ',' || !closers.length) return;
    tokens.next();
  }
}

function causeOf(before: string, token: string, after: string): Message {
  if (/^(<{7}|={7}|>{7})/.test(after)) return { key: 'file.conflict' };
  if (/^\/[/*]/.test(after)) return { key: 'file.comment' };
  if (/^[\]}]/.test(after) && before.trimEnd().endsWith(',')) {
    return { key: 'file.trailingComma' };
  }
  const isLastToken = after.trimEnd().length <= token.length;
  const isUnfinished = /^("|[\w.+-]*$)/.test(token) && !/[\]}]\s*$/.test(after);
  if (isLastToken && isUnfinished) return { key: 'file.cutShort' };
  return { key: 'file.unexpected', params: { text: after.slice(0, 24).split(/[\r\n]/)[0]! } };
}

function explain(text: string, cause: unknown): ProjectError {
  if (!text.trim()) return new ProjectError('file.empty');
  if (/^\s*(<\?xml[^>]*>\s*)?<map\s/.test(text)) return new ProjectError('file.tiledMap');
  if (/^\s*<(?!<)/.test(text)) return new ProjectError('file.html');
  if (text.slice(0, 64).includes('\0')) return new ProjectError('file.binary');
  const tokens = new JsonTokens(text);
  readToError(tokens);
  const before = text.slice(0, tokens.start);
  const params = {
    ...placeAt(text, tokens.start),
    cause: causeOf(before, tokens.token, text.slice(tokens.start)),
  };
  return new ProjectError('file.syntax', params, { cause });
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
    throw explain(body, error);
  }
}
