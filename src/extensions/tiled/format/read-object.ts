import type { Entry } from './entry.js';
import { refusal } from './messages.js';
import type {
  TiledObject,
  TiledObjectFields,
  TiledShape,
  TiledTemplate,
  TiledText,
} from './objects.js';
import { readProperties, readTypeOrClass } from './read-properties.js';
import { tileOfGid, type NumberedTileset } from './tilesets.js';

export interface ObjectContext {
  /** Undefined for collision shapes, which cannot be tiles. */
  readonly tilesets: readonly NumberedTileset[] | undefined;
  template(path: string): Promise<TiledTemplate>;
}

export const PLAIN_OBJECT: TiledObjectFields = {
  name: '',
  className: '',
  width: 0,
  height: 0,
  rotation: 0,
  opacity: 1,
  visible: true,
  shape: { kind: 'rectangle' },
  properties: new Map(),
};

function readText(entry: Entry): TiledText {
  return {
    text: entry.text('text'),
    fontFamily: entry.text('fontfamily', 'sans-serif'),
    pixelSize: entry.number('pixelsize', 16),
    color: entry.color('color') ?? '#000000',
    wrap: entry.flag('wrap'),
    bold: entry.flag('bold'),
    italic: entry.flag('italic'),
    underline: entry.flag('underline'),
    strikeout: entry.flag('strikeout'),
    horizontalAlign: entry.choice('halign', ['left', 'center', 'right', 'justify']),
    verticalAlign: entry.choice('valign', ['top', 'center', 'bottom']),
  };
}

function readShape(entry: Entry, tilesets: ObjectContext['tilesets']): TiledShape | undefined {
  const gid = entry.integer('gid', 0);
  if (gid && tilesets) {
    const tile = tileOfGid(tilesets, gid);
    if (!tile) throw refusal('tiled.read.noTileset', { gid });
    return { kind: 'tile', ...tile };
  }
  if (entry.has('text')) return { kind: 'text', ...readText(entry.child('text')) };
  for (const kind of ['polygon', 'polyline'] as const) {
    if (!entry.has(kind)) continue;
    const points = entry.children(kind, `${kind} of ${entry.owner}`);
    return { kind, points: points.map((it) => ({ x: it.number('x'), y: it.number('y') })) };
  }
  const kind = (['ellipse', 'capsule', 'point'] as const).find((name) => entry.flag(name));
  return kind && { kind };
}

/** As in Tiled, an empty name, class or size overrides nothing. */
export function readOwnFields(
  entry: Entry,
  tilesets: ObjectContext['tilesets'],
): TiledObject['own'] {
  const name = entry.text('name');
  const className = readTypeOrClass(entry);
  const width = entry.number('width', 0);
  const height = entry.number('height', 0);
  const shape = readShape(entry, tilesets);
  return {
    ...(name && { name }),
    ...(className && { className }),
    ...(width !== 0 && { width }),
    ...(height !== 0 && { height }),
    ...(entry.has('rotation') && { rotation: entry.number('rotation') }),
    ...(entry.has('opacity') && { opacity: entry.number('opacity') }),
    ...(entry.has('visible') && { visible: entry.flag('visible') }),
    ...(shape && { shape }),
    properties: readProperties(entry),
  };
}

export async function readObject(entry: Entry, context: ObjectContext): Promise<TiledObject> {
  const own = readOwnFields(entry, context.tilesets);
  const path = entry.path('template');
  const template = path ? await context.template(path) : undefined;
  const base = template?.object ?? PLAIN_OBJECT;
  return {
    ...base,
    ...own,
    properties: new Map([...base.properties, ...own.properties]),
    id: entry.count('id', 0),
    x: entry.number('x', 0),
    y: entry.number('y', 0),
    template,
    own,
  };
}
