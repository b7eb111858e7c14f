import { html } from 'lit';
import { Waypoints } from 'lucide';
import { hasWorldPoints } from '../../../core/components/points.js';
import { isPoint } from '../../../core/components/validate.js';
import type { Editor } from '../../../core/editor/editor.js';
import type { Json } from '../../../core/model/json.js';
import type { Config } from '../../../core/model/record.js';
import type { Target } from '../../../core/model/target.js';
import { applyMatrix, invert, tidy, type Point } from '../../../core/resolve/matrix.js';
import { field } from '../../../core/components/field.js';
import { fieldSlot } from './inner-slots.js';
import { numberControl } from './number-control.js';
import { button, labelFor, notesFor, row } from './row-parts.js';
import { idUnder, type Slot } from './slot.js';
import { asConfig, type Value } from './values.js';

const AXIS = field.number();
/** In steps of the grid. Both ends are clear of the origin, where the actor is taken hold of. */
const NEW_PATH = [2, 6];

/** Whether a value with no definition is an `{ x, y }` and no more. */
export function isBarePoint(value: Value): boolean {
  return isPoint(value) && Object.keys(value).length === 2;
}

export function pointRow(slot: Slot, tools: unknown): unknown {
  const { form, label } = slot;
  const axes = (['x', 'y'] as const).map((axis) => {
    const name = form.t(`inspector.${axis}`);
    return { name, half: { ...fieldSlot(slot, axis, AXIS), label: `${label} ${name}` } };
  });
  const boxes = axes.map(
    ({ name, half }) =>
      html`<div class="box number">${labelFor(half, name)}${numberControl(half)}</div>`,
  );
  return row(
    html`<span class="label truncate ${slot.override ? 'own' : ''}" part="label" title=${label}
      >${label}</span
    >`,
    [boxes, tools],
    [axes.map(({ half }) => notesFor(half)), notesFor(slot)],
  );
}

/** A point for the end of a path, which goes on as the path does and so lies on no other. */
export function nextPoint(items: readonly Json[], step: number): Config | undefined {
  const [before, last] = [items.at(-2), items.at(-1)];
  if (!isPoint(last)) return undefined;
  const from = isPoint(before) ? before : { x: last.x - step, y: last.y };
  return { x: tidy(last.x * 2 - from.x), y: tidy(last.y * 2 - from.y) };
}

/** A key that the config does not have yet, and two points beside the actor to put under it. */
export function newPath(
  editor: Editor,
  target: Target,
  component: string,
  config: Config,
): { key: string; points: Config[] } {
  const matrix = editor.worldMatrix(target);
  const inverse = hasWorldPoints(editor.project, component) ? undefined : invert(matrix);
  const points = NEW_PATH.map((steps) => {
    const at: Point = { x: matrix[4] + steps * editor.view.state.gridStep, y: matrix[5] };
    const { x, y } = inverse ? applyMatrix(inverse, at) : at;
    return { x: Math.round(x * 100) / 100 + 0, y: Math.round(y * 100) / 100 + 0 };
  });
  let key = 'path';
  for (let count = 2; Object.hasOwn(config, key); count++) key = `path${count}`;
  return { key, points };
}

/** For a component or an object in one that no definition describes, such as a behaviour's options. */
export function addPathButton(slot: Slot, face: 'icon' | 'label' = 'icon'): unknown {
  const { form, targets, component } = slot;
  if (slot.readonly || targets?.length !== 1) return '';
  const add = (): void => {
    const { key, points } = newPath(form.editor, targets[0]!, component, asConfig(slot.values[0]));
    form.storePatch(slot, () => ({ path: [key], value: points }));
    for (const id of [slot.id, idUnder(slot.id, key)]) form.setOpen(id, true);
  };
  return button(slot, 'inspector.addPath', add, face === 'icon' ? Waypoints : undefined);
}
