import { fittedCollider } from '../../core/components/dacha/collider-fit.js';
import { modernConfig } from '../../core/components/spellings.js';
import { builtComponent } from '../../core/resolve/build.js';
import type { Config } from '../../core/model/record.js';
import { scopeOf } from '../../core/model/target.js';
import { localMatrix, numberOr } from '../../core/resolve/matrix.js';
import type { ToolContext } from '../tool.js';
import {
  handleContext,
  setInWorld,
  type FieldHandle,
  type FieldHandleSet,
  type HandleContext,
} from './field-handles.js';
import { joinSets, type HandleSet } from './handle.js';
import { centredBox, setChanged } from './size-handles.js';

/** Up to dacha 0.16, a sprite could be turned apart from its actor. */
function imageHandles(context: HandleContext): FieldHandleSet {
  const turn = localMatrix({ rotation: numberOr(context.config.rotation, 0) });
  return centredBox(context, 'width', 'height', { turn });
}

function lineHandles(context: HandleContext): FieldHandleSet {
  const handles = ['point1', 'point2'].map((end): FieldHandle => ({
    x: numberOr(context.config[`${end}X`], 0),
    y: numberOr(context.config[`${end}Y`], 0),
    drag({ x, y }) {
      setChanged(context, `${end}X`, x);
      setChanged(context, `${end}Y`, y);
    },
  }));
  return { handles, lines: [handles] };
}

function shapeHandles(context: HandleContext): FieldHandleSet {
  switch (context.config.type) {
    case 'line':
      return lineHandles(context);
    case 'circle':
      return centredBox(context, 'radius', 'radius', { factor: 2 });
    case 'ellipse':
      return centredBox(context, 'radiusX', 'radiusY', { factor: 2 });
    default:
      return centredBox(context, 'sizeX', 'sizeY');
  }
}

const VIEWS = Object.entries({ Sprite: imageHandles, Mesh: imageHandles, Shape: shapeHandles });

/** A collider that fitted the view before `resize` is fitted to it again. */
function keepingColliderFitted({ editor, target }: HandleContext, resize: () => void): void {
  const { project } = editor;
  const built = (name: string): Config | undefined => {
    const stored = builtComponent(project, scopeOf(target), project.get(target)!, name);
    return stored && modernConfig(name, stored);
  };
  const collider = built('Collider') ?? {};
  const misfits = (): [string, unknown][] =>
    Object.entries(fittedCollider(built) ?? {}).filter(([key, value]) => collider[key] !== value);
  const isAllowed = editor.view.state.allowed.components?.includes('Collider') ?? true;
  const isFitted = isAllowed && !misfits().length && !collider.offsetX && !collider.offsetY;
  resize();
  if (isFitted)
    for (const [key, value] of misfits()) editor.setField(target, 'Collider', key, value);
}

/** Size handles for the one selected actor's Sprite, Mesh and Shape. Undefined if it shows none. */
export function viewHandles(toolContext: ToolContext): HandleSet | undefined {
  const sets = VIEWS.flatMap(([name, describe]) => {
    const context = handleContext(toolContext, name);
    if (!context || context.config.disabled) return [];
    const local = describe(context);
    const handles = local.handles.map((handle): FieldHandle => ({
      ...handle,
      drag: (to, pointer) => keepingColliderFitted(context, () => handle.drag(to, pointer)),
    }));
    // The selection's outline is there already, and another would hide a collider that fits.
    const lines = context.config.rotation ? local.lines : [];
    return setInWorld({ ...local, handles, lines }, context.matrix);
  });
  return joinSets(sets);
}
