import type { Step } from '../changes/field-edits.js';
import { deriveId } from '../model/ids.js';

// A shared project is a flat map of texts, called cells. `tree/id` holds a record as it was added, and
// `tree/id/step/…` holds one value that was changed since. Documents store these keys: never respell one.

export const FORMAT_KEY = 'format';
export const FORMAT_VERSION = 1;

/** The tree of what is no record: the settings, the text's style and the former names of layers. */
export const PROJECT_TREE = 'project';
export const SCENES_TREE = 'scenes';
export const TEMPLATES_TREE = 'templates';

/** Names a scene's actors in eight characters, since each first edit of a field sends its whole key. */
export function actorTreeName(sceneId: string): string {
  const hex = deriveId(sceneId, 'actors').slice(-12);
  return parseInt(hex, 16).toString(36).padStart(8, '0').slice(-8);
}

const ORDER = '=order';
const PLAIN = /^[\w-]*$/;

/** As in a JSON string, so that even half a surrogate pair survives the wire. */
function escape(text: string): string {
  if (PLAIN.test(text)) return text;
  return JSON.stringify(text).slice(1, -1).replaceAll('/', '\\u002f').replaceAll('=', '\\u003d');
}

/** Undefined for a spelling that `escape` does not give. */
function unescape(text: string): string | undefined {
  try {
    const plain = text.includes('\\') ? (JSON.parse(`"${text}"`) as string) : text;
    return escape(plain) === text ? plain : undefined;
  } catch {
    return undefined;
  }
}

export function recordKey(tree: string, id: string): string {
  return `${tree}/${escape(id)}`;
}

/** `field` is what follows the record's key, from its slash on. Undefined for a key of no record. */
export function splitKey(key: string): { tree: string; id: string; field: string } | undefined {
  const idStart = key.indexOf('/') + 1;
  if (!idStart) return undefined;
  const slash = key.indexOf('/', idStart);
  const idEnd = slash < 0 ? key.length : slash;
  const id = unescape(key.slice(idStart, idEnd));
  if (id === undefined) return undefined;
  return { tree: key.slice(0, idStart - 1), id, field: key.slice(idEnd) };
}

export interface FieldAddress {
  readonly path: readonly Step[];
  /** The cell holds the order of the members at `path`. */
  readonly isOrder: boolean;
}

export function fieldKey({ path, isOrder }: FieldAddress): string {
  const segments = path.map((step) => {
    if (typeof step === 'string') return escape(step);
    return 'id' in step ? `id=${escape(step.id)}` : `name=${escape(step.name)}`;
  });
  return ['', ...segments, ...(isOrder ? [ORDER] : [])].join('/');
}

export function parseFieldKey(field: string): FieldAddress | undefined {
  const segments = field.split('/').slice(1);
  const isOrder = segments.at(-1) === ORDER;
  const path: Step[] = [];
  for (const segment of isOrder ? segments.slice(0, -1) : segments) {
    const [, key, spelled] = /^(?:(id|name)=)?(.*)$/s.exec(segment)!;
    const text = unescape(spelled!);
    if (text === undefined) return undefined;
    path.push(key === 'id' ? { id: text } : key === 'name' ? { name: text } : text);
  }
  return { path, isOrder };
}
