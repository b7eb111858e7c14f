import type { ComponentDefinition } from '../../core/components/define-component.js';
import { fieldAt, itemField, type FieldPath } from '../../core/components/field-values.js';
import type { Field } from '../../core/components/field.js';
import { modernConfig } from '../../core/components/spellings.js';
import type { Editor } from '../../core/editor/editor.js';
import { isList, isObject, ownValue, type Json } from '../../core/model/json.js';
import type { Config } from '../../core/model/record.js';
import type { Target } from '../../core/model/target.js';
import { applyMatrix, invert, tidy, type Matrix, type Point } from '../../core/resolve/matrix.js';
import type { Grip } from '../../render/overlays.js';
import type { ConfigOf } from '../../render/view-template.js';
import { withDefaults } from '../../render/with-defaults.js';
import { targetOf } from '../picking.js';
import { selectionFrame } from '../selection-frame.js';
import { draggedTo } from '../snap.js';
import type { ToolContext, ToolPointer } from '../tool.js';
import type { Handle, HandleProvider, HandleSet } from './handle.js';

/** A handle in the actor's own space. Whatever one of its functions edits is one undo step. */
export interface FieldHandle extends Grip {
  readonly cursor?: string;
  /** `to` is where the handle has been dragged. Each call starts again from before the drag. */
  drag(to: Point, pointer: ToolPointer): void;
  click?(): void;
  doubleClick?(): void;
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
      field = field?.kind === 'struct' ? fieldAt(field.fields, members, key) : undefined;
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

/** Where a handle has been dragged, in the actor's space. */
function localDrag(from: Point, worldTo: Point, matrix: Matrix): Point {
  const [a, b, c, d] = matrix;
  const to = applyMatrix(invert(matrix)!, worldTo);
  const isTurned = !!tidy(a * b) || !!tidy(c * d);
  if (!isTurned) return { x: tidy(to.x), y: tidy(to.y) };
  // A whole step in the world is an endless fraction along a turned axis.
  return {
    x: tidy(from.x + roundAtScale(to.x - from.x, Math.hypot(a, b))),
    y: tidy(from.y + roundAtScale(to.y - from.y, Math.hypot(c, d))),
  };
}

function inWorld(handle: FieldHandle, matrix: Matrix): Handle {
  const { shape, cursor = 'move' } = handle;
  const at = applyMatrix(matrix, handle);
  const edit = (context: ToolContext, step: () => void): void =>
    context.gesture('set field').update(step);
  return {
    ...at,
    shape,
    cursor,
    press: (start, context) => ({
      click: () => handle.click && edit(context, () => handle.click!()),
      move(pointer) {
        const to = localDrag(handle, draggedTo(context.editor, at, start, pointer), matrix);
        edit(context, () => handle.drag(to, pointer));
      },
    }),
    doubleClick: (_, context) => handle.doubleClick && edit(context, () => handle.doubleClick!()),
  };
}

function handleContext(context: ToolContext, component: string): HandleContext | undefined {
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
  describe: (context: HandleContext<Definition>) => HandleSet<FieldHandle> | undefined,
): HandleProvider {
  const name = typeof component === 'string' ? component : component.name;
  return {
    id: name,
    handlesFor(toolContext) {
      const context = handleContext(toolContext, name);
      const local =
        context && describe({ ...context, config: context.config as ConfigOf<Definition> });
      if (!local) return undefined;
      const toWorld = (point: Point): Point => applyMatrix(context.matrix, point);
      return {
        handles: local.handles.map((handle) => inWorld(handle, context.matrix)),
        lines: local.lines?.map((line) => line.map(toWorld)),
        middle: local.middle && toWorld(local.middle),
        replaces: local.replaces,
      };
    },
  };
}
