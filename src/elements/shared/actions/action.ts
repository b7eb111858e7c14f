import type { IconNode } from 'lucide';
import type { Editor } from '../../../core/editor/editor.js';
import type { Point } from '../../../core/resolve/matrix.js';
import type { EditorHost, HostContext } from '../editor-host.js';

/** What an action is asked about, and runs on. */
export interface ActionContext extends HostContext {
  /** The element where it was asked for, or else the one that the action's `within` names. */
  readonly panel: EditorHost;
  /** The menu or row of buttons that lists it. Keys, the search and scripts have none. */
  readonly place?: ActionPlace;
  /** The point of the world where the viewport's menu was opened. */
  readonly point?: Point;
  /** The name of the component whose menu in the inspector was opened. */
  readonly component?: string;
  /** Set when the browser's own copy, cut or paste asked for the action. */
  readonly clipboard?: DataTransfer;
}

/** A menu or a row of buttons. A host's panel can have places of its own. */
export type ActionPlace =
  | 'toolbar'
  | 'tool-options'
  | 'file-menu'
  | 'viewport-bar'
  | 'viewport-menu'
  | 'view-menu'
  | 'zoom-menu'
  | 'arrange-menu'
  | 'explorer-bar'
  | 'explorer-menu'
  | 'move-menu'
  | 'inspector-bar'
  | 'overrides-bar'
  | 'component-menu'
  | (string & {});

/** Something that a user can ask for: by a key, in a menu, with a button or in the search. */
export interface Action {
  readonly id: string;
  /** Text, or a key of the string table. */
  readonly label: string;
  /** SVG elements in a square of 24, as lucide has them. Without one, a button shows the label. */
  readonly icon?: IconNode;
  /** Such as `$mod+Shift+z`, where `$mod` is Ctrl or ⌘. Menus and tooltips name the first. */
  readonly keys?: readonly string[];
  readonly places?: readonly ActionPlace[];
  /** The actions of a group stand together. */
  readonly group?: string;
  /** The tags of the panels where its keys work, by default all. It runs in one of these. */
  readonly within?: readonly string[];
  /** Its keys also work in a text field, and while a game has the keyboard. */
  readonly whileTyping?: boolean;
  /** Menus show it in the colour of danger. */
  readonly danger?: boolean;
  /** While this is false, the action is not shown and its keys are left alone. */
  when?(context: ActionContext): boolean;
  /** Leaves it out of the shortcut sheet while nothing can be edited. By default its group decides. */
  readonly edits?: boolean;
  /** While this is false, it is shown greyed. */
  enabled?(context: ActionContext): boolean;
  /** Makes it a switch, and says whether that is on. */
  checked?(context: ActionContext): boolean;
  /** An error that it throws or rejects with is shown to the user. */
  run(context: ActionContext): unknown;
}

/** A line of the shortcut sheet for input that no action stands for, such as a drag. */
export interface Hint {
  readonly id: string;
  /** Text, or a key of the string table. */
  readonly label: string;
  /** Each is shown as keys are, and may end in `click` or `drag`: `Shift+drag`. */
  readonly keys: readonly string[];
  readonly group?: string;
  when?(editor: Editor): boolean;
}

declare module '../../../core/extensions/extension.js' {
  interface Contributions {
    actions: Action;
    /** By an action's id, the keys that take the place of its own. */
    keys: readonly string[];
    hints: Hint;
  }
}
