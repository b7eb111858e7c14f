import { html, nothing, render } from 'lit';
import type { EditorElement } from './editor-element.js';
import { Popup, type Anchor } from './popup.js';

/** A scene may offer 100,000 choices; the rest are reached by typing. */
const SHOWN = 100;

export interface Choice<Value> {
  readonly value: Value;
  readonly label: string;
  /** Shown after the label, and searched too. */
  readonly detail?: string;
  /** Renders an icon, `<img>` or `<canvas>` before the label. */
  preview?(): unknown;
}

export interface PickerOptions<Value> {
  readonly label: string;
  readonly choices: readonly Choice<Value>[];
  readonly current?: Value;
  /** A last choice made from what was typed, such as a new name. */
  typed?(text: string): Choice<Value> | undefined;
}

/** A searchable list. Resolves to undefined when it is dismissed. */
export function pick<Value>(
  host: EditorElement,
  anchor: Anchor,
  { label, choices, current, typed }: PickerOptions<Value>,
): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const popup = new Popup(host, 'picker', () => resolve(undefined));
    const { element } = popup;
    let shown: Choice<Value>[] = [];
    let hiddenCount = 0;
    let active = 0;

    const choose = (choice: Choice<Value> | undefined): void => {
      if (!choice) return;
      resolve(choice.value);
      popup.close();
    };
    const activate = (index: number, scroll = true): void => {
      active = Math.max(0, Math.min(index, shown.length - 1));
      draw();
      if (scroll)
        element.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
    };
    const search = (text: string): void => {
      const query = text.trim().toLowerCase();
      const rank = (choice: Choice<Value>): number => {
        const name = choice.label.toLowerCase();
        if (name.startsWith(query)) return name === query ? 0 : 1;
        return name.includes(query) || choice.detail?.toLowerCase().includes(query) ? 2 : 3;
      };
      const ranked: Choice<Value>[][] = [[], [], [], []];
      for (const choice of choices) ranked[rank(choice)]!.push(choice);
      const matches = ranked[0]!.concat(ranked[1]!, ranked[2]!);
      const extra = query && !ranked[0]!.length && typed?.(text.trim());
      shown = matches.slice(0, SHOWN).concat(extra || []);
      hiddenCount = Math.max(0, matches.length - SHOWN);
      activate(query ? 0 : shown.findIndex(({ value }) => value === current));
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.isComposing) return;
      if (event.key === 'Enter') choose(shown[active]);
      else if (event.key === 'Tab') popup.close();
      else if (event.key === 'ArrowDown') activate(active + 1);
      else if (event.key === 'ArrowUp') activate(active - 1);
      else return;
      event.preventDefault();
    };
    const renderChoice = (choice: Choice<Value>, index: number): unknown =>
      html`<div
        class="item"
        role="option"
        id="choice-${index}"
        aria-selected=${index === active}
        @pointermove=${() => index !== active && activate(index, false)}
        @click=${() => choose(choice)}
      >
        ${choice.preview?.()}
        <span class="grow truncate" title=${choice.label}>${choice.label}</span>
        <span class="muted truncate">${choice.detail}</span>
      </div>`;
    const draw = (): void => {
      render(
        html`<input
            role="combobox"
            aria-label=${label}
            aria-expanded="true"
            aria-controls="choices"
            aria-activedescendant=${shown.length ? `choice-${active}` : nothing}
            placeholder=${host.t('common.search')}
            spellcheck="false"
            @input=${(event: Event) => search((event.target as HTMLInputElement).value)}
            @keydown=${onKey}
          />
          <div
            id="choices"
            role="listbox"
            aria-label=${label}
            @mousedown=${(event: Event) => event.preventDefault()}
          >
            ${shown.map(renderChoice)}
          </div>
          <p class="muted" ?hidden=${shown.length > 0 && !hiddenCount}>
            ${hiddenCount ? host.t('common.more', { count: hiddenCount }) : host.t('common.noMatches')}
          </p>`,
        element,
      );
    };

    search('');
    popup.showAt(anchor);
    activate(active);
    element.querySelector('input')!.focus();
  });
}
