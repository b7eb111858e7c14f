import { ProjectError, type Message } from '../../core/index.js';

export const artStrings = {
  'viewport.emptyCreate': 'Drop an image here, or add an actor in the explorer.',
  'art.title': 'Assets',
  'art.add': 'Add files…',
  'art.onlyUnused': 'Show only unused files',
  'art.place': 'Place in the scene',
  'art.makeTemplate': 'Make a template',
  'art.selectUses': 'Select its uses',
  'art.rename': 'Rename or move',
  'art.delete': 'Delete the file',
  'art.deleteTitle': 'Delete “{name}”?',
  'art.deleteUnused': 'The project does not use it, though the game’s code might.',
  'art.deleteUsed': 'The project still uses it.',
  'art.deleteFinal': 'This cannot be undone.',
  'art.empty': 'Drop images, sounds and fonts here, or drop images straight on the scene.',
  'art.allUsed': 'Every file is in use.',
  'art.more': 'Show {count} more',
  'art.uses': '{count} uses',
  'art.uses.one': '1 use',
  'art.unused': 'Unused',
  'art.usedByFont': 'Part of {font}',
  'art.usedBySettings': 'Named in the project’s settings',
  'art.inTemplates': 'Template',
  'art.moreUses': 'and {count} more',
  'art.size': '{width} × {height}',
  'art.held': 'Only in this page. Save gives a zip with it.',
  'art.added': 'Added {count} files',
  'art.added.one': 'Added {name}',
  'art.notImage': '“{name}” is not an image that this browser can read.',
  'art.notAsset': '“{name}” is not an image, a sound or a bitmap font.',
  'art.tooLarge': '“{name}” is past the limit of {limit} pixels a side.',
  'art.notAllowed': 'Images cannot be added here now.',
};

export function refusal(
  key: keyof typeof artStrings,
  params: Message['params'] = {},
): ProjectError {
  return new ProjectError(key, params, { strings: artStrings });
}
