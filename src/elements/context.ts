import { createContext } from '@lit/context';
import type { Editor } from '../core/editor/editor.js';

/** The `Editor` that a `<scene-editor>` provides. The key is the same in every copy of the package. */
export const editorContext = createContext<Editor>(Symbol.for('scene-elements.editor'));
