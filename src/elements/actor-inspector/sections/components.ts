import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { Ellipsis, Plus } from 'lucide';
import { field, type Fields } from '../../../core/components/field.js';
import { modernConfig } from '../../../core/components/spellings.js';
import { allRecords } from '../../../core/components/uses.js';
import { typeProblem } from '../../../core/components/validate.js';
import { configIn } from '../../../core/model/linked-entries.js';
import type { Project } from '../../../core/model/project.js';
import { findEntry, type Config } from '../../../core/model/record.js';
import { scopeOf } from '../../../core/model/target.js';
import { builtComponent } from '../../../core/resolve/build.js';
import { causeText } from '../../../core/thrown.js';
import { Actions } from '../../shared/actions/actions.js';
import { menuGroups } from '../../shared/actions/controls.js';
import { icon } from '../../shared/icon.js';
import { openMenu } from '../../shared/menu.js';
import { jsonToggle, jsonView, showsJson, slotRows } from '../form/field-rows.js';
import { fieldSlots } from '../form/inner-slots.js';
import { componentLabel } from '../form/labels.js';
import { button, fold, note } from '../form/row-parts.js';
import type { Slot } from '../form/slot.js';
import { sharedKeys } from '../form/values.js';
import { mayEditComponent, type Inspection } from '../inspection.js';
import type { SharedComponent } from '../selection-summary.js';
import { componentId, setLinked } from './component-edits.js';
import { keepProportions } from './slicing.js';
import { ownFieldLine } from './overrides.js';

const INHERITED = 'inherited';
/** How many records are read for other uses of a component, so that no project is too large. */
const SAMPLE_SIZE = 2000;

function sampleUses(project: Project, name: string): Config[] {
  const configs: Config[] = [];
  let count = 0;
  for (const [, record] of allRecords(project)) {
    if (++count > SAMPLE_SIZE) break;
    const config = configIn(record.components, name);
    if (config) configs.push(config);
  }
  return configs;
}

/** The definition's fields, and one to be inferred for each other key that all the configs have. */
function fieldsOf({ editor }: Inspection, { name, configs }: SharedComponent): Fields {
  const defined = editor.components.get(name)?.fields ?? {};
  const others = sharedKeys(configs).filter((key) => !Object.hasOwn(defined, key));
  return { ...defined, ...Object.fromEntries(others.map((key) => [key, field.json()])) };
}

/** The slot of a whole config. */
function componentSlot(inspection: Inspection, component: SharedComponent, pins: boolean): Slot {
  const { editor, form, targets } = inspection;
  const { project } = editor;
  const { name, configs } = component;
  const first = targets[0]!;
  return {
    form,
    component: name,
    readonly: !mayEditComponent(editor, name),
    configs,
    targets,
    scope: scopeOf(first),
    holder: project.get(first),
    id: componentId(name),
    key: name,
    label: componentLabel(form, name),
    field: { kind: 'struct', fields: {} },
    values: configs,
    similar: () => sampleUses(project, name),
    patch(makePatch): void {
      if (pins) form.pinned.add(name);
      for (const target of targets) {
        const record = project.get(target);
        const stored = record && builtComponent(project, scopeOf(target), record, name);
        if (!stored) continue;
        const isRecorded = editor.view.state.recorder?.scope === scopeOf(target);
        const shown = (isRecorded && editor.stage?.component(record, name)) || stored;
        const before = modernConfig(name, shown);
        const { path, value } = makePatch(before);
        if (path.length) editor.setField(target, name, path, value);
        else editor.setConfig(target, name, value as Config);
        if (path[0] === 'slice') keepProportions(editor, target, name, before, value as number);
      }
    },
  };
}

/** An action's label may name the component as `{label}`. */
function openComponentMenu({ form: { host }, component, label }: Slot, anchor: Element): void {
  const groups = menuGroups(host, 'component-menu', { anchor, component }).map((items) =>
    items.map((item) => ({ ...item, label: host.format({ key: item.label, params: { label } }) })),
  );
  openMenu(host, anchor, label, groups);
}

