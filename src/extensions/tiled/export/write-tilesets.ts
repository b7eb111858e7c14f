import {
  dataOf,
  type Config,
  type Json,
  type JsonObject,
  type NodeRecord,
} from '../../../core/index.js';
import { animationStates } from '../../../runtime/index.js';
import { sheetGrid, tileTemplateId, type Terrain } from '../../tiles/model/index.js';
import { wangTypeOf } from '../format/read-wang-sets.js';
import { FLIP_SHIFT } from '../format/tilesets.js';
import { definedOnly } from '../import/made.js';
import { objectOf, sourcePath } from '../import/stored.js';
import { withBases } from './classes.js';
import { tintOf } from './colors.js';
import type { Job } from './job.js';
import { colliderOutline, joinLines, outlineJson, type Frame } from './outlines.js';
import type { Properties } from './properties.js';
import type { MapTile, MapTileset } from './tile-library.js';
import { importedAs, numberOr, textOr } from './values.js';

/** How long dacha shows a frame at speed 1. */
const FRAME_MS = 100;
const SLICE_PATH = 'components.Sprite.currentFrame';

const componentsOf = (record: NodeRecord | undefined): Map<string, Config> =>
  new Map(record?.components.map(({ name, config }) => [name, objectOf(config) ?? {}]));

/** The slices that an Animatable loops through, if that is all it does. */
function loopOf(config: Config | undefined): { slice: number; duration: number }[] | undefined {
  const state = config && animationStates(config).find(({ id }) => id === config.initialState);
  const clip = state?.clips[0];
  if (!clip?.looped || state!.transitions.length || state!.axes.length || !(state!.speed > 0)) {
    return undefined;
  }
  const steps: { slice: number; duration: number }[] = [];
  for (const frame of clip.frames) {
    const slice = frame.get(SLICE_PATH);
    if (typeof slice !== 'number' || frame.size > 1) return undefined;
    if (steps.at(-1)?.slice !== slice) steps.push({ slice, duration: 0 });
    steps.at(-1)!.duration += FRAME_MS / state!.speed;
  }
  return steps;
}

/** A tile's animation, if Tiled can play what the Animatable does. */
export function animationOf(
  { tileset, key }: MapTile,
  config: Config | undefined,
): JsonObject[] | undefined {
  const keys = tileset.source?.tiles.get(key)?.frames ?? [];
  const frames = loopOf(config)?.map(({ slice, duration }) => ({
    tileid: tileset.tiles.get(keys[slice] ?? '')?.id ?? -1,
    duration: Math.round(duration),
  }));
  return frames?.length && frames.every(({ tileid }) => tileid >= 0) ? frames : undefined;
}

/** Writes the map's tilesets, and numbers their tiles. */
export class TilesetWriter {
  readonly #firstGids = new Map<MapTileset, number>();

  constructor(
    readonly job: Job,
    readonly properties: Properties,
    tilesets: readonly MapTileset[],
  ) {
    let next = 1;
    for (const tileset of tilesets) {
      this.#firstGids.set(tileset, next);
      next += gridOf(tileset).tilecount;
    }
  }

  gidOf({ tileset, id }: MapTile, flip: number): number {
    return this.#firstGids.get(tileset)! + id + flip * 2 ** FLIP_SHIFT;
  }

  /** Engines look tilesets up by name, so no two have the same. */
  write(): JsonObject[] {
    const names = new Set<string>();
    return Array.from(this.#firstGids, ([tileset, firstgid]) => {
      let name = tileset.name;
      for (let count = 2; names.has(name); count++) name = `${tileset.name} ${count}`;
      names.add(name);
      return { firstgid, name, ...this.#tileset(tileset) };
    });
  }

