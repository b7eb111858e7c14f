import type { ListedAsset } from '../../../core/commands/settings.js';
import { checkName } from '../../../core/commands/lookup.js';
import { acceptEdit } from '../../../core/components/edit.js';
import { field } from '../../../core/components/field.js';
import { audioGroups } from '../../../core/model/settings.js';
import { ProjectError } from '../../../core/project-error.js';
import { fieldRows } from '../form/field-rows.js';
import type { Form } from '../form/form.js';
import { fieldSlot } from '../form/inner-slots.js';
import { note } from '../form/row-parts.js';
import { storedWhole } from '../form/slot.js';
import type { MakePatch } from '../form/values.js';
import { freeName, optionsSlot } from './options-slot.js';

export function audioGroupRows(form: Form): unknown {
  const { project } = form.editor;
  const group = field.struct(
    {
      id: field.id(),
      name: field.string({ default: freeName(form, 'inspector.newGroup', audioGroups(project)) }),
      volume: field.number({ default: 1, min: 0, max: 1, step: 0.01 }),
    },
    { label: form.t('inspector.group') },
  );
  const slot = fieldSlot(
    optionsSlot(form, 'globalOptions', 'audioGroups'),
    'groups',
    field.list(group, { label: form.t('inspector.audioGroups') }),
  );
  const patch = (makePatch: MakePatch): void => {
    const before = audioGroups(project);
    slot.patch(makePatch);
    const after = audioGroups(project);
    for (const { id, name } of after) {
      if (before.some((old) => old.id === id && old.name === name)) continue;
      checkName(name);
      if (name === 'master' || after.some((other) => other.name === name && other.id !== id)) {
        throw new ProjectError('refused.groupName', { name });
      }
    }
  };
  return fieldRows({ ...slot, patch });
}

/** The `assets` list of dacha 0.19. An item's kind says what its data holds. */
export function assetListRows(form: Form): unknown {
  const { editor } = form;
  const kinds = [...editor.registry('assetKinds').items.values()];
  const cases = kinds.map(({ name }) => {
    const fields = editor.components.scripts.fields('assetKinds', name)!;
    return [name, field.struct(fields)] as const;
  });
  const asset = field.struct(
    {
      id: field.id(),
      name: field.string(),
      kind: field.select(() => kinds.map(({ name, label = name }) => ({ value: name, label })), {
        default: kinds[0]?.name,
      }),
      data: field.switch('kind', Object.fromEntries(cases), { otherwise: field.json() }),
    },
    { label: form.t('inspector.asset') },
  );
  const list = field.list(asset, { label: form.t('inspector.assetList') });
  return [
    note(form.t('inspector.aboutAssets')),
    fieldRows({
      ...fieldSlot(optionsSlot(form, 'globalOptions', 'assets'), 'assets', list),
      values: [editor.project.settings.assets],
      patch: storedWhole((edit) => {
        const before = editor.project.settings.assets;
        const after = acceptEdit(list, before, edit(before), ['assets']);
        editor.setAssetList(after as unknown as ListedAsset[]);
      }),
    }),
  ];
}
