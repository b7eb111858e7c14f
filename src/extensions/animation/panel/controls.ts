import { colord } from 'colord';
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { X, type IconNode } from 'lucide';
import {
  field as make,
  icon,
  spellOut,
  Strings,
  type Config,
  type Field,
  type Json,
} from '../../../classes.js';
import { propertiesOf, propertyAt, type Property } from '../model/properties.js';
import type { View } from './view.js';

/** A button that edits. */
export function iconButton(
  { panel, isEditable }: View,
  node: IconNode,
  label: string,
  run: (button: HTMLElement) => unknown,
  isEnabled = isEditable,
): unknown {
  return html`<button
    type="button"
    class="icon-button"
    part="button"
    title=${label}
    aria-label=${label}
    ?disabled=${!isEnabled}
    @click=${(event: Event) => panel.attempt(() => run(event.currentTarget as HTMLElement))}
  >
    ${icon(node)}
  </button>`;
}

export function textButton(
  { panel, isEditable }: View,
  text: string,
  run: (button: HTMLElement) => unknown,
  isEnabled = isEditable,
): unknown {
  return html`<button
    type="button"
    part="button"
    title=${text}
    ?disabled=${!isEnabled}
    @click=${(event: Event) => panel.attempt(() => run(event.currentTarget as HTMLElement))}
  >
    <span class="truncate">${text}</span>
  </button>`;
}

export interface ValueControl {
  readonly label: string;
  /** Without one, the value's own type decides. */
  readonly field?: Field | undefined;
  /** What a select's options may depend on. */
  readonly config?: Config;
  readonly value: Json | undefined;
  /** What shows faintly while there is no value. */
  readonly held?: Json | undefined;
  /** Whether it may be emptied, which sets undefined. */
  readonly isOptional?: boolean;
  readonly isEnabled?: boolean;
  set(value: Json | undefined): void;
}

export function fieldLike(value: unknown): Field {
  if (typeof value === 'boolean') return make.boolean();
  return typeof value === 'number' ? make.number() : make.string();
}

const textOf = (value: Json | undefined): string =>
  typeof value === 'number'
    ? String(+value.toPrecision(12))
    : typeof value === 'object'
      ? JSON.stringify(value)
      : String(value ?? '');

function selectControl(
  view: View,
  control: ValueControl,
  options: readonly { value: Json; label: string }[],
): unknown {
  const { label, value, held, isOptional, isEnabled = view.isEditable } = control;
  const labelOf = (wanted: Json | undefined): string =>
    options.find((option) => option.value === wanted)?.label ?? textOf(wanted);
  const isForeign = value !== undefined && !options.some((option) => option.value === value);
  const all = [
    ...(isOptional
      ? [
          {
            value: undefined,
            label: value === undefined && held !== undefined ? `(${labelOf(held)})` : '–',
          },
        ]
      : []),
    ...(isForeign ? [{ value, label: labelOf(value) }] : []),
    ...options,
  ];
  const choose = (event: Event): void => {
    view.panel.attempt(() =>
      control.set(all[(event.target as HTMLSelectElement).selectedIndex]!.value),
    );
    view.panel.requestUpdate();
  };
  return html`<select
    part="input"
    class=${value === undefined ? 'held' : ''}
    aria-label=${label}
    ?disabled=${!isEnabled}
    @change=${choose}
  >
    ${all.map((option) => html`<option .selected=${live(option.value === value)}>${option.label}</option>`)}
  </select>`;
}

