import type { Config } from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { Pose } from '../resolve/posed-source.js';

/**
 * Takes edits of fields and of placement in place of the stage's actors, as an animation's record
 * mode does. Give one to `editor.view.set({ recorder })`.
 */
export interface Recorder {
  readonly scope: Scope;
  /** The values that edits start from, as the project is at this moment. It is asked often. */
  pose(): Pose;
  takes(id: string, component: string): boolean;
  /** Gets the checked fields that differ from the pose. The commands that it calls join the edit. */
  record(id: string, component: string, fields: Config): void;
}
