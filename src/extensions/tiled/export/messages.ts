import { formatMessage, ProjectError, type Message } from '../../../core/index.js';

export const exportStrings = {
  'tiled.export': 'Export as a Tiled map…',
  'tiled.export.title': 'Export “{name}” as a Tiled map',
  'tiled.export.contents': 'The zip holds {file} and {count} images.',
  'tiled.export.contents.one': 'The zip holds {file} and one image.',
  'tiled.export.complete': 'Tiled can hold all of this scene.',
  'tiled.export.differences': 'The map differs from the scene in these ways:',
  'tiled.export.save': 'Save',
  'tiled.export.tooMany':
    'The scene would have {count} objects, and a map can have at most {limit}.',
  'tiled.export.tooLong': 'The scene’s objects have more properties than one file can hold.',
  'tiled.export.more': '{names} and {count} more',

  'tiled.lost.image': 'Missing or unreadable images became plain rectangles: {names}.',
  'tiled.lost.shifted':
    'A map starts at 0, 0, so everything moved {x} pixels right and {y} down. The map’s originX and originY say so too.',
  'tiled.lost.infinite': 'The map is infinite, since the scene is too wide for a finite one.',
  'tiled.lost.orientation':
    'The scene came from a map that is {orientation}. This one is orthogonal, with those tiles as objects.',
  'tiled.lost.grid':
    'A map has one upright grid, so the tiles of these layers are objects: {names}.',
  'tiled.lost.cell':
    'Tiles that are off their cells, or have children or fields of their own, are objects: {names}.',
  'tiled.lost.order':
    'These layers share a sorting layer, and Tiled draws each whole instead of mixing them: {names}.',
  'tiled.lost.painted':
    'An object has no tint, opacity or pattern of its own, so those are painted into images: {names}.',
  'tiled.lost.large': 'Patterns too large to paint into an image are stretched: {names}.',
  'tiled.lost.shear': 'Objects cannot be slanted, so these are only turned and scaled: {names}.',
  'tiled.lost.blending': 'Blending and shaders are only properties, and are not drawn: {names}.',
  'tiled.lost.shape': 'Tiled draws these shapes as outlines, with no fill or stroke: {names}.',
  'tiled.lost.capsule': 'Capsules became ellipses: {names}.',
  'tiled.lost.text': 'Texts are drawn in Tiled’s own font: {names}.',
  'tiled.lost.views': 'An object has one look, so further views are only properties: {names}.',
  'tiled.lost.animation': 'Animations are only properties, and Tiled does not play them: {names}.',
  'tiled.lost.list': 'Properties cannot be lists, so these fields are JSON text: {names}.',
  'tiled.lost.reference': 'References to what is no object of the map are 0: {names}.',
  'tiled.lost.file': 'Properties name files that were not copied: {names}.',
};

type Key = keyof typeof exportStrings;
type Topic<Whole = Key> = Whole extends `tiled.lost.${infer Rest}` ? Rest : never;

export function refusal(key: Key, params: Message['params'] = {}, cause?: unknown): ProjectError {
  return new ProjectError(key, params, { strings: exportStrings, cause });
}

/** Something that Tiled cannot hold. `text` is its English wording. */
export interface ExportNote extends Message {
  readonly text: string;
  /** All that it is about, where `text` has only the first few. */
  readonly names: readonly string[];
}

const NAMES_SHOWN = 5;

function listOf(names: readonly string[]): Message | string {
  const shown = names
    .slice(0, NAMES_SHOWN)
    .map((name) => `“${name}”`)
    .join(', ');
  const count = names.length - NAMES_SHOWN;
  return count > 0 ? { key: 'tiled.export.more', params: { names: shown, count } } : shown;
}

/** The report of one export, with one note for each topic. */
export class Report {
  readonly #topics = new Map<string, { names: Set<string>; params: Message['params'] }>();

  /** In the order of the strings, which has the gravest first. */
  get notes(): ExportNote[] {
    return Object.keys(exportStrings).flatMap((key) => {
      const topic = this.#topics.get(key);
      if (!topic) return [];
      const names = [...topic.names];
      const params = { ...topic.params, names: listOf(names) };
      return { key, params, names, text: formatMessage(exportStrings, { key, params }) };
    });
  }

  add(topic: Topic, name?: string, params?: Message['params']): void {
    const key = `tiled.lost.${topic}`;
    if (!this.#topics.has(key)) this.#topics.set(key, { names: new Set(), params });
    if (name !== undefined) this.#topics.get(key)!.names.add(name);
  }
}
