import type { ComponentDefinition } from '../../core/components/define-component.js';
import {
  fieldAt,
  itemField,
  memberFields,
  type FieldPath,
} from '../../core/components/field-values.js';
import type { Field } from '../../core/components/field.js';
import { modernConfig } from '../../core/components/spellings.js';
import type { Editor } from '../../core/editor/editor.js';
import { isList, isObject, ownValue, type Json } from '../../core/model/json.js';
import type { Config } from '../../core/model/record.js';
import type { Target } from '../../core/model/target.js';
import { applyMatrix, invert, tidy, type Matrix, type Point } from '../../core/resolve/matrix.js';
import type { Grip } from '../../render/overlays.js';
import type { ConfigOf } from '../../render/view-template.js';
import { nearestOnSegment } from '../../render/segment.js';
import { withDefaults } from '../../render/with-defaults.js';
import { guidedPoint } from '../guides.js';
import { targetOf } from '../picking.js';
import { selectionFrame } from '../selection-frame.js';
import { draggedTo } from '../snap.js';
import type { ToolContext, ToolPointer } from '../tool.js';
import type { Handle, HandleProvider, HandleSet } from './handle.js';
import { selectionHandles } from './selection-handles.js';

/** A handle in the actor's own space. Whatever one of its functions edits is one undo step. */
export interface FieldHandle extends Grip {
  readonly cursor?: string;
  /** Set it if the handle only moves along one axis, so that guides show for that alone. */
  readonly axis?: 'x' | 'y';
  /** A line that can be taken hold of anywhere. The handle is then where the line was pressed. */
  readonly line?: readonly [Point, Point];
  /** `to` is where the handle has been dragged. Each call starts again from before the drag. */
  drag(to: Point, pointer: ToolPointer): void;
  click?(): void;
  /** `at` is where the handle is. */
  doubleClick?(at: Point): void;
}

/** A component's handles. */
export interface FieldHandleSet extends HandleSet<FieldHandle> {
  /** From the space of these positions to the world, where that is not the actor's own. */
  readonly space?: Matrix;
}

/** The one selected actor, as it was when the handles were made. */
export interface HandleContext<Definition extends ComponentDefinition = ComponentDefinition> {
  readonly editor: Editor;
  readonly target: Target;
  /** The component's fields, with the definition's defaults. */
  readonly config: ConfigOf<Definition>;
  /** From the actor's space to the world. */
  readonly matrix: Matrix;
  readonly zoom: number;
  /** Whether the actor or any under it draws something. */
  readonly isDrawn: boolean;
  /**
   * Sets a field as `editor.setField` does, but first brings a number within the field's limits.
   * Returns what it has set.
   */
  set<Value>(field: string | FieldPath, value: Value): Value;
  /** Moves the actor so that its origin is at a point of its own space. */
  moveOrigin(to: Point): void;
}

function fieldAtPath(root: Field, config: Config, path: FieldPath): Field | undefined {
  let field: Field | undefined = root;
  let value: Json | undefined = config;
  for (const key of path) {
    if (typeof key === 'number') {
      field = itemField(field);
      value = isList(value) ? value[key] : undefined;
    } else {
      const members: Config = isObject(value) ? value : {};
      const fields = memberFields(field);
      field = fields && fieldAt(fields, members, key);
      value = ownValue(members, key);
    }
    while (field?.kind === 'optional') field = field.item;
  }
  return field;
}

function withinLimits(value: number, field: Field | undefined): number {
  if (field?.kind !== 'number') return tidy(value);
  const { min = -Infinity, max = Infinity, integer } = field;
  return integer
    ? Math.max(Math.ceil(min), Math.min(Math.floor(max), Math.round(value)))
    : Math.max(min, Math.min(max, tidy(value)));
}

/** Rounds to the decimals that one unit of the world needs at this scale. */
function roundAtScale(value: number, scale: number): number {
  const steps = 10 ** Math.max(0, Math.ceil(tidy(Math.log10(scale))));
  return Math.round(value * steps) / steps;
}

function isTurned([a, b, c, d]: Matrix): boolean {
  return !!tidy(a * b) || !!tidy(c * d);
}

/** Where a handle has been dragged, in the actor's space. */
function localDrag(from: Point, worldTo: Point, matrix: Matrix): Point {
  const [a, b, c, d] = matrix;
  const to = applyMatrix(invert(matrix)!, worldTo);
  if (!isTurned(matrix)) return { x: tidy(to.x), y: tidy(to.y) };
  // A whole step in the world is an endless fraction along a turned axis.
  return {
    x: tidy(from.x + roundAtScale(to.x - from.x, Math.hypot(a, b))),
    y: tidy(from.y + roundAtScale(to.y - from.y, Math.hypot(c, d))),
  };
}

