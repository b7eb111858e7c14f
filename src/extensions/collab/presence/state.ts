import type { ActorPose, Point } from '../../../core/index.js';
import type { Box } from '../../../render/index.js';

/** The field of an awareness state that is ours. `user` is shared with other Yjs bindings. */
export const FIELD = 'sceneElements1';

/** Each message repeats the whole state. So past these, one box stands for the actors. */
export const MAX_ACTORS = 100;
const MAX_CHARACTERS = 12_000;

/** What a person has selected. One that is too large has no ids, and a `box` in their place. */
export interface Selected {
  readonly actors: readonly string[];
  readonly templates: readonly string[];
  readonly count: number;
  readonly box?: Box;
}

/** An unfinished gesture. */
export interface Draft {
  /** The numbers that it has changed, by actor id. An actor that it removes has none. */
  readonly poses: readonly (readonly [id: string, pose: ActorPose])[];
  /** Around what it adds, or around all of a gesture that is too large. */
  readonly boxes: readonly Box[];
}

/** What one editor tells the others. Positions are in the world. */
export interface State {
  readonly sceneId?: string;
  readonly templateId?: string;
  /** The part of the world that it shows. */
  readonly view?: Box;
  readonly pointer?: Point;
  readonly selected?: Selected;
  readonly draft?: Draft;
  /** The awareness id of the person whom it follows. */
  readonly following?: number;
}

export function isSmall(part: Selected | Draft): boolean {
  return JSON.stringify(part).length <= MAX_CHARACTERS;
}
