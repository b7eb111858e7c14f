import type { ComponentRegistry, Editor } from '../../../core/index.js';
import type { Pace } from '../format/pace.js';
import type { Report } from './messages.js';
import type { Pictures } from './pictures.js';

/** What all the parts of one export share. */
export interface Job {
  /** It has a copy of the project, which may be edited while the images load. */
  readonly editor: Editor;
  readonly components: ComponentRegistry;
  readonly sceneId: string;
  readonly report: Report;
  /** It counts each actor when it is read, when it is planned and when it is written. */
  readonly pace: Pace;
  readonly pictures: Pictures;
  /** By the template's id. It is empty for a tile that is only a picture. */
  readonly classes: ReadonlyMap<string, string>;
}
