import type { Field } from '../../../core/components/field.js';
import type { Editor } from '../../../core/editor/editor.js';
import type { Message } from '../../../core/messages/format.js';
import { jsonEqual } from '../../../core/model/json.js';
import { causeText } from '../../../core/thrown.js';
import {
  widgetReportKey,
  type FieldWidget,
  type FieldWidgetState,
  type FieldWidgetView,
} from '../field-widgets.js';
import type { Edit } from './values.js';

type StoreEdit = (edit: Edit, isPreview: boolean) => void;

/** A host's widget in one slot. Once it throws, it is reported and shows no more. */
export class MountedWidget {
  fault: Message | undefined;
  readonly #editor: Editor;
  readonly #name: string;
  #view: FieldWidgetView | undefined;
  #state: FieldWidgetState | undefined;
  #store: StoreEdit | undefined;

  constructor(
    readonly widget: FieldWidget,
    field: Field,
    editor: Editor,
  ) {
    this.#editor = editor;
    this.#name = field.widget!;
    this.#contain(() => {
      this.#view = widget((value, isPreview = false) => {
        // After a refusal, the widget is told the stored value again.
        if (!isPreview) this.#state = undefined;
        const edit: Edit = (old) =>
          typeof value === 'function' ? value(structuredClone(old)) : value;
        this.#store?.(edit, isPreview);
      }, field);
      if (!this.#view.element?.nodeType) throw new TypeError('It returned no element.');
    });
  }

  /** `store` takes what the widget sets from now on. */
  show(state: FieldWidgetState, store: StoreEdit): Element | undefined {
    this.#store = store;
    if (!jsonEqual(state, this.#state)) {
      this.#state = state;
      this.#contain(() => this.#view?.update(structuredClone(state)));
    }
    return this.#view?.element;
  }

  flush(): void {
    this.#contain(() => this.#view?.flush?.());
  }

  #contain(call: () => void): void {
    try {
      call();
    } catch (error) {
      const params = { name: this.#name, cause: causeText(error) };
      this.#view = undefined;
      this.fault = { key: 'inspector.widgetThrew', params };
      this.#editor.report(widgetReportKey(this.#name), { message: this.fault });
    }
  }
}
