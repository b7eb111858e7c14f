import { defaultValue } from '../../../core/components/field-values.js';
import { field, type Field } from '../../../core/components/field.js';
import { inferItemField, inferSharedField, isUuid } from '../../../core/components/infer.js';
import { isList, isObject, type Json } from '../../../core/model/json.js';
import type { Slot } from './slot.js';
import { asList, derive, memberOf, sharedKeys, type Value, type Values } from './values.js';

function isEmpty(value: Value): boolean {
  return value === '' || (isList(value) && !value.length);
}

function isText(value: Value): value is string {
  return typeof value === 'string';
}

/**
 * The field that fits what every selected actor holds. What lies inside a list or a struct is left
 * to its own slot, so that no value is shown with the keys of its neighbour.
 */
function inferredField(slot: Slot, earlier: Values | undefined, isItem: boolean): Field {
  const { form, scope, values } = slot;
  if (values.every(isList)) return field.list(field.json());
  if (values.every(isObject)) {
    const isHidden = (key: string): boolean =>
      isItem && key === 'id' && values.every((value) => isUuid(memberOf(value, key)));
    const keys = sharedKeys(values).filter((key) => !isHidden(key));
    return field.struct(Object.fromEntries(keys.map((key) => [key, field.json()])));
  }
  const clues = earlier ?? (values.every(isEmpty) ? slot.similar() : []);
  const evidence = values.every(isText) ? [...values, ...clues.filter(isText)] : values;
  return inferSharedField(evidence as Json[], form.editor.project, scope);
}

/**
 * Gives a slot with no definition the field that its values suggest. What it held before the user
 * edited it counts too: text stays text whatever is typed, and a cleared reference keeps its picker.
 */
export function withInferredField(slot: Slot, isItem = false): Slot {
  if (slot.field.kind !== 'json' || slot.isInferred) return slot;
  const { form, holder, id, values } = slot;
  const place = `${holder?.id} ${id}`;
  const earlier = form.earlierValues.get(place);
  const inferred = derive(values, 'inferred', () => inferredField(slot, earlier, isItem));
  return {
    ...slot,
    field: inferred,
    isInferred: true,
    similar: () => earlier ?? slot.similar(),
    patch(makePatch): void {
      const tells = inferred.kind !== 'json' && !values.every(isEmpty);
      if (tells && !earlier) form.earlierValues.set(place, values);
      slot.patch(makePatch);
    },
  };
}

/** A new item like those that a list with no definition holds or held. Undefined if none tells. */
export function inferredItem(list: Slot, items: readonly Json[]): Value {
  const examples = items.length ? items : list.similar().flatMap(asList);
  const item = inferItemField(examples, list.form.editor.project, list.scope);
  return item.kind === 'json' ? undefined : defaultValue(item);
}
