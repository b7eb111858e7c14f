import { html } from 'lit';
import { checkName } from '../../../core/commands/lookup.js';
import { field, type Field } from '../../../core/components/field.js';
import { objectsIn, withKey, type JsonObject } from '../../../core/model/json.js';
import { displayName } from '../../../core/model/record.js';
import {
  collisionLayers,
  optionsOf,
  rendererName,
  sortingGroup,
  sortingLayers,
  type Layer,
} from '../../../core/model/settings.js';
import { ProjectError } from '../../../core/project-error.js';
import type { StringKey } from '../../strings/strings.js';
import { checkbox } from '../form/choice-controls.js';
import { fieldRows } from '../form/field-rows.js';
import type { Form } from '../form/form.js';
import { fieldSlot } from '../form/inner-slots.js';
import { fold, note } from '../form/row-parts.js';
import { idUnder, storedWhole, type Slot } from '../form/slot.js';
import { asConfig, memberOf, type Edit, type MakePatch, type Value } from '../form/values.js';
import { assetListRows, audioGroupRows } from './media-settings.js';
import { freeName, optionsSlot } from './options-slot.js';
import { systemsSection } from './systems.js';

const DEFAULT_LAYER = { id: 'default', name: 'default' };

/** A list of layers, whose new item has a name that is free. */
function layersField(form: Form, label: StringKey, layers: readonly Layer[]): Field {
  const name = freeName(form, 'inspector.newLayer', layers);
  const item = field.struct(
    { id: field.id(), name: field.string({ default: name }) },
    { label: form.t('inspector.layer') },
  );
  return field.list(item, { label: form.t(label) });
}

function sortingRows(form: Form): unknown {
  const { editor } = form;
  const group = sortingGroup(editor.project);
  const options = optionsSlot(form, 'globalOptions', group);
  const order = field.select(['bottomRight', 'bottomLeft', 'topLeft', 'topRight'], {
    label: form.t('inspector.order'),
  });
  const layers = layersField(form, 'inspector.sortingLayers', sortingLayers(editor.project));
  const update = (edit: Edit): void => {
    const old = optionsOf(editor.project, 'globalOptions', group).layers;
    editor.setSortingLayers(edit(old) as unknown as Layer[]);
  };
  return [
    // dacha 0.15 has no order.
    group === 'sorting' ? fieldRows(fieldSlot(options, 'order', order)) : '',
    fieldRows({ ...fieldSlot(options, 'layers', layers), patch: storedWhole(update) }),
  ];
}

/** The engine lets a pair of layers collide unless the matrix says false. */
function collides(matrix: Value, a: string, b: string): boolean {
  return !!(memberOf(memberOf(matrix, a), b) ?? true);
}

function withCell(matrix: Value, a: string, b: string, value: boolean): Value {
  return withKey(asConfig(matrix), a, withKey(asConfig(memberOf(matrix, a)), b, value));
}

/** Each pair of layers once. */
function collisionMatrix(slot: Slot, layers: readonly Layer[]): unknown {
  const cell = (a: Layer, b: Layer): unknown => {
    const label = slot.form.t('inspector.collides', { a: a.name, b: b.name });
    const set = (old: Value, checked: boolean): Value =>
      withCell(withCell(old, a.id, b.id, checked), b.id, a.id, checked);
    const id = idUnder(idUnder(slot.id, a.id), b.id);
    const checked = collides(slot.values[0], a.id, b.id);
    return html`<td title=${label}>${checkbox(slot, checked, set, id, label)}</td>`;
  };
  const columns = layers.toReversed();
  const body = (): unknown =>
    html`<div class="matrix">
      <table>
        <tr>
          <td></td>
          ${columns.map(({ name }) => html`<th scope="col"><div class="truncate">${name}</div></th>`)}
        </tr>
        ${layers.map(
          (a, index) =>
            html`<tr>
              <th scope="row"><div class="truncate">${a.name}</div></th>
              ${columns.slice(0, layers.length - index).map((b) => cell(a, b))}
            </tr>`,
        )}
      </table>
    </div>`;
  return fold(slot, layers.length < 12, body);
}

function collisionRows(form: Form): unknown {
  const { project } = form.editor;
  const physics = optionsSlot(form, 'globalOptions', 'physics');
  const layers = collisionLayers(project);
  const slot = fieldSlot(
    physics,
    'collisionLayers',
    layersField(form, 'inspector.collisionLayers', layers),
  );
  const matrix = fieldSlot(
    physics,
    'collisionMatrix',
    field.json({ label: form.t('inspector.matrix') }),
  );
  const patch = (makePatch: MakePatch): void => {
    const before = collisionLayers(project);
    slot.patch(makePatch);
    const after = [DEFAULT_LAYER, ...collisionLayers(project)];
    for (const { id, name } of after.slice(1)) {
      if (before.some((old) => old.id === id && old.name === name)) continue;
      checkName(name);
      if (after.some((other) => other.name === name && other.id !== id)) {
        throw new ProjectError('refused.layerName', { name });
      }
    }
    if (after.length - 1 === before.length) return;
    // As dacha's editor writes it: a full row for each layer that there is.
    const perLayer = (value: (id: string) => JsonObject | boolean): JsonObject =>
      Object.fromEntries(after.map(({ id }) => [id, value(id)]));
    matrix.patch((old) => ({
      path: [],
      value: perLayer((a) => perLayer((b) => collides(old, a, b))),
    }));
  };
  return [fieldRows({ ...slot, patch }), collisionMatrix(matrix, [DEFAULT_LAYER, ...layers])];
}

function generalRows(form: Form): unknown {
  const { editor } = form;
  const { project } = editor;
  const renderer = optionsSlot(form, 'systems', rendererName(project), 'general');
  const scenes = field.select(
    () =>
      project.scenes
        .children(null)
        .map((scene) => ({ value: scene.id, label: displayName(scene) })),
    { label: form.t('inspector.startScene') },
  );
  const background = field.color({ label: form.t('inspector.background'), default: '' });
  return [
    fieldRows({
      ...fieldSlot(renderer, 'startScene', scenes),
      values: [project.settings.startSceneId ?? ''],
      patch: storedWhole((edit) => editor.setStartScene(edit('') as string)),
    }),
    fieldRows(fieldSlot(renderer, 'backgroundColor', background)),
  ];
}

/** What the inspector shows when nothing is selected. */
export function projectSettings(form: Form): unknown {
  const { project } = form.editor;
  const section = (
    id: 'sorting' | 'collisions' | 'audio' | 'assets' | 'globalOptions',
    open: boolean,
    body: (form: Form) => unknown,
  ): unknown => fold({ form, id, label: form.t(`inspector.${id}`) }, open, () => body(form));
  const shownAbove = [sortingGroup(project), 'physics', 'audioGroups'];
  const groups = new Set(objectsIn(project.settings.globalOptions).map(({ name }) => name));
  const others = [...groups].filter(
    (name): name is string => typeof name === 'string' && !shownAbove.includes(name),
  );
  const otherRows = (): unknown =>
    others.map((name) => fieldRows(optionsSlot(form, 'globalOptions', name)));
  return [
    html`<div class="general">
      ${note(form.t('inspector.nothingSelected'))}${generalRows(form)}
    </div>`,
    section('sorting', true, sortingRows),
    section('collisions', true, collisionRows),
    systemsSection(form),
    section('audio', false, audioGroupRows),
    'assets' in project.settings ? section('assets', false, assetListRows) : '',
    others.length ? section('globalOptions', false, otherRows) : '',
  ];
}
