import type { Editor } from '../../../core/editor/editor.js';
import { Review } from '../../shared/review/review.js';

/** Beside the explorer, beside the inspector, or under the viewport. */
export type Dock = 'start' | 'end' | 'bottom';

/** A panel of the built-in layout. Panels that share a dock become tabs. */
export interface DockedPanel {
  /** Also its CSS part on `<scene-editor>`. The action `panel.<id>` brings it to the front. */
  readonly id: string;
  /** Text, or a key of the string table. */
  readonly label: string;
  readonly dock: Dock;
  /** A tag, or a function that makes the element. It is made once, when it is first shown. */
  readonly element: string | ((editor: Editor) => HTMLElement);
  /** The panel is there only while this is true. It is asked after each event of the editor. */
  when?(editor: Editor): boolean;
}

declare module '../../../core/extensions/extension.js' {
  interface Contributions {
    panels: DockedPanel;
  }
}

export const BUILT_IN_PANELS: readonly DockedPanel[] = [
  { id: 'explorer', label: 'editor.explorer', dock: 'start', element: 'template-explorer' },
  { id: 'inspector', label: 'editor.inspector', dock: 'end', element: 'actor-inspector' },
  {
    id: 'changes',
    label: 'review.title',
    dock: 'bottom',
    element: 'scene-changes',
    when(editor) {
      const { against, conflicts } = editor.service(Review);
      return !!against || (conflicts.length > 0 && !editor.readonly);
    },
  },
];
