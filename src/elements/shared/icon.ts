import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ArrowRight, ChevronRight, createElement, Redo2, Undo2, type IconNode } from 'lucide';
import type { EditorHost } from './editor-host.js';
import { describeShortcut } from './shortcuts.js';

/** These point along the line, and so turn round in a right-to-left page. */
const DIRECTED: readonly IconNode[] = [ArrowRight, ChevronRight, Redo2, Undo2];

/** A lucide icon, hidden from screen readers. */
export function icon(node: IconNode): unknown {
  const classes = DIRECTED.includes(node) ? 'icon directed' : 'icon';
  return guard([node], () => createElement(node, { class: classes, 'aria-hidden': 'true' }));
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

/** A label with the keys that do the same. */
export function tooltip(host: EditorHost, label: string, keys: string | undefined): string {
  if (!keys) return label;
  return host.t('common.withShortcut', { label, shortcut: describeShortcut(keys, host.editor) });
}

export function iconButton(host: EditorHost, button: IconButton): TemplateResult {
  const { label, shortcut } = button;
  return html`<button
    type="button"
    class="icon-button"
    part="button"
    title=${tooltip(host, label, shortcut)}
    aria-label=${label}
    aria-pressed=${button.pressed ?? nothing}
    ?disabled=${button.disabled}
    @click=${(event: Event) => button.run(event.currentTarget as HTMLElement)}
  >
    ${icon(button.icon)}
  </button>`;
}
