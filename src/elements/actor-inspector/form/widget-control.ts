import type { Message } from '../../../core/messages/format.js';
import { jsonEqual } from '../../../core/model/json.js';
import {
  FieldWidgets,
  type FieldWidget,
  type FieldWidgetState,
  type FieldWidgetView,
} from '../field-widgets.js';
import { isMixed, type Slot } from './slot.js';

/** A host's widget in one slot. Once it throws, it is reported and shows no more. */
export class MountedWidget {
  fault: Message | undefined;
  #slot: Slot;
  #view: FieldWidgetView | undefined;
  #state: FieldWidgetState | undefined;

  constructor(
    readonly widget: FieldWidget,
    slot: Slot,
  ) {
    this.#slot = slot;
    const { form } = slot;
    this.#contain(() => {
      this.#view = widget((value, isPreview) => {
        if (form.widgets.get(slot.id) !== this) return;
        // After a refusal, the widget is told the stored value again.
        if (!isPreview) this.#state = undefined;
        form[isPreview ? 'preview' : 'store'](this.#slot, () => value);
      }, slot.field);
      if (!this.#view.element.nodeType) throw new TypeError('element');
    });
  }

  show(slot: Slot): Element | undefined {
    this.#slot = slot;
    const { label, readonly, values } = slot;
    const state = { value: values[0], mixed: isMixed(slot), readonly, label };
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
      const { field, form } = this.#slot;
      const name = field.widget!;
      const message = { key: 'inspector.widgetThrew', params: { name, cause: String(error) } };
      this.#view = undefined;
      this.fault = message;
      form.editor.report(`widget:${name}`, { message });
    }
  }
}

/** The element of the widget that the field names, if the host has one that works. */
export function widgetElement(slot: Slot): Element | undefined {
  const { id, field, form } = slot;
  const { editor, widgets } = form;
  const widget = field.widget && editor.service(FieldWidgets).get(field.widget);
  if (!widget) return undefined;
  if (widgets.get(id)?.widget !== widget) widgets.set(id, new MountedWidget(widget, slot));
  return widgets.get(id)!.show(slot);
}
