import { Stamp } from 'lucide';
import type { Editor } from '../core/editor/editor.js';
import { checkLimit } from '../core/limits.js';
import { displayName } from '../core/model/record.js';
import type { Point } from '../core/resolve/matrix.js';
import { transformBox, union, type Box } from '../render/box.js';
import { announce } from './announce.js';
import { Brush } from './brush.js';
import { CENTRE } from './camera.js';
import { Picker } from './picking.js';
import type { Press, Tool, ToolContext, ToolPointer } from './tool.js';

/** A larger fill is previewed by its outline alone. */
const MAX_GHOSTS = 2500;

/** The template that the tool places: the chosen one or else the first, but never the open one. */
export function placingId({ view: { state }, project }: Editor): string | undefined {
  const { placing, templateId } = state;
  if (placing !== undefined && placing !== templateId) return placing;
  return project.templates.children(null).find(({ id }) => id !== templateId)?.id;
}

export function currentBrush(context: ToolContext): Brush | undefined {
  const id = placingId(context.editor);
  return id === undefined || !context.editor.stage ? undefined : new Brush(context, id);
}

/** The instance that a click at the point would select, if its template exists. */
export function instanceAt(point: Point, context: ToolContext): string | undefined {
  const { stage, project } = context.editor;
  const picker = new Picker(context);
  return picker
    .at(point)
    .map((id) => picker.owner(id))
    .find((id) => project.templates.get(stage!.node(id)!.templateId));
}

/** Makes an instance's template the one to place. */
export function pickTemplate(editor: Editor, actorId: string | undefined): void {
  const template = editor.project.templates.get(editor.stage?.node(actorId!)?.templateId);
  if (!template) return;
  editor.view.set({ tool: 'template', placing: template.id });
  announce(editor, 'viewport.placing', { name: displayName(template) });
}

/** A stroke's cells are counted from its first tile, so that tiles of any size meet. */
function stroke(start: ToolPointer, brush: Brush): Press {
  const { pitch } = brush;
  const first = brush.aimStroke(start);
  const cellAt = ({ x, y }: Point): Point => ({
    x: Math.round((x - first.x) / pitch.x),
    y: Math.round((y - first.y) / pitch.y),
  });
  const originOf = ({ x, y }: Point): Point => ({
    x: first.x + x * pitch.x,
    y: first.y + y * pitch.y,
  });
  const click = (): void => brush.stamp(start);

  if (start.shift) {
    const count = ({ x, y }: Point): number => (Math.abs(x) + 1) * (Math.abs(y) + 1);
    const rectangle = (corner: Point): Point[] => {
      const columns = Math.abs(corner.x) + 1;
      checkLimit('stroke', count(corner));
      return Array.from({ length: count(corner) }, (_, index) =>
        originOf({
          x: Math.min(0, corner.x) + (index % columns),
          y: Math.min(0, corner.y) + Math.floor(index / columns),
        }),
      );
    };
    const tileAt = ({ x, y }: Point): Box => transformBox(brush.bounds, [1, 0, 0, 1, x, y]);
    return {
      click,
      move(pointer) {
        const corner = cellAt(pointer);
        return {
          ...brush.ghost(count(corner) > MAX_GHOSTS ? [] : rectangle(corner)),
          marquee: union(tileAt(first), tileAt(originOf(corner))),
        };
      },
      drop(pointer) {
        brush.place(rectangle(cellAt(pointer)));
        brush.finish(first);
      },
    };
  }

  const visited = new Set<string>();
  let last = CENTRE;
  return {
    click,
    move(pointer) {
      // A quick hand skips cells between two events.
      const to = cellAt(pointer);
      const steps = Math.max(Math.abs(to.x - last.x), Math.abs(to.y - last.y), 1);
      checkLimit('stroke', steps);
      const origins: Point[] = [];
      for (let step = 0; step <= steps; step++) {
        const x = Math.round(last.x + ((to.x - last.x) * step) / steps);
        const y = Math.round(last.y + ((to.y - last.y) * step) / steps);
        const key = `${x} ${y}`;
        if (!visited.has(key)) origins.push(originOf({ x, y }));
        visited.add(key);
      }
      last = to;
      brush.place(origins);
    },
    drop: () => brush.finish(first),
  };
}

export const templateTool: Tool = {
  id: 'template',
  label: 'tool.template',
  icon: Stamp,
  shortcut: 't',
  cursor: 'crosshair',

  hover(pointer, context) {
    if (pointer.alt) return { hover: instanceAt(pointer, context), cursor: 'alias' };
    const brush = currentBrush(context);
    return brush?.ghost([brush.aim(pointer)]);
  },

  press(start, context) {
    const { editor } = context;
    if (start.alt) return { click: () => pickTemplate(editor, instanceAt(start, context)) };
    const brush = currentBrush(context);
    return brush ? stroke(start, brush) : editor.notify({ key: 'viewport.noTemplates' });
  },
};

/** Stands in for the active tool while a template is dragged in from elsewhere. */
export function dropTool(templateId: string): Tool {
  return {
    ...templateTool,
    hover(pointer, context) {
      const brush = new Brush(context, templateId);
      return brush.ghost([brush.aim(pointer)]);
    },
    press: (pointer, context) => new Brush(context, templateId).stamp(pointer),
  };
}
