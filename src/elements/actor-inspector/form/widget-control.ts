import { FieldWidgets } from '../field-widgets.js';
import { MountedWidget } from './mounted-widget.js';
import type { Slot } from './slot.js';
import { isMixed } from './values.js';

/** The element of the widget that the field names, if the host has one that works. */
export function widgetElement(slot: Slot): Element | undefined {
  const { id, field, form, label, readonly, values } = slot;
  const { editor, widgets } = form;
  const widget = field.widget && editor.service(FieldWidgets).get(field.widget);
  if (!widget) {
    widgets.delete(id);
    return undefined;
  }
  if (widgets.get(id)?.widget !== widget) widgets.set(id, new MountedWidget(widget, field, editor));
  const mounted = widgets.get(id)!;
  const state = { value: values[0], mixed: isMixed(slot), readonly, label };
  return mounted.show(state, (edit, isPreview) => {
    // The selection has moved on, or the widget has been replaced.
    if (widgets.get(id) !== mounted) return;
    if (isPreview) form.preview(slot, edit);
    else form.store(slot, edit);
  });
}
