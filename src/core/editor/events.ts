import type { PortableChange } from '../changes/portable-change.js';
import type { PasteDestination } from '../commands/clipboard.js';
import type { ChangeOrigin } from '../document/project-document.js';
import type { Message } from '../messages/format.js';
import type { Project } from '../model/project.js';
import type { Target } from '../model/target.js';
import type { Point } from '../resolve/matrix.js';
import type { ViewKey } from './view-state.js';

/** Something that one panel asks of whichever other can do it. */
export type EditorRequest =
  /** `frame` fits the camera to the targets; `reveal` and `rename` bring them into view, and `usages` their instances. */
  | {
      readonly action: 'frame' | 'reveal' | 'rename' | 'usages';
      readonly targets: readonly Target[];
    }
  /** Does what dropping these files there does. */
  | {
      readonly action: 'import';
      readonly files: readonly File[];
      readonly destination: PasteDestination;
      readonly point?: Point;
    }
  /** Starts an untitled project: an empty one, or the one that is given. */
  | { readonly action: 'new'; readonly project?: Project }
  /** Asks the user to save or give up any unsaved work, and then marks the project as saved. */
  | { readonly action: 'save-or-discard' }
  /** `flush` has fields store what is being typed in them, before the text is read. */
  | { readonly action: 'save' | 'open' | 'open-folder' | 'fullscreen' | 'flush' };

/** `announcement` is for screen readers only. */
export type NoticeLevel = 'error' | 'info' | 'announcement';

/** A fault met outside the document, such as an image that did not load. */
export interface Report {
  readonly message: Message;
  readonly target?: Target;
}

export type EditorEvent =
  | {
      readonly type: 'change';
      readonly change: PortableChange;
      readonly origin: ChangeOrigin;
      readonly label: string;
    }
  /** Another project replaced the last. One that is `fromPage` came by `src`, `value` or inline JSON. */
  | { readonly type: 'open'; readonly fromPage?: boolean }
  | { readonly type: 'view'; readonly keys: readonly ViewKey[] }
  /** `readonly` or `dirty` changed without an edit, or a gesture ended without one while `dirty`. */
  | { readonly type: 'status' }
  /** Without `paths`, any file may have changed. */
  | { readonly type: 'assets'; readonly paths?: readonly string[] }
  | { readonly type: 'components' | 'reports' }
  | ({ readonly type: 'request' } & EditorRequest)
  | { readonly type: 'notice'; readonly message: Message; readonly level: NoticeLevel };
