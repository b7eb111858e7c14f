import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createElement, type IconNode } from 'lucide';
import type { EditorElement } from './editor-element.js';
import { describeShortcut } from './shortcuts.js';

/** A lucide icon, hidden from screen readers. */
export function icon(node: IconNode): unknown {
  return guard([node], () => createElement(node, { class: 'icon', 'aria-hidden': 'true' }));
}

export interface IconButton {
  readonly icon: IconNode;
  readonly label: string;
  /** In tinykeys' spelling, such as `$mod+Shift+z`. The tooltip names it. */
  readonly shortcut?: string;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  run(button: HTMLElement): void;
}

export function iconButton(host: EditorElement, button: IconButton): TemplateResult {
  const { label, shortcut } = button;
  return html`<button
    type="button"
    class="icon-button"
    part="button"
    title=${shortcut ? host.t('common.withShortcut', { label, shortcut: describeShortcut(shortcut, host.editor) }) : label}
    aria-label=${label}
    aria-pressed=${button.pressed ?? nothing}
    ?disabled=${button.disabled}
    @click=${(event: Event) => button.run(event.currentTarget as HTMLElement)}
  >
    ${icon(button.icon)}
  </button>`;
}
