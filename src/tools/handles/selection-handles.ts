import { ProjectError } from '../../core/project-error.js';
import { describeCause } from '../../core/thrown.js';
import type { Handles } from '../../render/overlays.js';
import { distanceToSegment } from '../../render/segment.js';
import { distance } from '../camera.js';
import { Memo } from '../memo.js';
import { selectionFrame } from '../selection-frame.js';
import type { ToolContext, ToolPointer } from '../tool.js';
import type { Handle, HandleProvider, HandleSet } from './handle.js';

/** How many CSS pixels a press may miss a handle by. */
const REACH = 6;
const TOUCH_REACH = 22;

/** A provider that throws shows no handles, and is listed under problems. */
function ask(provider: HandleProvider, id: string, context: ToolContext): HandleSet | undefined {
  const { editor } = context;
  try {
    const set = provider.handlesFor(context);
    if (set) editor.report(`handles:${id}`, undefined);
    return set;
  } catch (error) {
    const params = { id, cause: describeCause(error) };
    const message = new ProjectError('render.handlesFailed', params, { cause: error });
    editor.report(`handles:${id}`, { message });
    return undefined;
  }
}

function withoutCrowded(sets: readonly HandleSet[], room: number): HandleSet[] {
  const firm = sets.flatMap(({ handles, yields }) => (yields ? [] : handles));
  const hasRoom = (handle: Handle): boolean =>
    firm.every((other) => distance(handle, other) > room);
  return sets.map((set) => (set.yields ? { ...set, handles: set.handles.filter(hasRoom) } : set));
}

/** All the handles that the providers give the selection. */
export class SelectionHandles {
  /** What to draw. Undefined when there is nothing. */
  readonly overlay: Handles | undefined;
  readonly #sets: readonly HandleSet[];
  readonly #zoom: number;

  constructor(context: ToolContext) {
    const offered = [...context.editor.registry('handles').items].flatMap(([id, provider]) => {
      const set = ask(provider, id, context);
      return set ? [{ id, set }] : [];
    });
    const replaced = new Set(offered.flatMap(({ set }) => set.replaces ?? []));
    const shown = offered.filter(({ id }) => !replaced.has(id)).map(({ set }) => set);
    this.#zoom = context.camera.zoom;
    const sets = (this.#sets = withoutCrowded(shown, REACH / this.#zoom));
    if (!sets.length) return;
    this.overlay = {
      grips: sets.flatMap(({ handles }) => handles),
      lines: sets.flatMap(({ lines = [] }) => lines),
    };
  }

  /** The nearest within reach. Of two on one spot it is the later, which is drawn on top. */
  at(pointer: ToolPointer): Handle | undefined {
    let nearest = (pointer.touch ? TOUCH_REACH : REACH) / this.#zoom;
    let found: Handle | undefined;
    for (const { handles, middle } of this.#sets) {
      const reach = middle ? distance(pointer, middle) / 2 : Infinity;
      for (const handle of handles) {
        const gap = distance(pointer, handle);
        if (gap <= Math.min(nearest, reach)) [nearest, found] = [gap, handle];
      }
    }
    return found ?? this.#onLine(pointer);
  }

  /** A line is long, so it reaches only half as far as a grip. */
  #onLine(pointer: ToolPointer): Handle | undefined {
    const reach = (pointer.touch ? TOUCH_REACH : REACH) / 2 / this.#zoom;
    return this.#sets
      .flatMap(({ handles }) => handles)
      .findLast(({ line }) => line && distanceToSegment(pointer, ...line) <= reach);
  }
}

const kept = new Memo<ToolContext, SelectionHandles>();

/** The providers are asked again only after a change, so that hovering and panning cost nothing. */
export function selectionHandles(context: ToolContext): SelectionHandles {
  const { editor, camera } = context;
  const inputs = [
    selectionFrame(context),
    camera.zoom,
    editor.registry('handles').items,
    editor.registry('components').items,
  ];
  return kept.get(context, inputs, () => new SelectionHandles(context));
}
