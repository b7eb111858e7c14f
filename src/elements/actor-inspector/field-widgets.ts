import type { AssetField, Field, NumberField, SelectField } from '../../core/components/field.js';
import type { Editor } from '../../core/editor/editor.js';
import type { Registry } from '../../core/extensions/registry.js';
import type { Json } from '../../core/model/json.js';

declare module '../../core/extensions/extension.js' {
  interface Contributions {
    widgets: FieldWidget;
  }
}

/** The field that names a widget. The settings of other kinds of field read as undefined. */
export type WidgetField = Field &
  Pick<NumberField, 'min' | 'max' | 'step' | 'integer'> &
  Pick<AssetField, 'extensions'> &
  Partial<Pick<SelectField, 'options'>>;

/** A new value, or a function that makes one from each selected actor's own. */
export type WidgetValue = Json | undefined | ((old: Json | undefined) => Json | undefined);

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
  set: (value: WidgetValue, preview?: boolean) => void,
  field: WidgetField,
) => FieldWidgetView;

export function widgetReportKey(name: string): string {
  return `widget:${name}`;
}

/** A host's own controls, which fields name in `widget`: `editor.service(FieldWidgets)`. */
export class FieldWidgets {
  static readonly serviceKey = 'scene-elements/FieldWidgets';
  readonly #widgets: Registry<FieldWidget>;

  constructor(editor: Editor) {
    this.#widgets = editor.registry('widgets');
    let before = this.#widgets.items;
    // The fault of a widget goes with it.
    this.subscribe(() => {
      for (const [name, widget] of before) {
        if (widget !== this.get(name)) editor.report(widgetReportKey(name), undefined);
      }
      before = this.#widgets.items;
    });
  }

  /** Replaces any widget of the same name. Returns a function that removes it. */
  register(name: string, widget: FieldWidget): () => void {
    return this.#widgets.add([[name, widget]]);
  }

  get(name: string): FieldWidget | undefined {
    return this.#widgets.get(name);
  }

  /** Called when a widget is added or removed. Returns a function that ends that. */
  subscribe(listener: () => void): () => void {
    return this.#widgets.subscribe(listener);
  }
}
