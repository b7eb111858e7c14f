import { Entry, isRaw, type Raw } from './entry.js';
import { mapLimits } from './limits.js';
import { refusal } from './messages.js';
import { parseTmx } from './parse-tmx.js';

/** The key that tells each kind of JSON file, since old ones have no `type`. */
const MARKS = { map: 'layers', template: 'object', tileset: 'tilewidth' } as const;

type FileKind = keyof typeof MARKS;

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'UTF-16LE';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'UTF-16BE';
  const start = String.fromCharCode(...bytes.subarray(0, 100));
  return /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(start)?.[1] ?? 'UTF-8';
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw refusal('tiled.read.notText', { encoding }, cause);
  }
}

function parseJson(text: string): Raw {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw refusal('tiled.read.json', { detail: (cause as Error).message }, cause);
  }
  const raw = isRaw(value) ? value : {};
  return { type: Object.entries(MARKS).find(([, key]) => key in raw)?.[0], ...raw };
}

/** Tells XML from JSON by what the file holds, whatever its name. */
export function parseFile(source: Uint8Array | string, expected: FileKind, path: string): Entry {
  if (source.length > mapLimits.fileBytes) {
    throw refusal('tiled.read.fileSize', { limit: mapLimits.fileBytes / 1e6 });
  }
  const text = (typeof source === 'string' ? source : decode(source)).trim();
  if (!text) throw refusal('tiled.read.empty');
  if (/^<{7} /m.test(text)) throw refusal('tiled.read.conflict');
  if (!/^[<{[]/.test(text)) throw refusal('tiled.read.notTiled');

  const raw = text.startsWith('<') ? parseTmx(text) : parseJson(text);
  if (raw.type === expected) return new Entry(raw, `the ${expected}`, path);
  const found = Object.keys(MARKS).find((kind) => kind === raw.type);
  throw found
    ? refusal('tiled.read.otherKind', { found, expected })
    : refusal('tiled.read.notA', { expected });
}
