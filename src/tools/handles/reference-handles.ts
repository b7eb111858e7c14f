import type { FieldPath } from '../../core/components/field-values.js';
import { isObject } from '../../core/model/json.js';
import { idOf } from '../../core/model/target.js';
import { recordFinder } from '../../core/resolve/actor-reference.js';
import { applyMatrix, type Point } from '../../core/resolve/matrix.js';
import type { SceneNode } from '../../core/resolve/scene-source.js';
import { boxAround, grow, includes, type Box } from '../../render/box.js';
import { CENTRE, centreOf, distance } from '../camera.js';
import { Picker } from '../picking.js';
import type { Press, ToolContext } from '../tool.js';
import { handleContext, type HandleContext } from './field-handles.js';
import { joinSets, type HandleProvider, type HandleSet } from './handle.js';
import { shownActors } from './shown-actors.js';

/** In CSS pixels: the length of an arrow's head, and how far short of its actor it stops. */
const HEAD = 10;
const GAP = 8;

interface Reference {
  readonly component: string;
  readonly path: FieldPath;
  /** The id of the actor that it leads to. */
  readonly to: string;
}

/** Where no definition tells, a text that is the id of an actor of the scene counts. */
function referencesOf({ editor }: ToolContext, node: SceneNode): Reference[] {
  const { project, scope = null } = editor;
  const tree = project.tree(scope);
  const finder = recordFinder(project, scope);
  const found: Reference[] = [];
  for (const [component, config] of editor.stage!.components(node)) {
    if (!isObject(config)) continue;
    editor.components.mapReferences(component, config, (value, kind, path) => {
      const refers = kind === 'actor' || (kind === 'unknown' && scope !== null && tree.has(value));
      const to = refers ? finder.find(tree.get(node.id)!, value)?.id : undefined;
      if (to !== undefined && to !== node.id) found.push({ component, path, to });
      return value;
    });
  }
  return found;
}

/** Where the line from a point to a box's middle enters the box. */
function entryInto(box: Box, from: Point): Point {
  const middle = centreOf(box);
  if (includes(box, from)) return middle;
  const [dx, dy] = [from.x - middle.x, from.y - middle.y];
  const share = Math.min(
    (box.maxX - middle.x) / Math.abs(dx),
    (box.maxY - middle.y) / Math.abs(dy),
  );
  return { x: middle.x + dx * share, y: middle.y + dy * share };
}

function arrow(from: Point, to: Point, zoom: number): Point[][] {
  const bearing = Math.atan2(from.y - to.y, from.x - to.x);
  const barb = (turn: number): Point => ({
    x: to.x + (Math.cos(bearing + turn) * HEAD) / zoom,
    y: to.y + (Math.sin(bearing + turn) * HEAD) / zoom,
  });
  return [
    [from, to],
    [barb(-0.45), to, barb(0.45)],
  ];
}

/** Dropping an arrow's tip on an actor makes it the one referred to. Anywhere else changes nothing. */
function repoint(
  context: ToolContext,
  { set }: HandleContext,
  path: FieldPath,
  from: Point,
): Press {
  return {
    move: (pointer) => ({
      hover: new Picker(context).clickedAt(pointer),
      handles: { grips: [], lines: arrow(from, pointer, context.camera.zoom) },
    }),
    drop(pointer) {
      const id = new Picker(context).clickedAt(pointer);
      if (id !== undefined) context.gesture('set field').update(() => set(path, id));
    },
  };
}

function setsOf(context: ToolContext, node: SceneNode): HandleSet[] {
  const { editor, geometry, camera } = context;
  const stage = editor.stage!;
  const originOf = (id: string): Point => applyMatrix(stage.worldMatrix(stage.node(id)!), CENTRE);
  const from = originOf(node.id);
  return referencesOf(context, node).flatMap(({ component, path, to }) => {
    const { x, y } = originOf(to);
    const tip = entryInto(grow(geometry.bounds(to) ?? boxAround(x, y), GAP / camera.zoom), from);
    if (distance(from, tip) * camera.zoom < HEAD) return [];
    const lines = arrow(from, tip, camera.zoom);
    const holder = handleContext(context, component);
    if (!holder || idOf(holder.target) !== node.id) return { handles: [], lines };
    const press = (): Press => repoint(context, holder, path, from);
    return { handles: [{ ...tip, shape: 'dot', cursor: 'alias', press }], lines };
  });
}

/** An arrow from each selected actor to each actor that it refers to. */
export const referenceHandles: HandleProvider = {
  id: 'references',
  handlesFor: (context) => joinSets(shownActors(context).flatMap((node) => setsOf(context, node))),
};
