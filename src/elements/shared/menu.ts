import { html, nothing, render } from 'lit';
import { Check } from 'lucide';
import type { EditorElement } from './editor-element.js';
import { icon } from './icon.js';
import { Popup, type Anchor } from './popup.js';
import { describeShortcut } from './shortcuts.js';

export interface MenuItem {
  readonly label: string;
  readonly shortcut?: string;
  readonly checked?: boolean;
  readonly disabled?: boolean;
  readonly danger?: boolean;
  /** An error that it throws is shown to the user. */
  run(): unknown;
}

/** Groups are set apart by a line. Items that are false and groups that are empty are left out. */
export type MenuGroups = readonly (readonly (MenuItem | false | undefined)[])[];

export function openMenu(
  host: EditorElement,
  anchor: Anchor,
  label: string,
  groups: MenuGroups,
): void {
  const shown = groups
    .map((group) => group.filter((item) => !!item))
    .filter((group) => group.length);
  if (!shown.length) return;
  const popup = new Popup(host, 'menu');
  const { element } = popup;
  element.role = 'menu';
  element.ariaLabel = label;

  const renderItem = (item: MenuItem): unknown =>
    html`<div
      class="item ${item.danger ? 'danger' : ''}"
      role=${item.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked=${item.checked ?? nothing}
      aria-disabled=${item.disabled || nothing}
      tabindex="-1"
      @pointermove=${(event: Event) => (event.currentTarget as HTMLElement).focus()}
      @click=${() => {
        if (item.disabled) return;
        popup.close();
        host.attempt(() => item.run());
      }}
    >
      <span class="grow truncate">${item.label}</span>
      ${item.shortcut && html`<kbd aria-hidden="true">${describeShortcut(item.shortcut, host.editor)}</kbd>`}
      ${item.checked ? icon(Check) : nothing}
    </div>`;
  render(
    shown.map((group, index) => [index ? html`<hr />` : nothing, group.map(renderItem)]),
    element,
  );

  const items = [...element.querySelectorAll<HTMLElement>('.item')];
  element.addEventListener('keydown', (event) => {
    const at = items.findIndex((item) => item.matches(':focus'));
    const after = [...items.slice(at + 1), ...items.slice(0, at + 1)];
    const key = event.key.toLowerCase();
    if (key === 'enter' || key === ' ') items[at]?.click();
    else if (key === 'tab') popup.close();
    else if (key === 'arrowdown') after[0]!.focus();
    else if (key === 'arrowup') items.at(at - 1)!.focus();
    else if (key === 'home' || key === 'end') items.at(key === 'home' ? 0 : -1)!.focus();
    else if (key.length > 1 || event.ctrlKey || event.metaKey) return;
    else after.find((item) => item.innerText.toLowerCase().startsWith(key))?.focus();
    event.preventDefault();
  });
  popup.showAt(anchor);
  items[0]!.focus();
}
