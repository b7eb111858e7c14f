import type { Entry } from './entry.js';
import type { TiledLayer } from './map.js';
import type { TiledObject } from './objects.js';
import { countCells, readChunks, type CellContext } from './read-cells.js';
import { readImage } from './read-image.js';
import { readObject, type ObjectContext } from './read-object.js';
import { readClassed } from './read-properties.js';

type LayerContext = CellContext & ObjectContext;

const TYPES = ['tilelayer', 'objectgroup', 'imagelayer', 'group'] as const;

/** Every layer at every depth. */
function allLayers(parent: Entry): Entry[] {
  return parent.children('layers', 'layer').flatMap((layer) => [layer, ...allLayers(layer)]);
}

/** What there is to read, from what the layers say of themselves. */
export function measureLayers(map: Entry): { cells: number; objects: number } {
  const size = { cells: 0, objects: 0 };
  for (const layer of allLayers(map)) {
    if (layer.choice('type', TYPES) === 'tilelayer') size.cells += countCells(layer, map);
    else size.objects += layer.list('objects').length;
  }
  return size;
}

async function readObjects(layer: Entry, context: LayerContext): Promise<TiledObject[]> {
  const objects: TiledObject[] = [];
  for (const entry of layer.children('objects', 'object')) {
    objects.push(await readObject(entry, context));
    await context.pace.advance(1);
  }
  return objects;
}

async function readLayer(entry: Entry, context: LayerContext): Promise<TiledLayer> {
  const type = entry.choice('type', TYPES);
  // Before Tiled 0.15, an image layer had its offset as its position.
  const oldOffset = (axis: string): number => (type === 'imagelayer' ? entry.number(axis, 0) : 0);
  const fields = {
    ...readClassed(entry),
    id: entry.count('id', 0),
    name: entry.text('name'),
    visible: entry.flag('visible', true),
    locked: entry.flag('locked'),
    opacity: entry.number('opacity', 1),
    tint: entry.color('tintcolor'),
    offset: {
      x: entry.number('offsetx', oldOffset('x')),
      y: entry.number('offsety', oldOffset('y')),
    },
    parallax: { x: entry.number('parallaxx', 1), y: entry.number('parallaxy', 1) },
    blendMode: entry.text('mode', 'normal'),
  };
  switch (type) {
    case 'tilelayer':
      return { ...fields, kind: 'tiles', chunks: await readChunks(entry, context) };
    case 'objectgroup':
      return {
        ...fields,
        kind: 'objects',
        color: entry.color('color'),
        drawOrder: entry.choice('draworder', ['topdown', 'index']),
        objects: await readObjects(entry, context),
      };
    case 'imagelayer':
      return {
        ...fields,
        kind: 'image',
        image: readImage(entry),
        repeatX: entry.flag('repeatx'),
        repeatY: entry.flag('repeaty'),
      };
    case 'group':
      return { ...fields, kind: 'group', layers: await readLayers(entry, context) };
  }
}

export async function readLayers(parent: Entry, context: LayerContext): Promise<TiledLayer[]> {
  const layers: TiledLayer[] = [];
  for (const entry of parent.children('layers', 'layer')) {
    layers.push(await readLayer(entry, context));
  }
  return layers;
}
