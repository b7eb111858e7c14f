import { formatMessage, ProjectError, type Message } from '../../../core/index.js';

export const importStrings = {
  'tiled.import.tooMany':
    'The map has {count} tiles and objects, and a project holds at most {limit} actors.',
  'tiled.import.largeImage': 'The image “{path}” is more than {limit} pixels wide or high.',
  'tiled.import.notImported': 'The scene “{name}” was not made from a Tiled map.',
  'tiled.import.newerFormat': 'A later version of the editor imported this project’s maps.',
  'tiled.import.needsFile': 'The scene cannot be updated without “{path}”.',
  'tiled.import.interrupted': 'Another edit interrupted the import. Undo takes both back.',

  'tiled.note.missing.tileset': 'The tileset “{path}” is missing, so its tiles were left out.',
  'tiled.note.missing.template':
    'The template “{path}” is missing, so its objects have only what the map says of them.',
  'tiled.note.missing.image': 'The image “{path}” is missing or cannot be read.',
  'tiled.note.unknownTiles': '{count} tiles of “{name}” are in no tileset, and were left out.',
  'tiled.note.unknownTiles.one': 'A tile of “{name}” is in no tileset, and was left out.',
  'tiled.note.background':
    'The background colour {color} was not applied, since all scenes share the project’s.',
  'tiled.note.parallax': 'The layer “{name}” scrolls with the rest, since dacha has no parallax.',
  'tiled.note.blending':
    'The layer “{name}” is drawn normally, since dacha cannot blend by {mode}.',
  'tiled.note.repeat': 'The image of the layer “{name}” repeats only as far as the map reaches.',
  'tiled.note.scaledTiles':
    'The layer “{name}” scales tiles to its grid, so they are instances and cannot be painted.',
  'tiled.note.ellipse':
    'The ellipse of “{name}” became a capsule, since dacha has no such collider.',
  'tiled.note.collider':
    'This project’s version of dacha has no collider for the shape of “{name}”.',
  'tiled.note.noArea': 'A collision shape of “{name}” makes no collider, and was left out.',
  'tiled.note.text':
    'The text “{name}” needs a bitmap font. Its typeface, style and wrapping were left out.',
  'tiled.note.timing': 'The frame times of “{name}” were rounded to {step} ms.',
  'tiled.note.frames':
    'Some frames of “{name}” are missing, of another size or too many, and were left out.',
  'tiled.note.animator': 'Animated tiles will not play until the project has the Animator system.',
  'tiled.note.terrain':
    'The terrain “{name}” has no classes, properties or probabilities of colours here.',
  'tiled.note.file': 'A property names the file “{path}”, which was not copied.',
  'tiled.note.reference': 'The property “{property}” of “{name}” names no object of the map.',
  'tiled.note.field':
    'The property “{property}” of “{name}” fits no field of {component}, and stays a property.',
  'tiled.note.component': 'This project has no {component} component, so “{name}” has none.',
  'tiled.note.conflict':
    '{field} of “{name}” was changed both here and in the map. It stays, and the map has {value}.',
  'tiled.note.cellConflicts':
    '{count} cells of “{name}” were changed both here and in the map. They stay as they are here.',
  'tiled.note.cellConflicts.one':
    'A cell of “{name}” was changed both here and in the map. It stays as it is here.',
  'tiled.note.kept': '“{name}” is no longer in the map. It stays, because it was added to here.',
  'tiled.note.deleted': '“{name}” was deleted here, and has not been brought back.',
};

type Key = keyof typeof importStrings;
type After<Prefix extends string, Whole = Key> = Whole extends `${Prefix}${infer Rest}`
  ? Rest
  : never;

export function refusal(key: After<'tiled.import.'>, params: Message['params'] = {}): ProjectError {
  return new ProjectError(`tiled.import.${key}`, params, { strings: importStrings });
}

/** Something that could not be carried over. `text` is its English wording. */
export interface ImportNote extends Message {
  readonly text: string;
}

/** The report of one import. What is said twice is listed once. */
export class Notes {
  readonly #byText = new Map<string, ImportNote>();

  get all(): ImportNote[] {
    return [...this.#byText.values()];
  }

  add(topic: After<'tiled.note.'>, params: Message['params'] = {}): void {
    const key = `tiled.note.${topic}`;
    const text = formatMessage(importStrings, { key, params });
    this.#byText.set(text, { key, params, text });
  }
}
