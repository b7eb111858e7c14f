import { html, nothing, type TemplateResult } from 'lit';
import { ChevronRight } from 'lucide';
import { icon } from '../../shared/icon.js';
import type { Form } from './form.js';
import { scrub } from './number-control.js';
import type { Slot } from './slot.js';

export function note(text: string, kind: 'warning' | 'hint', action?: unknown): TemplateResult {
  return html`<div class="note ${kind}"><span>${text}</span>${action}</div>`;
}

export function textButton(
  label: string,
  run: (button: HTMLElement) => unknown,
  id?: string,
): TemplateResult {
  return html`<button
    type="button"
    id=${id ?? nothing}
    part="button"
    @click=${(event: Event) => run(event.currentTarget as HTMLElement)}
  >
    ${label}
  </button>`;
}

/** A number's label is also the handle that scrubs it. */
export function labelFor(slot: Slot, text = slot.label): TemplateResult {
  const scrubs = slot.field.kind === 'number' && !slot.subject.readonly;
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
export function notesFor(
  { id, subject: { form }, override }: Slot,
  more?: unknown,
): TemplateResult {
  const error = form.errors.get(id);
  return html`<div class="notes" id="${id}:notes">
    ${error && html`<div class="note error" role="alert">${form.host.format(error)}</div>`}${more}${override}
  </div>`;
}

export function row(label: unknown, control: unknown, notes?: unknown): TemplateResult {
  return html`<div class="field" part="field">
    ${label}
    <div class="control row">${control}</div>
    ${notes}
  </div>`;
}

export interface Fold {
  readonly id: string;
  readonly label: string;
  readonly detail?: string;
  readonly open?: boolean;
  readonly tools?: unknown;
  /** Shown even when it is closed. */
  readonly notes?: unknown;
  /** A section has a heading; a group is a nested value, and `own` if it overrides the template. */
  readonly kind: 'section' | 'group' | 'group own';
  body(): unknown;
}

/** Something that collapses. While it is closed, its body costs nothing. */
export function fold(form: Form, options: Fold): TemplateResult {
  const { id, label, kind } = options;
  const open = form.isOpen(id, options.open);
  const isSection = kind === 'section';
  return html`<div
    class=${kind}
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
        <button
          type="button"
          class="toggle"
          aria-expanded=${open}
          @click=${() => form.setOpen(id, !open)}
        >
          ${icon(ChevronRight)}
          <span class="title truncate" title=${label}>${label}</span>
          <span class="muted truncate">${options.detail}</span>
        </button>
      </div>
      ${options.tools}
    </div>
    ${options.notes} ${open ? html`<div class="body">${options.body()}</div>` : ''}
  </div>`;
}

/** A list or a struct. */
export function groupRows(
  slot: Slot,
  tools: unknown,
  body: () => unknown,
  open: boolean,
  detail = '',
): unknown {
  const { id, label, subject } = slot;
  const kind = slot.override ? 'group own' : 'group';
  return fold(subject.form, { id, label, kind, detail, open, tools, notes: notesFor(slot), body });
}
