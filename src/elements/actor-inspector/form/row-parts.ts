import { html, nothing } from 'lit';
import { ChevronRight } from 'lucide';
import { icon, iconButton, type IconButton } from '../../shared/icon.js';
import type { StringKey } from '../../strings/strings.js';
import type { Form } from './form.js';
import { scrub } from './scrub.js';
import type { Slot } from './slot.js';
import type { Edit } from './values.js';

export function note(text: string, kind?: 'warning' | 'offer', action?: unknown): unknown {
  return html`<div class="note ${kind}"><span>${text}</span>${action}</div>`;
}

/** With an icon, the text of `key` is its tooltip. That text may name `label`. */
export function button(
  { form, label = '' }: { form: Form; label?: string },
  key: StringKey,
  action: (button: HTMLElement) => unknown,
  icon?: IconButton['icon'],
  state?: Pick<IconButton, 'pressed' | 'disabled'> & { id?: string },
): unknown {
  const text = form.t(key, { label });
  const run = (button: HTMLElement): unknown => form.host.attempt(() => action(button));
  return icon
    ? iconButton(form.host, { ...state, icon, label: text, run })
    : html`<button
        id=${state?.id ?? nothing}
        part="button"
        @click=${(event: Event) => run(event.currentTarget as HTMLElement)}
      >
        ${text}
      </button>`;
}

/** A button that makes one edit. A read-only slot has none. */
export function editButton(
  slot: Slot,
  key: StringKey,
  edit: Edit,
  icon?: IconButton['icon'],
  id?: string,
): unknown {
  return slot.readonly ? '' : button(slot, key, () => slot.form.store(slot, edit), icon, { id });
}

/** A number's label is also the handle that scrubs it. */
export function labelFor(slot: Slot, text = slot.label): unknown {
  const scrubs = slot.field.kind === 'number' && !slot.readonly;
  return html`<label
    class="label truncate ${scrubs ? 'scrub' : ''} ${slot.override ? 'own' : ''}"
    part="label"
    for=${slot.id}
    title=${slot.label}
    @pointerdown=${(event: PointerEvent) => scrubs && scrub(slot, event)}
    >${text}</label
  >`;
}

/** What describes a slot's control: why an entry was refused, then `more`, then its override. */
export function notesFor({ id, form, override }: Slot, more?: unknown): unknown {
  const error = form.errors.get(id);
  return html`<div class="notes" id="${id}:notes">
    ${error && html`<div class="note error" role="alert">${form.host.format(error)}</div>`}${more}${override}
  </div>`;
}

export function row(label: unknown, control: unknown, notes: unknown): unknown {
  return html`<div class="field" part="field">
    ${label}
    <div class="control row">${control}</div>
    ${notes}
  </div>`;
}

/**
 * Something that collapses. While it is closed, its body costs nothing. A slot folds as a nested
 * value, and anything else as a section with a heading.
 */
export function fold(
  what: Slot | { form: Form; id: string; label: string },
  startsOpen: boolean,
  body: () => unknown,
  tools?: unknown,
  detail?: string,
): unknown {
  const { form, id, label } = what;
  const open = form.isOpen(id, startsOpen);
  const isSection = !('field' in what);
  return html`<div
    class=${isSection ? 'section' : what.override ? 'group own' : 'group'}
    id="${id}:fold"
    role="group"
    aria-label=${label}
    part=${isSection ? 'section' : nothing}
  >
    <div class="head row">
      <div
        class="grow"
        role=${isSection ? 'heading' : nothing}
        aria-level=${isSection ? 3 : nothing}
      >
        <button class="toggle" aria-expanded=${open} @click=${() => form.setOpen(id, !open)}>
          ${icon(ChevronRight)}
          <span class="title truncate" title=${label}>${label}</span>
          <span class="muted truncate">${detail}</span>
        </button>
      </div>
      ${tools}
    </div>
    ${isSection ? '' : notesFor(what)} ${open ? html`<div class="body">${body()}</div>` : ''}
  </div>`;
}
