import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { ArrowDown, ArrowUp, Minus, Plus } from 'lucide';
import { field } from '../../../core/components/field.js';
import { mayEdit } from '../../../core/editor/permissions.js';
import { optionsOf, systemNames } from '../../../core/model/settings.js';
import { pick } from '../../shared/picker.js';
import { announce } from '../../../tools/announce.js';
import { fieldRows } from '../form/field-rows.js';
import type { Form } from '../form/form.js';
import { button, fold } from '../form/row-parts.js';
import { idUnder } from '../form/slot.js';
import { optionsSlot } from './options-slot.js';

async function chooseSystem(form: Form, anchor: Element): Promise<void> {
  const { editor } = form;
  const defined = editor.registry('systems').items;
  const listed = systemNames(editor.project);
  const name = await pick(form.host, anchor, {
    label: form.t('inspector.addSystem'),
    choices: [...defined.values()]
      .filter(({ name }) => !listed.includes(name))
      .map(({ name, label = name, description }) => ({ value: name, label, detail: description }))
      .sort((a, b) => a.label.localeCompare(b.label)),
    typed: (name) =>
      defined.has(name) || listed.includes(name)
        ? undefined
        : { value: name, label: form.t('inspector.newSystem', { name }) },
  });
  if (name === undefined) return;
  editor.addSystem(name);
  announce(editor, 'inspector.added', { label: name });
  form.setOpen('systems', true);
  form.focusIn(`${idUnder('systems', name)}:fold`);
}

function systemTools(form: Form, label: string, names: readonly string[], index: number): unknown {
  const { editor } = form;
  const name = names[index]!;
  const row = `${idUnder('systems', name)}:fold`;
  const moveBy = (step: -1 | 1) => (): void => {
    editor.moveSystem(name, names[step < 0 ? index - 1 : index + 2]);
    const goesOnUp = step < 0 ? index > 1 : index + 2 === names.length;
    form.focusIn(row, `.item-tools > :nth-child(${goesOnUp ? 1 : 2})`);
  };
  const remove = (): void => {
    editor.removeSystem(name);
    announce(editor, 'inspector.removed', { label });
    form.focusIn('systems:fold');
  };
  const what = { form, label };
  return html`<div class="item-tools">
    ${button(what, 'inspector.moveUp', moveBy(-1), ArrowUp, { disabled: !index })}
    ${button(what, 'inspector.moveDown', moveBy(1), ArrowDown, { disabled: index === names.length - 1 })}
    ${button(what, 'inspector.remove', remove, Minus)}
  </div>`;
}

function systemRows(form: Form, names: readonly string[], index: number): unknown {
  const { editor } = form;
  const name = names[index]!;
  const options = optionsSlot(form, 'systems', name);
  const label = editor.registry('systems').get(name)?.label ?? options.label;
  const tools = options.readonly ? '' : systemTools(form, label, names, index);
  const defined = editor.components.scripts.fields('systems', name);
  if (!defined) return fieldRows({ ...options, label }, tools);

  const others = Object.keys(optionsOf(editor.project, 'systems', name))
    .filter((key) => !Object.hasOwn(defined, key))
    .map((key) => [key, field.json()] as const);
  const fields = { ...defined, ...Object.fromEntries(others) };
  if (Object.keys(fields).length) {
    return fieldRows({ ...options, label, field: field.struct(fields) }, tools);
  }
  return html`<div class="group" id="${options.id}:fold" role="group" aria-label=${label}>
    <div class="head row"><span class="plain grow truncate">${label}</span>${tools}</div>
  </div>`;
}

/** The project's systems, in the order in which they run. */
export function systemsSection(form: Form): unknown {
  const names = [...new Set(systemNames(form.editor.project))];
  const add = (anchor: Element): unknown => chooseSystem(form, anchor);
  return fold(
    { form, id: 'systems', label: form.t('inspector.systems') },
    false,
    () =>
      repeat(
        names,
        (name) => name,
        (_, index) => systemRows(form, names, index),
      ),
    mayEdit(form.editor, null) ? button({ form }, 'inspector.addSystem', add, Plus) : '',
  );
}
