import { ProjectError, type Message } from '../../../core/index.js';

export const modelStrings = {
  'tiles.noTileset': 'There is no tileset with the id “{id}”.',
  'tiles.noTile': 'The tileset “{name}” has no tile “{tile}”.',
  'tiles.noLayer': 'There is no tile layer with the id “{id}”.',
  'tiles.badCell': 'A cell is a whole column and row, and ({x}, {y}) is not.',
  'tiles.badSize': '{name} must be a number above 0.',
  'tiles.badPixels': '{name} must be a whole number of pixels, {least} or more.',
  'tiles.inUse': 'Tiles of “{name}” have been painted, so their size and offset cannot change.',
  'tiles.tooMany': 'That would paint more than {limit} cells at once.',
  'tiles.staleColliders': 'The colliders of the layer “{name}” do not match its tiles.',
  'tiles.rebuild': 'Rebuild',
  'tiles.stacked': 'The layer “{name}” has cells with more than one tile.',
  'tiles.keepTop': 'Keep the newest',
};

export function refusal(key: keyof typeof modelStrings, params: Message['params']): ProjectError {
  return new ProjectError(key, params ?? {}, { strings: modelStrings });
}
