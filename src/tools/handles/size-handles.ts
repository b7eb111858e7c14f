import type { ComponentDefinition } from '../../core/components/define-component.js';
import {
  applyMatrix,
  IDENTITY,
  multiply,
  numberOr,
  tidy,
  type Matrix,
} from '../../core/resolve/matrix.js';
import { boxAround, corners } from '../../render/box.js';
import { CENTRE } from '../camera.js';
import { closed } from './box-grips.js';
import { defineHandles, type FieldHandleSet, type HandleContext } from './field-handles.js';
import type { HandleProvider } from './handle.js';
import { resizeHandles, type Resizable } from './resize.js';

/** Sets a number unless it has that value, so that an instance overrides only what was dragged. */
export function setChanged({ config, set }: HandleContext, key: string, value: number): number {
  return tidy(value) === tidy(numberOr(config[key], NaN)) ? value : set(key, value);
}

/** Its instances have positions of their own, so moving it would only put it off centre. */
function isTemplateRoot({ editor, target }: HandleContext): boolean {
  return 'template' in target && editor.project.get(target)!.parentId === null;
}

interface SizeOptions {
  /** How many times a field's value the side is: 2 for a radius. */
  readonly factor?: number;
  /** From the box's space to the actor's. */
  readonly turn?: Matrix;
}

/** Handles for a box about the actor's origin. With one field for both sides, it stays square. */
export function centredBox(
  context: HandleContext,
  widthField: string,
  heightField: string,
  { factor = 1, turn = IDENTITY }: SizeOptions = {},
): FieldHandleSet {
  const stored = (key: string): number => numberOr(context.config[key], 0);
  const size = {
    x: Math.abs(stored(widthField)) * factor,
    y: Math.abs(stored(heightField)) * factor,
  };
  // A negative size mirrors, and goes on doing so.
  const setSide = (key: string, side: number): number =>
    Math.abs(setChanged(context, key, (side / factor) * (stored(key) < 0 ? -1 : 1))) * factor;
  const box: Resizable = {
    size,
    isEven: widthField === heightField,
    isPinned: isTemplateRoot(context),
    setSize: ({ x, y }) => ({ x: setSide(widthField, x), y: setSide(heightField, y) }),
    moveMiddle: (to) => context.moveOrigin(applyMatrix(turn, to)),
  };
  const space = multiply(context.matrix, turn);
  return {
    space,
    handles: resizeHandles(box, space, context.zoom),
    lines: [closed(corners(boxAround(0, 0, size.x / 2, size.y / 2), IDENTITY))],
    middle: CENTRE,
  };
}

/**
 * Handles on two number fields that are the size of a box about the actor's origin. They take the
 * place of the scale handles, and answer to Shift and Alt as those do.
 */
export function sizeHandles<Definition extends ComponentDefinition = ComponentDefinition>(
  component: Definition | string,
  widthField: keyof Definition['fields'] & string,
  heightField: keyof Definition['fields'] & string,
): HandleProvider {
  return defineHandles<ComponentDefinition>(component, (context) =>
    context.editor.view.state.resizing === 'scale'
      ? undefined
      : { ...centredBox(context, widthField, heightField), replaces: ['scale'] },
  );
}
