import { isObject } from '../../../core/model/json.js';
import { displayName } from '../../../core/model/record.js';
import { collisionLayers } from '../../../core/model/settings.js';
import { Strings } from '../../strings/strings.js';
import type { Form } from './form.js';
import type { Slot } from './slot.js';
import type { Value } from './values.js';

/** `maxSlopeAngle` is "Max slope angle", and `point1X` is "Point 1 X". */
export function spellOut(key: string): string {
  return key
    .replace(/([a-z])(\d+)(?=[A-Z]|$)/g, '$1 $2 ')
    .replace(/([a-z])(?=[A-Z])|_/g, '$1 ')
    .replace(/ [A-Z](?=[a-z])/g, (start) => start.toLowerCase())
    .trim()
    .replace(/^./, (first) => first.toUpperCase());
}

export function componentLabel({ editor }: Form, name: string): string {
  return (
    editor.service(Strings).find(`label.${name}`) ?? editor.components.get(name)?.label ?? name
  );
}

/** `key` is a field's, or `field.value` for one of its options. `given` is the definition's. */
export function fieldLabel(
  { form, component }: Pick<Slot, 'form' | 'component'>,
  key: string,
  given?: string,
  spelled = spellOut(key) || JSON.stringify(key),
): string {
  const strings = form.editor.service(Strings);
  return (
    strings.find(`label.${component}.${key}`) ?? given ?? strings.find(`label.*.${key}`) ?? spelled
  );
}

export function formatNumber(value: number): string {
  return String(Number.isInteger(value) ? value : +value.toPrecision(12));
}

/** A value in a few words. */
export function describeValue(form: Form, value: Value): string {
  if (value === undefined || value === '') return form.t('inspector.none');
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value === 'boolean') return form.t(value ? 'inspector.on' : 'inspector.off');
  if (typeof value === 'string') {
    const { project, scope } = form.editor;
    const record = project.templates.get(value) ?? project.tree(scope ?? null).get(value);
    const layer = collisionLayers(project).find(({ id }) => id === value);
    return record ? displayName(record) : (layer?.name ?? value.slice(0, 200));
  }
  return isObject(value) || !value
    ? JSON.stringify(value).slice(0, 200)
    : form.t('inspector.items', { count: value.length });
}
