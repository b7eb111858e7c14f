import type { Editor } from '../../core/editor/editor.js';
import type { Panel } from '../shared/panel.js';

/** Something in the toolbar that is more than an action's button. */
export interface ToolbarItem {
  readonly id: string;
  /** A Lit template, an element or text. It is asked for each time that the toolbar renders. */
  render(toolbar: Panel): unknown;
}

declare module '../../core/extensions/extension.js' {
  interface Contributions {
    toolbarItems: ToolbarItem;
  }
}

/** The registry as a service, so that a toolbar can render again when it changes. */
export class ToolbarItems {
  constructor(readonly editor: Editor) {}

  subscribe(listener: () => void): () => void {
    return this.editor.registry('toolbarItems').subscribe(listener);
  }
}
