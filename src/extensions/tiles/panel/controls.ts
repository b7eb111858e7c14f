import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createElement, type IconNode } from 'lucide';
import type { ActionContext, Panel } from '../../../classes.js';
import { canvasOf, type Picture } from '../files/pictures.js';

export function icon(node: IconNode): unknown {
  return guard([node], () => createElement(node, { class: 'icon', 'aria-hidden': 'true' }));
}

export function iconButton(
  node: IconNode,
  label: string,
  run: (button: HTMLElement) => unknown,
  isPressed?: boolean,
): unknown {
  return html`<button
    class="icon-button"
    part="button"
    title=${label}
    aria-label=${label}
    aria-pressed=${isPressed ?? nothing}
    @click=${(event: Event) => run(event.currentTarget as HTMLElement)}
  >
    ${icon(node)}
  </button>`;
}

export function pictureCanvas(picture: Picture | undefined): unknown {
  return guard([picture], () => {
    if (!picture) return nothing;
    const canvas = canvasOf(picture.width, picture.height);
    canvas.getContext('2d')!.drawImage(picture.canvas, 0, 0);
    return canvas;
  });
}

export const PANEL_TAG = 'tile-panel';

/** The panel of an action that has `within: [PANEL_TAG]`, whose styles its dialogs need. */
export function panelOf({ panel }: ActionContext): Panel {
  return panel as Panel;
}

/** A labelled field of a dialog. `set` hears each keystroke. */
export function field(
  label: string,
  value: string | number,
  set: (text: string, input: HTMLInputElement) => void,
  least = 1,
): unknown {
  const isNumber = typeof value === 'number';
  return html`<label class="field"
    >${label}<input
      type=${isNumber ? 'number' : 'text'}
      min=${isNumber ? least : nothing}
      required
      .value=${String(value)}
      @input=${({ target }: { target: HTMLInputElement }) => set(target.value, target)}
  /></label>`;
}

/** Asks for some fields. Enter confirms, and a field that is not valid keeps the dialog open. */
export async function askFields(
  panel: Panel,
  title: string,
  body: HTMLElement,
  button: string,
): Promise<boolean> {
  const answer = panel.ask({
    title,
    body,
    buttons: [{ answer: 'yes', label: button, kind: 'primary' }],
  });
  const confirm = body.closest('dialog')!.querySelector<HTMLElement>('button.primary')!;
  const inputs = (): HTMLInputElement[] => [...body.querySelectorAll('input')];
  body.className = 'fields';
  confirm.addEventListener('click', (event) => {
    if (!inputs().every((input) => input.reportValidity())) event.stopPropagation();
  });
  body.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    confirm.click();
  });
  const first = body.querySelector<HTMLInputElement>('.first input') ?? inputs()[0];
  first?.focus();
  first?.select();
  return (await answer) === 'yes';
}
