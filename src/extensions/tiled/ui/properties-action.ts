import { html } from 'lit';
import { TableProperties } from 'lucide';
import {
  askUser,
  dataOf,
  type Action,
  type ActionContext,
  type Editor,
  type Json,
  type JsonObject,
  type NodeRecord,
  type Target,
} from '../../../classes.js';
import { objectOf } from '../import/stored.js';

/** A record's own properties, over those of its template and that one's bases. */
function propertiesOf({ project }: Editor, target: Target): Map<string, JsonObject> {
  const chain = new Set<NodeRecord>();
  let at = project.get(target);
  for (; at && !chain.has(at); at = project.templates.get(at.templateId)) chain.add(at);
  const entries = [...chain]
    .reverse()
    .flatMap((it) => Object.entries(objectOf(dataOf(it, 'properties')) ?? {}));
  return new Map(entries.map(([name, property]) => [name, objectOf(property) ?? {}]));
}

function control(editor: Editor, { type, value }: JsonObject, set: (value: Json) => void): unknown {
  type Changed = { target: HTMLInputElement };
  const disabled = !editor.editable;
  if (type === 'bool') {
    const change = ({ target }: Changed): void => set(target.checked);
    return html`<input
      type="checkbox"
      .checked=${value === true}
      ?disabled=${disabled}
      @change=${change}
    />`;
  }
  if (type === 'int' || type === 'float') {
    const change = ({ target }: Changed): unknown =>
      target.reportValidity() && set(target.valueAsNumber);
    const step = type === 'int' ? 1 : 'any';
    return html`<input
      type="number"
      required
      step=${step}
      .value=${value}
      ?disabled=${disabled}
      @change=${change}
    />`;
  }
  if (type === 'object') {
    const actor =
      editor.scope === undefined ? undefined : editor.project.tree(editor.scope).get(String(value));
    return html`<span>${actor?.name ?? value}</span>`;
  }
  if (typeof value !== 'string') return html`<span class="muted">${JSON.stringify(value)}</span>`;
  const change = ({ target }: Changed): void => set(target.value);
  // An input would drop the ends of lines.
  return value.includes('\n')
    ? html`<textarea .value=${value} ?disabled=${disabled} @change=${change}></textarea>`
    : html`<input .value=${value} ?disabled=${disabled} @change=${change} />`;
}

async function editProperties({ editor, selection, panel }: ActionContext): Promise<void> {
  const target = selection.targets[0]!;
  const rows = Array.from(propertiesOf(editor, target), ([name, property]) => {
    const set = (value: Json): void =>
      panel.attempt(() => editor.setData(target, ['properties', name], { ...property, value }));
    return html`<label
      .style=${'display: grid; grid-template-columns: 2fr 3fr; gap: 8px; align-items: center'}
    >
      <span>${name} <span class="muted">${property.typeName ?? property.type}</span></span>
      ${control(editor, property, set)}
    </label>`;
  });
  await askUser(editor, {
    title: panel.t('tiled.properties'),
    body: [rows, html`<p class="muted">${panel.t('tiled.propertiesBody')}</p>`],
  });
}

/** Shows the properties that no component took, which the inspector's forms do not. */
export const propertiesAction: Action = {
  id: 'tiled.properties',
  label: 'tiled.properties',
  icon: TableProperties,
  places: ['inspector-bar'],
  when: ({ editor, selection }) =>
    selection.size === 1 && propertiesOf(editor, selection.targets[0]!).size > 0,
  run: editProperties,
};
