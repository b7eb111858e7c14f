import type { Editor } from '../../../core/index.js';
import type { LoadedMap } from './load-map.js';
import type { Notes } from './messages.js';
import type { Properties } from './properties.js';
import type { Sources } from './sources.js';

/** What the parts of one import share. */
export interface Job {
  readonly editor: Editor;
  readonly sceneId: string;
  readonly loaded: LoadedMap;
  readonly notes: Notes;
  readonly sources: Sources;
  readonly properties: Properties;
}

/** Work that may be paused after each step. It yields how many tiles or records that step dealt with. */
export type Steps<Result = void> = Generator<number, Result, void>;