/** The axes of the world along which a handle can line up with something. */
function guidedAxes({ axis }: FieldHandle, matrix: Matrix): ('x' | 'y')[] {
  if (isTurned(matrix)) return [];
  if (!axis) return ['x', 'y'];
  const isUpright = !tidy(matrix[1]);
  return [isUpright === (axis === 'x') ? 'x' : 'y'];
}

function inWorld(handle: FieldHandle, matrix: Matrix): Handle {
  const { shape, color, line, cursor = 'move' } = handle;
  const toWorld = (point: Point): Point => applyMatrix(matrix, point);
  const worldLine = line && ([toWorld(line[0]), toWorld(line[1])] as const);
  const heldAt = (pointer: Point): Point => {
    if (!worldLine) return handle;
    const [a, b, c, d] = matrix;
    const { x, y } = applyMatrix(invert(matrix)!, nearestOnSegment(pointer, ...worldLine));
    return { x: roundAtScale(x, Math.hypot(a, b)), y: roundAtScale(y, Math.hypot(c, d)) };
  };
  const edit = (context: ToolContext, step: () => void): void =>
    context.gesture('set field').update(step);
  return {
    ...toWorld(handle),
    shape,
    color,
    cursor,
    line: worldLine,
    press: (start, context) => ({
      click: () => handle.click && edit(context, () => handle.click!()),
      move(pointer) {
        const held = heldAt(start);
        const wanted = draggedTo(context.editor, toWorld(held), start, pointer);
        const { to, guides } = guidedPoint(context, wanted, pointer, guidedAxes(handle, matrix));
        edit(context, () => handle.drag(localDrag(held, to, matrix), pointer));
        return { handles: { grips: [], ...selectionHandles(context).overlay, guides } };
      },
    }),
    doubleClick: (pointer, context) =>
      handle.doubleClick && edit(context, () => handle.doubleClick!(heldAt(pointer))),
  };
}

/** `matrix` is the actor's, which holds unless the set has a space of its own. */
export function setInWorld(local: FieldHandleSet, matrix: Matrix): HandleSet {
  const { handles, lines, middle, space = matrix, ...rest } = local;
  const toWorld = (point: Point): Point => applyMatrix(space, point);
  return {
    ...rest,
    handles: handles.map((handle) => inWorld(handle, space)),
    lines: lines?.map((line) => line.map(toWorld)),
    middle: middle && toWorld(middle),
  };
}

export function handleContext(context: ToolContext, component: string): HandleContext | undefined {
  const { editor, camera } = context;
  const [node, another] = selectionFrame(context).nodes;
  const isAllowed = editor.view.state.allowed.components?.includes(component) ?? true;
  if (!node || another || !isAllowed) return undefined;
  const stored = editor.stage!.component(node, component);
  const matrix = editor.stage!.worldMatrix(node);
  if (!isObject(stored) || !invert(matrix)) return undefined;

  const target = targetOf(editor, node.id);
  const fields = editor.components.get(component)?.fields ?? {};
  const config = withDefaults(fields, modernConfig(component, stored));
  return {
    editor,
    target,
    config,
    matrix,
    zoom: camera.zoom,
    isDrawn: selectionFrame(context).isDrawn,
    set<Value>(field: string | FieldPath, wanted: Value): Value {
      const path = typeof field === 'string' ? [field] : field;
      const value =
        typeof wanted === 'number'
          ? withinLimits(wanted, fieldAtPath({ kind: 'struct', fields }, config, path))
          : wanted;
      editor.setField(target, component, path, value);
      return value as Value;
    },
    moveOrigin: (to) => editor.setWorldPosition(target, applyMatrix(matrix, to)),
  };
}

/**
 * Handles on a component's fields, for `editor.use({ handles: [...] })`. They show while one actor
 * that has the component is selected. Their id is the component's name.
 */
export function defineHandles<Definition extends ComponentDefinition = ComponentDefinition>(
  component: Definition | string,
  describe: (context: HandleContext<Definition>) => FieldHandleSet | undefined,
): HandleProvider {
  const name = typeof component === 'string' ? component : component.name;
  return {
    id: name,
    handlesFor(toolContext) {
      const context = handleContext(toolContext, name);
      const local =
        context && describe({ ...context, config: context.config as ConfigOf<Definition> });
      return local && setInWorld(local, context.matrix);
    },
  };
}
