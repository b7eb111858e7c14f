import type { Point } from '../../core/resolve/matrix.js';
import type { Grip } from '../../render/overlays.js';
import type { Press, ToolContext, ToolPointer } from '../tool.js';

declare module '../../core/extensions/extension.js' {
  interface Contributions {
    handles: HandleProvider;
  }
}

/** A place to take hold of the selection. */
export interface Handle extends Grip {
  /** A CSS cursor. */
  readonly cursor?: string;
  /** A line that can be taken hold of anywhere, to the same effect. */
  readonly line?: readonly [Point, Point];
  /** As a tool's. Without a `click`, a click selects as if the handle were not there. */
  press(start: ToolPointer, context: ToolContext): Press;
  doubleClick?(pointer: ToolPointer, context: ToolContext): void;
}

/** Handles, and the lines that go with them. */
export interface HandleSet<Item = Handle> {
  readonly handles: readonly Item[];
  /** Open lines. To close one, repeat its first point. */
  readonly lines?: readonly (readonly Point[])[];
  /** The handles keep their reach away from here, so that a small actor can still be moved. */
  readonly middle?: Point;
  /** The ids of providers that give way while this set shows, such as `scale`. */
  readonly replaces?: readonly string[];
  /** Leaves out each of these handles that would lie on one of another set. */
  readonly yields?: boolean;
}

/** Several sets as one. Undefined when there are none. */
export function joinSets(sets: readonly HandleSet[]): HandleSet | undefined {
  if (!sets.length) return undefined;
  return {
    ...sets[0],
    handles: sets.flatMap(({ handles }) => handles),
    lines: sets.flatMap(({ lines = [] }) => lines),
  };
}

/** Gives the selection handles, in world units. For a component's fields, see `defineHandles`. */
export interface HandleProvider {
  readonly id: string;
  /** Asked again after any edit, and when the selection or the zoom changes. */
  handlesFor(context: ToolContext): HandleSet | undefined;
}
