import { html } from 'lit';
import { ArrowRight } from 'lucide';
import { displayName } from '../../../core/model/record.js';
import { scopeOf } from '../../../core/model/target.js';
import { isInheritedChild } from '../../../core/resolve/stand-ins.js';
import { actionButtons } from '../../shared/actions/controls.js';
import { mayEditSelection } from '../../../core/editor/permissions.js';
import { replaceWith } from '../../shared/selection-actions.js';
import type { Form } from '../form/form.js';
import { button, labelFor, note, notesFor, row } from '../form/row-parts.js';
import { jumpTo } from '../form/reference-control.js';
import { storedWhole, type Slot } from '../form/slot.js';
import { textControl } from '../form/text-control.js';
import { valueRow } from '../form/value-row.js';
import type { Values } from '../form/values.js';
import type { Inspection } from '../inspection.js';

function textSlot(
  form: Form,
  id: string,
  label: string,
  values: Values,
  set?: (text: string) => void,
): Slot {
  return {
    form,
    component: '',
    readonly: !set,
    configs: [],
    id,
    key: id,
    label,
    field: { kind: 'string' },
    values,
    similar: () => [],
    patch: storedWhole((edit) => set!(edit('') as string)),
  };
}

export function titleBar(title: string, tools?: unknown): unknown {
  return html`<div class="title-bar row">
    <h2 class="grow truncate">${title}</h2>
    ${tools}
  </div>`;
}

function templateRow(inspection: Inspection): unknown {
  const { form, editor, targets, templateIds } = inspection;
  const templates = Array.from(templateIds, (id) => editor.project.templates.get(id));
  const template = templates.length === 1 ? templates[0] : undefined;
  const label = form.t('template' in targets[0]! ? 'inspector.base' : 'inspector.template');
  const names = templates.map((each) => (each ? displayName(each) : form.t('inspector.missing')));
  const slot = textSlot(form, 'template', label, names);

  const relink = (anchor: Element): unknown => replaceWith(form.host, anchor, targets);
  const missing =
    templates.length === 1 && !template
      ? note(
          form.t('refused.noTemplate', { id: [...templateIds][0]! }),
          'warning',
          mayEditSelection(editor) ? button(inspection, 'inspector.relink', relink) : '',
        )
      : '';
  const open =
    template &&
    button(
      inspection,
      'inspector.openTemplate',
      () => jumpTo(editor, { template: template.id }),
      ArrowRight,
    );
  const control = html`<div class="box template">${textControl(slot)}${open}</div>`;
  return row(labelFor(slot), control, notesFor(slot, missing));
}

export function header(inspection: Inspection): unknown {
  const { form, editor, targets, node, templateIds } = inspection;
  const { project } = editor;
  const target = targets[0]!;
  const record = project.get(target);
  const follows = !templateIds.has(undefined);
  const isBrought = !!record && isInheritedChild(project, project.tree(scopeOf(target)), record);

  let kind: 'actor' | 'instance' | 'live' | 'template' | 'variant' | 'nested' | 'child';
  if ('actor' in target) kind = editor.view.state.live ? 'live' : follows ? 'instance' : 'actor';
  else if (record!.parentId === null) kind = follows ? 'variant' : 'template';
  else kind = follows && !isBrought ? 'nested' : 'child';

  const tools = actionButtons(form.host, 'inspector-bar');
  const rename = mayEditSelection(editor)
    ? (name: string): void => editor.rename(target, name)
    : undefined;
  return [
    titleBar(form.t(`inspector.${node ? kind : 'selected'}`, { count: targets.length }), tools),
    node && valueRow(textSlot(form, 'name', form.t('inspector.name'), [node.name], rename)),
    follows ? templateRow(inspection) : '',
  ];
}
