import { html, nothing } from 'lit';
import { Check } from 'lucide';
import type { EditorHost } from './editor-host.js';
import { icon } from './icon.js';
import { openPopup, type Anchor } from './popup.js';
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
  host: EditorHost,
  anchor: Anchor,
  label: string,
  groups: MenuGroups,
): void {
  const shown = groups
    .map((group) => group.filter((item) => !!item))
    .filter((group) => group.length);
  if (!shown.length) return;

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
        close();
        host.attempt(() => item.run());
      }}
    >
      <span class="grow truncate">${item.label}</span>
      ${item.shortcut && html`<kbd aria-hidden="true">${describeShortcut(item.shortcut, host.editor)}</kbd>`}
      ${item.checked ? icon(Check) : nothing}
    </div>`;
  const content = shown.map((group, index) => [index ? html`<hr />` : '', group.map(renderItem)]);
  const { element, close } = openPopup(host, anchor, 'menu', content);
  element.role = 'menu';
  element.ariaLabel = label;

  const items = [...element.querySelectorAll<HTMLElement>('.item')];
  const focus = (index: number): void => items.at(index % items.length)!.focus();
  element.addEventListener('keydown', (event) => {
    const at = items.indexOf(event.target as HTMLElement);
    const key = event.key.toLowerCase();
    const startsWithKey = (item: HTMLElement): boolean =>
      item.innerText.toLowerCase().startsWith(key);
    if (key === 'enter' || key === ' ') items[at]?.click();
    else if (key === 'arrowdown') focus(at + 1);
    else if (key === 'arrowup') focus(at - 1);
    else if (key === 'home') focus(0);
    else if (key === 'end') focus(-1);
    else if (key.length > 1 || event.ctrlKey || event.metaKey) return;
    else [...items.slice(at + 1), ...items].find(startsWithKey)?.focus();
    event.preventDefault();
  });
  focus(0);
}
