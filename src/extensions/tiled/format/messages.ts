import { ProjectError, type Message } from '../../../core/index.js';

export const formatStrings = {
  'tiled.read.inFile': '{path}: {cause}',
  'tiled.read.inLayer': 'The layer “{name}” is damaged. {cause}',
  'tiled.read.empty': 'The file is empty.',
  'tiled.read.notText': 'The file is not {encoding} text.',
  'tiled.read.notTiled': 'The file is neither XML nor JSON, so it is not from Tiled.',
  'tiled.read.notA': 'The file is not a Tiled {expected}.',
  'tiled.read.otherKind': 'The file is a Tiled {found}, and not a {expected}.',
  'tiled.read.json': 'The file is not valid JSON: {detail}',
  'tiled.read.xml': 'The file is not valid XML: a tag is closed out of turn on line {line}.',
  'tiled.read.cutShort': 'The file is cut short.',
  'tiled.read.conflict': 'The file has unresolved merge conflicts.',
  'tiled.read.absent': '“{name}” is missing from {owner}.',
  'tiled.read.badValue': '“{name}” of {owner} must be {expected}, and is {found}.',
  'tiled.read.base64': 'Its data is not valid base64.',
  'tiled.read.compressed': 'Its {compression} data cannot be unpacked.',
  'tiled.read.tooFew': 'It has {found} of its {expected} cells.',
  'tiled.read.tooMany': 'It holds more than its {expected} cells.',
  'tiled.read.bomb': 'Its data unpacks to more than its {expected} cells.',
  'tiled.read.badGid': '{found} is not a tile’s number.',
  'tiled.read.noTileset': 'No tileset has the tile {gid}.',
  'tiled.read.fileSize': 'The file is larger than {limit} MB.',
  'tiled.read.cells': 'The map’s layers have more than {limit} cells.',
  'tiled.read.depth': 'The file’s contents are nested too deeply.',
};

export function refusal(
  key: keyof typeof formatStrings,
  params: Message['params'] = {},
  cause?: unknown,
): ProjectError {
  return new ProjectError(key, params, { strings: formatStrings, cause });
}

/** Runs `work`, and says in which file or layer a refusal arose. */
export async function within<Result>(
  key: 'tiled.read.inFile' | 'tiled.read.inLayer',
  params: Message['params'],
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ProjectError && error.key in formatStrings)) throw error;
    throw refusal(key, { ...params, cause: { key: error.key, params: error.params } }, error);
  }
}

/** A value as a message quotes it. */
export function quoted(value: unknown): string {
  if (typeof value === 'object' && value) return Array.isArray(value) ? '[…]' : '{…}';
  return `“${String(value).slice(0, 40)}”`;
}
