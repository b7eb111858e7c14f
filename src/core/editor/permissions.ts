import type { Scope } from '../model/target.js';
import type { Editor } from './editor.js';

export function allows(editor: Editor, kind: 'tabs' | 'tools', name: string): boolean {
  return editor.view.state.allowed[kind]?.includes(name) ?? true;
}

/**
 * Whether the panels may add, remove and rearrange a scene's actors, or the templates for null.
 * Where the host hides the templates or limits the components, the templates stay as designed.
 */
export function mayEdit(editor: Editor, scope: Scope): boolean {
  const isDesigner = allows(editor, 'tabs', 'templates') && !editor.view.state.allowed.components;
  return editor.editable && (scope !== null || isDesigner);
}

export function mayEditSelection(editor: Editor): boolean {
  const { selection } = editor;
  return selection.size > 0 && mayEdit(editor, selection.idsIn(null).size ? null : '');
}