function addComponentButton({ editor, form }: Inspection): unknown {
  const offer = editor.service(Actions).offer('add-component', { panel: form.host });
  return (
    offer &&
    html`<button
      part="button"
      aria-haspopup="listbox"
      ?disabled=${!offer.enabled}
      @click=${(event: Event) => offer.run({ anchor: event.currentTarget as Element })}
    >
      ${icon(Plus)}${offer.label}
    </button>`
  );
}

function componentSection(
  inspection: Inspection,
  component: SharedComponent,
  pins: boolean,
): unknown {
  const { editor, form, targets } = inspection;
  const { name, stored, origins } = component;
  const slot = componentSlot(inspection, component, pins);
  const { id, label, holder, readonly } = slot;
  const isSingle = targets.length === 1;

  const rows = (): unknown => {
    if (isSingle && showsJson(slot)) return jsonView({ ...slot, values: [stored] });
    // A host's conditions and options run here.
    try {
      const slots = fieldSlots(slot, fieldsOf(inspection, component)).map((each) => ({
        ...each,
        override: ownFieldLine(inspection, component, each),
      }));
      return slotRows(slot, slots);
    } catch (error) {
      return note(form.t('common.unexpected', { cause: causeText(error) }), 'warning');
    }
  };
  const config: unknown = findEntry(holder?.components ?? [], name)?.config;
  const problem = config !== undefined && typeProblem(config, 'object');
  const link = (): void => setLinked(inspection, name, true);
  const offersLink = form.replaced === name && origins.has('whole') && !readonly;
  // Placing gives every instance a Transform of its own, which is not worth a remark.
  const origin = origins.size > 1 || name === 'Transform' ? undefined : [...origins][0];

  const body = (): unknown => [
    offersLink
      ? note(form.t('inspector.replaced', { label }), 'offer', button(slot, 'inspector.link', link))
      : '',
    problem ? note(form.t('field.invalid', { path: label, problem }), 'warning') : '',
    rows(),
  ];
  const tools = [
    isSingle && (!editor.components.get(name) || showsJson(slot)) ? jsonToggle(slot) : '',
    button(slot, 'inspector.actions', (anchor) => openComponentMenu(slot, anchor), Ellipsis),
  ];
  const detail = origin === 'whole' || origin === 'linked' ? form.t(`inspector.${origin}`) : '';
  return fold({ form, id, label }, true, body, tools, detail);
}

/** The selection's own components and overrides, and apart from them what it inherits. */
export function componentsView(inspection: Inspection): unknown {
  const { form, components, isPartial } = inspection;
  if (!form.isOpen(INHERITED)) form.pinned.clear();
  const inherited = components.filter(({ name, origins }) =>
    [...origins].every(
      (origin) => origin === 'inherited' || (origin === 'linked' && form.pinned.has(name)),
    ),
  );
  const sections = (list: readonly SharedComponent[]): unknown =>
    repeat(
      list,
      ({ name }) => name,
      (component) => componentSection(inspection, component, list === inherited),
    );
  const addButton = addComponentButton(inspection);
  const fromTemplate = (): unknown => {
    const section = { form, id: INHERITED, label: form.t('inspector.fromTemplate') };
    const names = inherited.map(({ name }) => componentLabel(form, name)).join(', ');
    return html`<div class="inherited" part="inherited">
      ${fold(section, false, () => sections(inherited), '', names)}
    </div>`;
  };

  return html`${sections(components.filter((component) => !inherited.includes(component)))}
    <div class="footer" ?hidden=${!addButton && !isPartial}>
      ${isPartial ? note(form.t('inspector.partial')) : ''}${addButton}
    </div>
    ${inherited.length ? fromTemplate() : ''}`;
}
