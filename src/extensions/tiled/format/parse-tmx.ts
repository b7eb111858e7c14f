// Gives Tiled's XML the shape of its JSON, so that one reader serves both.
import { parse, type TNode } from 'txml/txml';
import type { Raw } from './entry.js';
import { refusal } from './messages.js';

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

const elements = (node: TNode | undefined): TNode[] =>
  node?.children.filter((child) => typeof child === 'object') ?? [];

const all = (node: TNode | undefined, tag: string): TNode[] =>
  elements(node).filter(({ tagName }) => tagName === tag);

const first = (node: TNode | undefined, tag: string): TNode | undefined => all(node, tag)[0];

const textOf = (node: TNode): string =>
  node.children.filter((child) => typeof child === 'string').join('');

/** A class keeps its members in `properties` and a list in `items`, with their types. */
function property(node: TNode): Raw {
  return { value: textOf(node), ...common(node), items: all(node, 'item').map(property) };
}

function common(node: TNode): Raw {
  const properties = all(first(node, 'properties'), 'property').map(property);
  return { ...node.attributes, properties };
}

function image(owner: TNode): Raw {
  const node = first(owner, 'image');
  const data = first(node, 'data');
  return {
    image: node?.attributes.source,
    imagedata: data && textOf(data),
    imagewidth: node?.attributes.width,
    imageheight: node?.attributes.height,
    transparentcolor: node?.attributes.trans,
  };
}

function points(node: TNode | undefined): Raw[] | undefined {
  const pairs = node && (node.attributes.points?.match(/\S+/g) ?? []);
  return pairs?.map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }));
}

function object(node: TNode): Raw {
  const text = first(node, 'text');
  return {
    ...common(node),
    ellipse: Boolean(first(node, 'ellipse')),
    capsule: Boolean(first(node, 'capsule')),
    point: Boolean(first(node, 'point')),
    polygon: points(first(node, 'polygon')),
    polyline: points(first(node, 'polyline')),
    text: text && { ...text.attributes, text: textOf(text) },
  };
}

function cells(node: TNode): Raw {
  const encoding = node.attributes.encoding;
  const gids = (holder: TNode): unknown =>
    encoding ? textOf(holder) : all(holder, 'tile').map(({ attributes }) => attributes.gid ?? 0);
  const chunks = all(node, 'chunk').map((chunk) => ({ ...chunk.attributes, data: gids(chunk) }));
  return { ...node.attributes, ...(chunks.length > 0 ? { chunks } : { data: gids(node) }) };
}

function layer(node: TNode): Raw {
  const data = first(node, 'data');
  return {
    ...common(node),
    ...image(node),
    ...(data ? cells(data) : { chunks: [] }),
    type: LAYER_TYPES.get(node.tagName),
    objects: all(node, 'object').map(object),
    layers: layers(node),
  };
}

function layers(node: TNode): Raw[] {
  return elements(node)
    .filter(({ tagName }) => LAYER_TYPES.has(tagName))
    .map(layer);
}

function tile(node: TNode): Raw {
  return {
    ...common(node),
    ...image(node),
    terrain: node.attributes.terrain?.split(',').map((index) => index || -1),
    animation: all(first(node, 'animation'), 'frame').map(common),
    objectgroup: all(node, 'objectgroup').map(layer)[0],
  };
}

/** Before Tiled 1.5 it is one hexadecimal number, whose last digit is the top edge. */
function wangId(text: string): unknown[] {
  if (!/^0x/i.test(text)) return text.split(',');
  return [...text.slice(2).padStart(8, '0')].reverse().map((digit) => parseInt(digit, 16));
}

function wangSet(node: TNode): Raw {
  return {
    ...common(node),
    colors: all(node, 'wangcolor').map(common),
    edgecolors: all(node, 'wangedgecolor').map(common),
    cornercolors: all(node, 'wangcornercolor').map(common),
    wangtiles: all(node, 'wangtile').map(({ attributes }) => ({
      ...attributes,
      wangid: wangId(attributes.wangid ?? ''),
    })),
  };
}

function tileset(node: TNode): Raw {
  return {
    ...common(node),
    ...image(node),
    tileoffset: first(node, 'tileoffset')?.attributes,
    grid: first(node, 'grid')?.attributes,
    tiles: all(node, 'tile').map(tile),
    terrains: all(first(node, 'terraintypes'), 'terrain').map(common),
    wangsets: all(first(node, 'wangsets'), 'wangset').map(wangSet),
  };
}

function contents(root: TNode): Raw {
  if (root.tagName === 'tileset') return tileset(root);
  const tilesets = all(root, 'tileset').map(tileset);
  if (root.tagName === 'map') return { ...common(root), tilesets, layers: layers(root) };
  return { tileset: tilesets[0], object: all(root, 'object').map(object)[0] };
}

/** The parser takes the end of the text for the end of every tag. */
function isWhole(text: string, root: TNode): boolean {
  const end = text.lastIndexOf(`</${root.tagName}`);
  if (end < 0) return root.children.length === 0 && text.endsWith('/>');
  return text.includes('>', end);
}

/** The result's `type` is the name of the root element. */
export function parseTmx(text: string): Raw {
  const options = { decodeEntities: true, keepWhitespace: true, selfClosingTags: [] };
  let root: TNode | undefined;
  let raw: Raw | undefined;
  try {
    // XML reads every kind of line end as a line feed.
    const children = parse(text.replace(/\r\n?/g, '\n'), options);
    root = elements({ tagName: '', attributes: {}, children }).find(
      ({ tagName }) => !tagName.startsWith('?'),
    );
    raw = root && { ...contents(root), type: root.tagName };
  } catch (cause) {
    // The parser's only error has a line, counted from 0. Any other is an overflow of the stack.
    const line = /Line: (\d+)/.exec((cause as Error).message)?.[1];
    throw line
      ? refusal('tiled.read.xml', { line: Number(line) + 1 }, cause)
      : refusal('tiled.read.depth', {}, cause);
  }
  if (!root || !raw || !isWhole(text, root)) throw refusal('tiled.read.cutShort');
  return raw;
}
