import { numberOr, type Point } from '../../core/resolve/matrix.js';
import { rectOf } from '../../render/box.js';
import { colliderColor, colliderOutline } from '../../render/paint/collider.js';
import { centreOf } from '../camera.js';
import { defineHandles, type FieldHandle, type HandleContext } from './field-handles.js';
import { resizeHandles, type Resizable } from './resize.js';
import { setChanged } from './size-handles.js';

/** The handles work at the collider's size in the world. This is what the engine scales it by. */
function scaleOf({ matrix: [a, b, c, d] }: HandleContext): Point {
  return { x: Math.hypot(a, b), y: Math.hypot(c, d) };
}

function setSize(context: HandleContext, { x, y }: Point): Point {
  const scale = scaleOf(context);
  const setScaled = (key: string, length: number, by: number): number =>
    setChanged(context, key, length / by) * by;
  const { type } = context.config;
  if (type !== 'circle' && type !== 'capsule') {
    return { x: setScaled('sizeX', x, scale.x), y: setScaled('sizeY', y, scale.y) };
  }
  const width = setScaled('radius', x, Math.max(scale.x, scale.y) * 2);
  const shaft = type === 'capsule' ? setScaled('height', Math.max(0, y - width), scale.y) : 0;
  return { x: width, y: width + shaft };
}

/** Sets the pair of fields that start with `stem` to a point at world size. */
function setPair(context: HandleContext, stem: string, { x, y }: Point): void {
  const scale = scaleOf(context);
  setChanged(context, `${stem}X`, x / scale.x);
  setChanged(context, `${stem}Y`, y / scale.y);
}

function endHandles(context: HandleContext, ends: readonly Point[]): FieldHandle[] {
  const { offsetX, offsetY } = context.config;
  const scale = scaleOf(context);
  return ends.map((end, index) => ({
    ...end,
    drag: ({ x, y }) =>
      setPair(context, `point${index + 1}`, {
        x: x - numberOr(offsetX, 0) * scale.x,
        y: y - numberOr(offsetY, 0) * scale.y,
      }),
  }));
}

/** A collider's handles change its size and offset, and leave the actor where it is. */
export const colliderHandles = defineHandles('Collider', (context) => {
  const { editor, config, matrix, zoom } = context;
  const { resizing } = editor.view.state;
  if (config.disabled || resizing === 'scale') return undefined;
  const { frame, box, ends } = colliderOutline(config, matrix);
  const [, , width, height] = rectOf(box);
  const middle = centreOf(box);
  const collider: Resizable = {
    size: { x: width, y: height },
    middle,
    isEven: config.type === 'circle',
    setSize: (wanted) => setSize(context, wanted),
    moveMiddle: (to) => setPair(context, 'offset', to),
  };
  const handles = ends ? endHandles(context, ends) : resizeHandles(collider, frame, zoom);
  const isAlone = resizing === 'collider' || !context.isDrawn;
  const mover: FieldHandle = { ...middle, drag: (to) => setPair(context, 'offset', to) };
  const movers = resizing === 'collider' && !ends ? [mover] : [];
  const color = colliderColor(config);
  return {
    space: frame,
    handles: [...handles, ...movers].map((handle) => ({ ...handle, color })),
    middle: movers.length ? undefined : middle,
    replaces: isAlone ? ['scale'] : [],
    yields: !isAlone,
  };
});
