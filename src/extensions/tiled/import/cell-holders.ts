import {
  jsonEqual,
  type Config,
  type NewRecord,
  type NodeRecord,
  type Point,
} from '../../../core/index.js';
import { TileLayer } from '../../tiles/model/index.js';
import { plus, projectionOf, transformOf, type Pose } from './geometry.js';
import type { Job } from './job.js';
import type { Size } from './load-map.js';
import { joinComponents } from './made.js';
import { mirrorOverride } from './mirrors.js';
import { entryOf, type Records } from './records.js';

/** One of the tiles that a layer uses, in one of its flips. */
export interface CellKind {
  /** As `CellRows` holds it. */
  readonly content: string;
  readonly template: string;
  readonly flip: number;
  /** From its cell's bottom left corner. */
  readonly pose: Pose;
  readonly size: Size;
}

export interface CellChange extends Point {
  readonly kind: CellKind | undefined;
}

/** Where a layer's tiles are in the scene. */
export interface CellHolder {
  actorAt(x: number, y: number): NodeRecord | undefined;
  /** Whether a cell holds this content. Undefined stands for an empty cell. */
  holds(x: number, y: number, content: string | undefined): boolean;
  set(changes: readonly CellChange[]): void;
}

/** A layer that can be painted. */
export function paintedCells({ editor, sceneId }: Job, layerId: string): CellHolder {
  const layer = new TileLayer(editor, sceneId, layerId);
  const tree = editor.project.tree(sceneId);
  return {
    actorAt: (x, y) => tree.get(layer.get(x, y)?.actor),
    holds(x, y, content) {
      const cell = layer.get(x, y);
      return content === (cell && `${cell.flip} ${cell.template}`);
    },
    set: (changes) => layer.set(changes.map(({ x, y, kind }) => ({ x, y, tile: kind }))),
  };
}

/** Instances that are not on a grid, and so are known by their ids. `view` is for their Sprites. */
export function placedCells(job: Job, layerId: string, view: Config, records: Records): CellHolder {
  const { editor, sceneId, loaded } = job;
  const { corner } = projectionOf(loaded.map);
  const idAt = (x: number, y: number): string => `${layerId}:${x},${y}`;
  const actorAt: CellHolder['actorAt'] = (x, y) => records.get(idAt(x, y));
  const recordOf = (x: number, y: number, { template, pose }: CellKind): NewRecord => {
    const record = editor.project.templates.get(template);
    const sprite = entryOf(record, 'Sprite')?.config;
    const isPlain = Object.entries(view).every(([key, value]) => jsonEqual(sprite?.[key], value));
    const components = joinComponents(
      { Transform: transformOf({ ...pose, ...plus(corner(x, y), pose) }) },
      isPlain ? {} : { Sprite: view },
      mirrorOverride(entryOf(record, 'Collider')?.config, pose),
    );
    return { id: idAt(x, y), parentId: layerId, templateId: template, components };
  };
  return {
    actorAt,
    holds: (x, y, content) => actorAt(x, y)?.templateId === content?.replace(/^\d+ /, ''),
    set(changes) {
      const old = changes.filter(({ x, y }) => actorAt(x, y));
      editor.delete(old.map(({ x, y }) => records.target(idAt(x, y))));
      editor.addRecords(
        sceneId,
        changes.flatMap(({ x, y, kind }) => (kind ? recordOf(x, y, kind) : [])),
      );
    },
  };
}
