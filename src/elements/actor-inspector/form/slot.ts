import type { Field } from '../../../core/components/field.js';
import { withValueAt } from '../../../core/components/value-path.js';
import type { Config, NodeRecord } from '../../../core/model/record.js';
import type { Scope, Target } from '../../../core/model/target.js';
import type { Editable, Form } from './form.js';
import type { Edit, Values } from './values.js';

/** One value of a component or of a group of settings, in all that is selected. */
export interface Slot extends Editable {
  readonly form: Form;
  /** The component's name, under which its labels are translated. */
  readonly component: string;
  /** The whole component in all that is selected, which is what computed options get. */
  readonly configs: readonly Config[];
  /** What is selected. Settings have none. */
  readonly targets?: readonly Target[];
  /** Where actor references are looked up, and from which record. */
  readonly scope?: Scope;
  readonly holder?: NodeRecord;
  readonly key: string;
  readonly field: Field;
  /** The distinct values. */
  readonly values: Values;
  /** Set on a field that no longer follows the template: what to show under it. */
  readonly override?: unknown;
  /** What the same place holds elsewhere, which tells what an empty value with no definition is. */
  similar(): Values;
}

/** An id with no spaces, as `aria-describedby` needs. */
export function idUnder(parentId: string, key: string | number): string {
  return `${parentId}.${String(key).replace(/\W/g, (sign) => `-${sign.charCodeAt(0)}-`)}`;
}

/** The `patch` of a slot whose value can only be stored whole. */
export function storedWhole(update: (edit: Edit) => void): Slot['patch'] {
  return (makePatch) =>
    update((old) => {
      const { path, value } = makePatch(old);
      return withValueAt(old, path, value);
    });
}
