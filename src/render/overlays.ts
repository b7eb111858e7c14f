import type { Point } from '../core/resolve/matrix.js';
import type { Box } from './box.js';
import type { Surface } from './paint/surface.js';

/** How a handle is drawn. The default shape is `square`; a `dot` is the smallest. */
export interface Grip extends Point {
  readonly shape?: 'square' | 'round' | 'dot';
  /** A CSS colour to fill it with, in place of white. */
  readonly color?: string;
}

/** Grips to drag, and the lines that go with them. */
export interface Handles {
  readonly grips: readonly Grip[];
  /** A closed line. */
  readonly outline?: readonly Point[];
  /** Open lines. */
  readonly lines?: readonly (readonly Point[])[];
  /** Open lines that show what a drag has lined up with. */
  readonly guides?: readonly (readonly Point[])[];
}

/** A template's branch as it would be placed. */
export interface Ghost {
  readonly templateId: string;
  /** Where each copy's origin would be. */
  readonly at: readonly Point[];
  /** The actor that the copies would go under, whose rotation and scale they take. */
  readonly parentId?: string | null | undefined;
}

/** What is drawn over the scene while editing. Positions are in world units. */
export interface Overlays {
  /** The grid's step. */
  readonly grid?: number | undefined;
  readonly colliders?: boolean | undefined;
  readonly cameras?: boolean | undefined;
  readonly markers?: boolean | undefined;
  /** On unless false. */
  readonly placeholders?: boolean | undefined;
  readonly hover?: string | undefined;
  /** Never mutated: a new selection is a new set. */
  readonly selection?: ReadonlySet<string> | undefined;
  readonly handles?: Handles | undefined;
  readonly marquee?: Box | undefined;
  readonly ghost?: Ghost | undefined;
  /** Actors that are drawn faintly, along with all under them. */
  readonly dimmed?: ReadonlySet<string> | undefined;
  /** Draws anything else, on each frame. `accent` is the theme's colour. */
  readonly paint?: ((surface: Surface, accent: string) => void) | undefined;
  readonly accent?: string | undefined;
  readonly gridColor?: string | undefined;
}
