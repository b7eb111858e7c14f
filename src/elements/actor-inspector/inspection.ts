import type { Editor } from '../../core/editor/editor.js';
import { mayEditSelection } from '../../core/editor/permissions.js';
import type { Target } from '../../core/model/target.js';
import type { ComponentState } from '../../core/resolve/overrides.js';
import type { Form } from './form/form.js';
import type { SelectionSummary } from './selection-summary.js';

/** The selection, as the sections show it. */
export interface Inspection extends SelectionSummary {
  readonly form: Form;
  readonly editor: Editor;
}

/** Whether the user may edit a component of the selection or, with no name, all of them. */
export function mayEditComponent(editor: Editor, name?: string): boolean {
  return (
    mayEditSelection(editor) && (editor.view.state.allowed.components?.includes(name!) ?? true)
  );
}

/** Whether there is a component that the user may add and the selection lacks. */
export function mayAddComponent({ editor, components }: Inspection): boolean {
  const isLacking = (name: string): boolean =>
    !components.some((it) => it.name === name && !it.origins.has('inherited'));
  return (
    mayEditSelection(editor) && (editor.view.state.allowed.components?.some(isLacking) ?? true)
  );
}

export function stateOf(editor: Editor, target: Target, name: string): ComponentState | undefined {
  return editor.componentStates(target).find((state) => state.name === name);
}
