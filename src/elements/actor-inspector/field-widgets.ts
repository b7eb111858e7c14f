import type { Field } from '../../core/components/field.js';
import type { Editor } from '../../core/editor/editor.js';
import type { Json } from '../../core/model/json.js';

export interface FieldWidgetState {
  /** A copy of the value. With several actors selected, the first one's. */
  readonly value: Json | undefined;
  /** Whether the selected actors have different values. */
  readonly mixed: boolean;
  readonly readonly: boolean;
  readonly label: string;
}

export interface FieldWidgetView {
  readonly element: Element;
  /** Called once at the start, and again whenever the state changes. */
  update(state: FieldWidgetState): void;
  /** Called before a save and before the selection moves on, to `set` what is being typed. */
  flush?(): void;
}

/**
 * Makes the control of one field, for one selection. `set` stores a value as one undo step, or
 * explains why it cannot. Previews, as of a slider, join the step of the next plain `set`.
 */
export type FieldWidget = (
  set: (value: Json | undefined, preview?: boolean) => void,
  field: Field,
) => FieldWidgetView;

/** A host's own controls, which fields name in `widget`: `editor.service(FieldWidgets)`. */
export class FieldWidgets {
  static readonly serviceKey = 'scene-elements/FieldWidgets';
  readonly #widgets = new Map<string, FieldWidget>();
  readonly #editor: Editor;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  /** Replaces any widget of the same name. */
  register(name: string, widget: FieldWidget): void {
    this.#widgets.set(name, widget);
    this.#editor.report(`widget:${name}`, undefined);
    // Forms follow the definitions, so this has them drawn again.
    this.#editor.components.define();
  }

  get(name: string): FieldWidget | undefined {
    return this.#widgets.get(name);
  }
}
