import { html } from 'lit';
import { ArrowUpToLine, Undo2 } from 'lucide';
import { ownField } from '../../../core/components/field-values.js';
import { modernConfig, storedKey } from '../../../core/components/spellings.js';
import { ownValue } from '../../../core/model/json.js';
import { sourceConfig } from '../../../core/model/linked-entries.js';
import { displayName, type NodeRecord } from '../../../core/model/record.js';
import { idOf, scopeOf, type Target } from '../../../core/model/target.js';
import { builtComponent } from '../../../core/resolve/build.js';
import { templateChain } from '../../../core/resolve/lineage.js';
import type { Override } from '../../../core/resolve/overrides.js';
import type { ActionContext } from '../../shared/actions/action.js';
import { actionButtons } from '../../shared/actions/controls.js';
import { openMenu } from '../../shared/menu.js';
import { templatePath } from '../../shared/template-picker.js';
import { mayEdit } from '../../../core/editor/permissions.js';
import { componentLabel, describeValue, fieldLabel } from '../form/labels.js';
import { button, note } from '../form/row-parts.js';
import type { Slot } from '../form/slot.js';
import { mayEditComponent, stateOf, type Inspection } from '../inspection.js';
import type { SharedComponent } from '../selection-summary.js';

const SHOWN = 200;

/** Offers each template that can take an override, or all of a target's, with what it would change. */
export function chooseLevel(
  { form, editor }: Inspection,
  anchor: ActionContext['anchor'],
  what: Override | Target,
): void {
  const levels =
    'kind' in what
      ? editor.applyLevels(what)
      : templateChain(editor.project, editor.project.get(what)!.templateId);
  const items = levels.map((template) => {
    const name = templatePath(editor.project, template);
    let label = form.t('inspector.applyTo', { name });
    try {
      label = form.t('inspector.applyCount', {
        name,
        count: editor.countApplied(what, template.id),
      });
    } catch {
      // Choosing this level is refused in the same way, and then the user is told why.
    }
    const apply = (): void =>
      'kind' in what ? editor.apply(what, template.id) : editor.applyAll(what, template.id);
    const run = (): void => form.act('apply', apply, 'inspector.applied', { name });
    return { label, run };
  });
  openMenu(form.host, anchor, form.t('inspector.overrides'), [items]);
}

export function revertAll({ form, editor, targets }: Inspection): void {
  form.act('revert', () => editor.revertAll(targets[0]!), 'inspector.reverted');
}

/** The Revert and Apply buttons for what `label` names. */
function overrideTools(
  inspection: Inspection,
  revert: () => void,
  applied: Override | undefined,
  label: string,
): unknown {
  const { form, editor } = inspection;
  const onRevert = (): void => form.act('revert', revert, 'inspector.reverted');
  const onApply = (anchor: Element): void => chooseLevel(inspection, anchor, applied!);
  return [
    button({ form, label }, 'inspector.revert', onRevert, Undo2),
    applied && mayEdit(editor, null)
      ? button({ form, label }, 'inspector.apply', onApply, ArrowUpToLine)
      : '',
  ];
}

/** The line under an own field: the template's value, Revert and Apply. Undefined for other fields. */
export function ownFieldLine(
  inspection: Inspection,
  { name: component, stored, own }: SharedComponent,
  { key, label, holder, readonly }: Slot,
): unknown {
  const field = storedKey(component, stored, key);
  if (!own.has(field)) return undefined;
  const { editor, targets, form } = inspection;
  const { project } = editor;
  const overrideOf = (target: Target): Override => ({ kind: 'field', target, component, field });
  const revert = (): void => {
    for (const target of targets) {
      const state = stateOf(editor, target, component);
      if (state?.origin === 'linked' && state.own.includes(field))
        editor.revert(overrideOf(target));
    }
  };
  const source = inspection.templateIds.size === 1 && sourceConfig(project, holder!, component);
  const value = source
    ? describeValue(form, ownValue(modernConfig(component, source), key))
    : form.t('inspector.mixed');
  const text = form.t('inspector.templateValue', { label, value });
  const single = targets.length === 1 ? overrideOf(targets[0]!) : undefined;
  return html`<div class="override row" part="override">
    <span class="grow truncate" title=${text}>${text}</span>
    ${readonly ? '' : overrideTools(inspection, revert, single, label)}
  </div>`;
}

/** What an override concerns, and how it differs. */
function describe({ form, editor }: Inspection, override: Override, record: NodeRecord): string[] {
  const { project } = editor;
  if (override.kind === 'field') {
    const { component: name, field } = override;
    const [before, after] = [
      sourceConfig(project, record, name),
      builtComponent(project, scopeOf(override.target), record, name),
    ].map((config = {}) => describeValue(form, ownValue(config, field)));
    const fields = editor.components.get(name)?.fields;
    const label = fieldLabel(
      { form, component: name },
      field,
      fields && ownField(fields, field)?.label,
    );
    return [`${componentLabel(form, name)} › ${label}`, `${before} → ${after}`];
  }
  const child = 'templateId' in override ? project.templates.get(override.templateId) : record;
  return [
    'component' in override
      ? componentLabel(form, override.component)
      : displayName(child ?? record),
    form.t(`inspector.${override.kind}`),
  ];
}

/** Every way in which one instance or variant differs from its template. */
export function overridesView(inspection: Inspection, overrides: readonly Override[]): unknown {
  const { form, editor } = inspection;
  const root = inspection.targets[0]!;
  if (!overrides.length) return html`<p class="empty">${form.t('inspector.noOverrides')}</p>`;

  const rowOf = (override: Override): unknown => {
    const record = editor.project.get(override.target);
    if (!record) return '';
    const [what, how] = describe(inspection, override, record);
    const isOfChild = override.kind !== 'addedChild' && record.id !== idOf(root);
    const label = isOfChild ? `${displayName(record)} › ${what}` : what!;
    const canAct = mayEditComponent(
      editor,
      'component' in override ? override.component : undefined,
    );
    return html`<li class="row" part="override">
      <div class="grow">
        <div class="truncate" title=${label}>${label}</div>
        <div class="truncate muted" title=${how}>${how}</div>
      </div>
      ${canAct ? overrideTools(inspection, () => editor.revert(override), override, label) : ''}
    </li>`;
  };
  const hidden = overrides.length - SHOWN;
  return html`<div class="overrides">
    <ul>
      ${overrides.slice(0, SHOWN).map(rowOf)}
    </ul>
    ${hidden > 0 ? note(form.t('inspector.more', { count: hidden })) : ''}
    <div class="row buttons">${actionButtons(form.host, 'overrides-bar')}</div>
  </div>`;
}