/** For a property whose type only the game knows. */
function valueOfText(text: string): Json {
  if (text === 'true' || text === 'false') return text === 'true';
  return text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** What an entry means, or null if it means nothing. */
function readEntry(
  { value: text, validity }: HTMLInputElement,
  field: Field,
  isOptional = false,
): Json | undefined {
  if (validity.badInput) return null;
  if (field.kind === 'json' && text) return valueOfText(text);
  if (field.kind !== 'number') return !text && isOptional ? undefined : text;
  if (!text) return isOptional ? undefined : null;
  const number = field.integer ? Math.round(Number(text)) : Number(text);
  return Math.max(field.min ?? -Infinity, Math.min(number, field.max ?? Infinity));
}

function inputControl(view: View, control: ValueControl, field: Field): unknown {
  const { label, value, held, isOptional, isEnabled = view.isEditable } = control;
  const isColor = field.kind === 'color';
  const shown = isColor
    ? colord(textOf(value ?? held))
        .alpha(1)
        .toHex()
    : textOf(value);
  const commit = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const entry = readEntry(input, field, isOptional);
    // An entry that is refused leaves the stored value showing, and one that is taken draws anew.
    input.value = shown;
    if (entry !== null) view.panel.attempt(() => control.set(entry));
  };
  const input = html`<input
    part="input"
    class=${value === undefined ? 'held' : ''}
    type=${isColor ? 'color' : field.kind === 'number' && typeof value !== 'string' && typeof value !== 'boolean' ? 'number' : 'text'}
    step="any"
    spellcheck="false"
    aria-label=${label}
    placeholder=${textOf(held)}
    .value=${shown}
    ?disabled=${!isEnabled || (typeof value === 'object' && value !== null)}
    @change=${commit}
  />`;
  if (!isColor) return input;
  const clear = view.panel.t('animation.clear', { name: label });
  return html`<span class="color row"
    >${input}${
      isOptional && value !== undefined
        ? iconButton(view, X, clear, () => control.set(undefined), isEnabled)
        : nothing
    }</span
  >`;
}

/** The control that a field's kind calls for. */
export function valueControl(view: View, control: ValueControl): unknown {
  const { panel } = view;
  const field = control.field ?? fieldLike(control.value ?? control.held);
  if (field.kind === 'boolean') {
    return selectControl(view, control, [
      { value: true, label: panel.t('animation.on') },
      { value: false, label: panel.t('animation.off') },
    ]);
  }
  if (field.kind !== 'select') return inputControl(view, control, field);
  const { options } = field;
  const given =
    typeof options === 'function' ? options(panel.editor.project, control.config ?? {}) : options;
  return selectControl(
    view,
    control,
    given.map((it) => (typeof it === 'object' ? it : { value: it, label: String(it) })),
  );
}

/** A property in the inspector's words: its field, and what that belongs to. */
export function describe(
  { panel }: View,
  { path, children, component, keys, field }: Property,
): { label: string; detail: string } {
  if (!component) return { label: path, detail: '' };
  const strings = panel.editor.service(Strings);
  const key = keys.join('.');
  const label =
    strings.find(`label.${component}.${key}`) ??
    field?.label ??
    strings.find(`label.*.${key}`) ??
    spellOut(keys.join(' '));
  const owner =
    strings.find(`label.${component}`) ??
    panel.editor.components.get(component)?.label ??
    component;
  return { label, detail: [...children, owner].join(' › ') };
}

export function labelAt(view: View, path: string): string {
  if (!path) return view.panel.t('animation.choose');
  const { label, detail } = describe(view, propertyAt(view.subject, path));
  return detail ? `${detail} › ${label}` : label;
}

const PATH = /^(children\.[^.]+\.)*components(\.[^.]+){2,}$/;

/** A path can also be typed, for what only the game's own classes have. */
export function pickPath(
  view: View,
  anchor: Element,
  isOffered = (_: Property): boolean => true,
): Promise<string | undefined> {
  const { panel, subject } = view;
  return panel.pick(anchor, {
    label: panel.t('animation.property'),
    choices: propertiesOf(subject)
      .filter(isOffered)
      .map((property) => ({ value: property.path, ...describe(view, property) })),
    typed: (text) =>
      PATH.test(text) && isOffered(propertyAt(subject, text))
        ? { value: text, label: panel.t('animation.usePath', { text }) }
        : undefined,
  });
}
