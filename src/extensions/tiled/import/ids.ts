import {
  tileOfGid,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledTileLayer,
} from '../format/index.js';
import { allLayers } from './load-map.js';

/** Actors' ids follow from the map's, so that the next import finds them again. */
export interface MapIds {
  readonly layers: ReadonlyMap<TiledLayer, string>;
  readonly objects: ReadonlyMap<TiledObject, string>;
  /** The layers that become tile layers. The tiles of the others are placed. */
  readonly painted: ReadonlySet<TiledLayer>;
  /** Undefined for a number that no object has. */
  actorOf(objectId: number): string | undefined;
}

/** Things with no id, or with another's, are numbered on from the highest, as Tiled does. */
function numbered<Thing extends { readonly id: number }>(things: Thing[]): [Thing, number][] {
  let highest = things.reduce((most, { id }) => Math.max(most, id), 0);
  const taken = new Set([0]);
  return things.map((thing) => {
    const number = taken.has(thing.id) ? ++highest : thing.id;
    taken.add(number);
    return [thing, number];
  });
}

/** A tile layer draws each tile at its own size. */
function scalesTiles(
  { tilesets, tileWidth, tileHeight }: TiledMap,
  layer: TiledTileLayer,
): boolean {
  const isScaled = (gid: number): boolean => {
    const tileset = tileOfGid(tilesets, gid)?.tileset;
    if (tileset?.renderSize !== 'grid') return false;
    return !tileset.image || tileset.tileWidth !== tileWidth || tileset.tileHeight !== tileHeight;
  };
  return (
    tilesets.some(({ tileset }) => tileset.renderSize === 'grid') &&
    layer.chunks.some(({ gids }) => [...new Set(gids)].some(isScaled))
  );
}

/** Cells of another grid are other cells, so a layer's id says which grid it is on. */
function gridOf(map: TiledMap, isPainted: boolean): string {
  const { orientation, tileWidth, tileHeight, staggerAxis, staggerIndex, hexSideLength } = map;
  const size = `${tileWidth}x${tileHeight}`;
  if (isPainted) return size;
  const isStaggered = orientation === 'staggered' || orientation === 'hexagonal';
  return [
    orientation,
    size,
    ...(isStaggered ? [staggerAxis, staggerIndex, hexSideLength] : []),
  ].join('-');
}

export function idsOf(map: TiledMap): MapIds {
  const all = allLayers(map.layers);
  const painted = new Set<TiledLayer>(
    all.filter(
      (it) => it.kind === 'tiles' && map.orientation === 'orthogonal' && !scalesTiles(map, it),
    ),
  );
  const layers = numbered(all).map(([layer, number]): [TiledLayer, string] => {
    const grid = layer.kind === 'tiles' ? `-${gridOf(map, painted.has(layer))}` : '';
    return [layer, `layer-${number}${grid}`];
  });
  const objects = all.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []));
  const stated = new Set(objects.map(({ id }) => id));
  return {
    layers: new Map(layers),
    objects: new Map(numbered(objects).map(([object, number]) => [object, `object-${number}`])),
    painted,
    actorOf: (id) => (id && stated.has(id) ? `object-${id}` : undefined),
  };
}
