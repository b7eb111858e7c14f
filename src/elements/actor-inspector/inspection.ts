import type { Editor } from '../../core/editor/editor.js';
import { mayEditSelection } from '../../core/editor/permissions.js';
import type { Form } from './form/form.js';
import type { SelectionSummary } from './selection-summary.js';

/** What the inspector remembers for as long as the selection stays. */
export interface Visit {
  /** Components that were edited under "From template", and stay there so as not to jump away. */
  readonly pinned: Set<string>;
  /** The component that Add Component has just made a whole override of. */
  replaced?: string;
}

/** The selection, as the sections show it. */
export interface Inspection extends SelectionSummary {
  readonly form: Form;
  readonly editor: Editor;
  readonly visit: Visit;
}

/** Whether the user may edit a component of the selection or, with no name, all of them. */
export function mayEditComponent(editor: Editor, name?: string): boolean {
  const { components } = editor.view.state.allowed;
  return mayEditSelection(editor) && (!components || components.includes(name!));
}
