import { field } from '../../../core/components/field.js';
import { typeProblem } from '../../../core/components/validate.js';
import { mayEdit } from '../../../core/editor/permissions.js';
import { ownValue, type JsonObject } from '../../../core/model/json.js';
import { differingKeys } from '../../../core/model/linked-entries.js';
import { optionsOf, type Layer, type OptionList } from '../../../core/model/settings.js';
import type { StringKey } from '../../strings/strings.js';
import { refuse, type Form } from '../form/form.js';
import { componentLabel } from '../form/labels.js';
import { idUnder, storedWhole, type Slot } from '../form/slot.js';

/** The options of one system or global group, written back key by key. */
export function optionsSlot(form: Form, list: OptionList, name: string, id: string = list): Slot {
  const { editor } = form;
  const { project, view } = editor;
  const config = optionsOf(project, list, name);
  return {
    form,
    component: name,
    configs: [config],
    readonly: !mayEdit(editor, null),
    scope: view.state.sceneId,
    id: idUnder(id, name),
    key: name,
    label: componentLabel(form, name),
    field: field.json(),
    values: [config],
    similar: () => [],
    patch: storedWhole((edit) => {
      const before = optionsOf(project, list, name);
      const after = edit(before) as JsonObject;
      const problem = typeProblem(after, 'object');
      if (problem) refuse(problem);
      for (const key of differingKeys(before, after)) {
        editor.setOption(list, name, key, ownValue(after, key));
      }
    }),
  };
}

/** The wording of `key` with the first count that no item has as its name. */
export function freeName(form: Form, key: StringKey, items: readonly Layer[]): string {
  for (let count = items.length + 1; ; count++) {
    const name = form.t(key, { count });
    if (!items.some((item) => item.name === name)) return name;
  }
}
