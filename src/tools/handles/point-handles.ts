import { findPoints, type FoundPoints } from '../../core/components/points.js';
import { createId } from '../../core/model/ids.js';
import { isObject } from '../../core/model/json.js';
import { idOf } from '../../core/model/target.js';
import {
  applyMatrix,
  IDENTITY,
  invert,
  type Matrix,
  type Point,
} from '../../core/resolve/matrix.js';
import type { SceneNode } from '../../core/resolve/scene-source.js';
import { withDefaults } from '../../render/with-defaults.js';
import { CENTRE, distance } from '../camera.js';
import type { ToolContext } from '../tool.js';
import {
  handleContext,
  setInWorld,
  type FieldHandle,
  type HandleContext,
} from './field-handles.js';
import { joinSets, type HandleProvider, type HandleSet } from './handle.js';
import { shownActors } from './shown-actors.js';

/** How far past a path's last point the dot that extends it stands, in CSS pixels. */
const EXTENSION = 20;

/** A dot on each stretch, and one past the end, which add a point. */
function addingHandles(context: HandleContext, found: FoundPoints, space: Matrix): FieldHandle[] {
  const { path, points } = found;
  const adder = (index: number, at: Point): FieldHandle => {
    const before = points[index - 1]!;
    const insert = ({ x, y }: Point): void => {
      // It takes after its neighbour in whatever else points hold, such as a time to wait.
      const point = { ...before, ...(typeof before.id === 'string' && { id: createId() }), x, y };
      context.set(path, points.toSpliced(index, 0, point));
    };
    return { ...at, shape: 'dot', cursor: 'copy', drag: insert, doubleClick: insert };
  };
  const stretches = points.slice(1).map((end, index): FieldHandle => {
    const start = points[index]!;
    const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
    return { ...adder(index + 1, middle), line: [start, end] };
  });

  const last = applyMatrix(space, points.at(-1)!);
  const previous = applyMatrix(space, points.at(-2) ?? points.at(-1)!);
  const length = distance(previous, last);
  const step = EXTENSION / context.zoom;
  const beyond = applyMatrix(invert(space)!, {
    x: last.x + step * (length ? (last.x - previous.x) / length : 1),
    y: last.y + step * (length ? (last.y - previous.y) / length : 0),
  });
  // As a line of no length, it is held at a round position like the stretches.
  return [...stretches, { ...adder(points.length, beyond), line: [beyond, beyond] }];
}

function movingHandles({ set }: HandleContext, found: FoundPoints): FieldHandle[] {
  const { path, points, isList, min } = found;
  // An empty list would leave nothing to take hold of again.
  const canRemove = isList && points.length > Math.max(1, min);
  return points.map((point, index) => ({
    x: point.x,
    y: point.y,
    shape: 'round',
    drag({ x, y }) {
      const moved = { ...point, x, y };
      set(path, isList ? points.with(index, moved) : moved);
    },
    doubleClick: () => void (canRemove && set(path, points.toSpliced(index, 1))),
  }));
}

function setsOf(toolContext: ToolContext, node: SceneNode): HandleSet[] {
  const { editor } = toolContext;
  const matrix = editor.stage!.worldMatrix(node);
  return [...editor.stage!.components(node)].flatMap(([name, stored]) => {
    // A component with handles of its own draws its points itself.
    if (!isObject(stored) || editor.registry('handles').get(name)) return [];
    const fields = editor.components.get(name)?.fields ?? {};
    const all = findPoints(editor.project, name, fields, withDefaults(fields, stored));
    const context = all.length ? handleContext(toolContext, name) : undefined;
    const isEditable = context && idOf(context.target) === node.id;
    return all.map((found) => {
      const space = found.isInWorld ? IDENTITY : matrix;
      const origin = found.isInWorld ? applyMatrix(matrix, CENTRE) : CENTRE;
      const lines = [found.isList ? found.points : [origin, ...found.points]];
      if (!isEditable) return setInWorld({ handles: [], lines }, space);
      const adding = found.isList ? addingHandles(context, found, space) : [];
      return setInWorld({ handles: [...adding, ...movingHandles(context, found)], lines }, space);
    });
  });
}

/** The points and paths in the selection's components. */
export const pointHandles: HandleProvider = {
  id: 'points',
  handlesFor: (context) => joinSets(shownActors(context).flatMap((node) => setsOf(context, node))),
};
