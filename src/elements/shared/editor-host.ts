import type { ReactiveControllerHost } from 'lit';
import type { PasteDestination } from '../../core/commands/clipboard.js';
import type { Editor } from '../../core/editor/editor.js';
import type { TargetSet } from '../../core/editor/target-set.js';
import type { Message, MessageParams } from '../../core/messages/format.js';
import type { Point } from '../../core/resolve/matrix.js';
import type { ExtensionKey, StringKey } from '../strings/strings.js';

/** What an element gives the actions that are asked for in it to work on. */
export interface HostContext {
  readonly editor: Editor;
  /** The editor's selection. It is empty in a list that shows things of another kind. */
  readonly selection: TargetSet;
  /** Where new and pasted things go when the selection does not say. */
  readonly destination: PasteDestination;
  /** Where to open a menu or picker: under an element, or at a point of the window. */
  readonly anchor: Element | Point;
}

/** What menus, dialogs, notices and actions need of the element that they appear in. */
export interface EditorHost extends HTMLElement, ReactiveControllerHost {
  readonly editor: Editor;
  readonly whileConnected: AbortSignal;
  /** @internal */
  readonly floating: HTMLElement;
  /** @internal */
  readonly liveRegion: HTMLElement;
  t<Key extends string>(key: StringKey | ExtensionKey<Key>, params?: MessageParams): string;
  format(message: Message): string;
  attempt<Result>(action: () => Result): Result | undefined;
  /** @internal */
  actionContext(): HostContext;
}
