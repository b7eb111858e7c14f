import type { Scope } from '../model/target.js';
import type { Editor } from './editor.js';

export function allows(editor: Editor, kind: 'tabs' | 'tools', name: string): boolean {
  return editor.view.state.allowed[kind]?.includes(name) ?? true;
}

/** Where the host hides the templates or limits the components, the templates stay as designed. */
function mayDesign(editor: Editor): boolean {
  return allows(editor, 'tabs', 'templates') && !editor.view.state.allowed.components;
}

/** Whether the panels may add, remove and rearrange a scene's actors, or the templates for null. */
export function mayEdit(editor: Editor, scope: Scope): boolean {
  return editor.editable && (scope !== null || mayDesign(editor));
}

/** `mayEdit` for what the viewport shows. A project with no scene shows nothing to edit. */
export function mayEditStage(editor: Editor): boolean {
  return editor.scope !== undefined && mayEdit(editor, editor.scope);
}

export function mayEditSelection(editor: Editor): boolean {
  const { selection } = editor;
  return (
    selection.size > 0 && editor.editable && (!selection.idsIn(null).size || mayDesign(editor))
  );
}