  #tileset(tileset: MapTileset): JsonObject {
    const { sheet, source } = tileset;
    const { project } = this.job.editor;
    const imported = (member: string): Json | undefined =>
      source && dataOf(project, sourcePath(source.id, member));
    const all = [...tileset.tiles.values()];
    const largest = (side: 'width' | 'height'): number =>
      all.reduce((most, tile) => Math.max(most, tile[side]), 1);
    const tiles = all.map((tile) => this.#tile(tile)).filter((it) => Object.keys(it).length > 1);
    const { offset } = all[0]!;
    const terrains = [...(source?.terrains.values() ?? [])];
    return definedOnly({
      class: textOr(imported('class')) || undefined,
      tilewidth: largest('width'),
      tileheight: largest('height'),
      margin: sheet?.slicing.margin ?? 0,
      spacing: sheet?.slicing.spacing ?? 0,
      ...gridOf(tileset),
      ...this.#image(sheet?.picture),
      tileoffset: offset.x || offset.y ? { ...offset } : undefined,
      properties: this.properties.imported(imported('properties')),
      tiles: tiles.length ? tiles : undefined,
      wangsets: terrains.length ? terrains.map((it) => wangSet(it, tileset)) : undefined,
    });
  }

  #image(picture: MapTile['picture']): JsonObject | undefined {
    if (!picture) return undefined;
    const image = this.job.pictures.pathOf(picture);
    return { image, imagewidth: picture.width, imageheight: picture.height };
  }

  #tile(tile: MapTile): JsonObject {
    const { editor, classes } = this.job;
    const { project } = editor;
    const { key } = tile;
    const { source } = tile.tileset;
    const template = source
      ? project.templates.get(tileTemplateId({ tileset: source.id, tile: key }))
      : tile.template;
    const components = componentsOf(template);
    const animation = animationOf(tile, components.get('Animatable'));
    const isPassable = withBases(project, template).some((it) => dataOf(it, 'passable') === true);
    const passable = isPassable ? { type: 'bool', value: true } : undefined;
    const told = [...components].filter(
      ([name]) => name !== 'Sprite' && !(animation && name === 'Animatable'),
    );
    return definedOnly({
      id: tile.id,
      type: classes.get(template?.id ?? '') || undefined,
      ...this.#image(tile.picture),
      probability: source?.tiles.get(key)?.weight,
      animation,
      objectgroup: template && this.#collisionShapes(template, tile),
      properties: template && this.properties.of(template, told, { passable }),
    });
  }

  /** The template's collider, and those that an import made of the tile's shapes. */
  #collisionShapes(template: NodeRecord, { width, height }: MapTile): JsonObject | undefined {
    const children = this.job.editor.project.templates.children(template.id);
    const middle: Frame = { x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1, isSheared: false };
    const outlines = [template, ...children.filter((it) => importedAs(it).piece)].flatMap(
      (record) => {
        const components = componentsOf(record);
        const { offsetX, offsetY, rotation, scaleX, scaleY } = components.get('Transform') ?? {};
        const frame = {
          ...middle,
          ...(record !== template && {
            x: numberOr(offsetX, 0),
            y: numberOr(offsetY, 0),
            rotation: numberOr(rotation, 0),
          }),
          scaleX: Math.abs(numberOr(scaleX, 1)),
          scaleY: numberOr(scaleY, 1),
        };
        const collider = components.get('Collider');
        return collider && !collider.disabled ? colliderOutline(collider, frame) : [];
      },
    );
    const objects = joinLines(outlines, middle).map((outline, index) => ({
      ...{ id: index + 1, name: '', type: '', visible: true },
      ...outlineJson(outline, { x: width / 2, y: height / 2 }),
    }));
    if (!objects.length) return undefined;
    return {
      type: 'objectgroup',
      name: '',
      draworder: 'index',
      x: 0,
      y: 0,
      opacity: 1,
      visible: true,
      objects,
    };
  }
}

function gridOf({ sheet, tiles }: MapTileset): { columns: number; tilecount: number } {
  if (!sheet) return { columns: 0, tilecount: tiles.size };
  const { columns, rows } = sheetGrid(sheet.slicing, sheet.picture);
  return { columns, tilecount: columns * rows };
}

function wangSet({ name, grounds, marks }: Terrain, { tiles }: MapTileset): JsonObject {
  const wangtiles = [...marks].flatMap(([key, each]) => {
    const wangid = each.map((mark) => (mark <= grounds.length ? mark : 0));
    return tiles.has(key) ? { tileid: tiles.get(key)!.id, wangid } : [];
  });
  return {
    name,
    type: wangTypeOf(wangtiles.map(({ wangid }) => wangid)),
    tile: -1,
    colors: grounds.map(({ name, color }) => ({
      name,
      color: tintOf(color),
      probability: 1,
      tile: -1,
    })),
    wangtiles,
  };
}
