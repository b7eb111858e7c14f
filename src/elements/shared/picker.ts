import { html, nothing, render } from 'lit';
import type { EditorHost } from './editor-host.js';
import { openPopup, type Anchor } from './popup.js';
import { runShortcut } from './shortcuts.js';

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
  host: EditorHost,
  anchor: Anchor,
  { label, choices, current, typed }: PickerOptions<Value>,
): Promise<Value | undefined> {
  return new Promise((resolve) => {
    let shown: Choice<Value>[] = [];
    let hiddenCount = 0;
    let active = 0;

    const choose = (choice: Choice<Value> | undefined): void => {
      if (!choice) return;
      resolve(choice.value);
      close();
    };
    const activate = (index: number, scroll = true): void => {
      active = Math.max(0, Math.min(index, shown.length - 1));
      render(content(), element);
      if (scroll)
        element.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
    };
    /** Returns the index of the choice to start on. */
    const search = (text: string): number => {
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
      return query ? 0 : shown.findIndex(({ value }) => value === current);
    };
    const onKey = (event: KeyboardEvent): void =>
      runShortcut(event, {
        Enter: () => choose(shown[active]),
        ArrowDown: () => activate(active + 1),
        ArrowUp: () => activate(active - 1),
      });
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
        <span class="truncate" title=${choice.label}>${choice.label}</span>
        <span class="muted grow truncate">${choice.detail}</span>
      </div>`;
    const content = (): unknown =>
      html`<input
          role="combobox"
          aria-label=${label}
          aria-expanded="true"
          aria-controls="choices"
          aria-activedescendant=${shown.length ? `choice-${active}` : nothing}
          placeholder=${host.t('common.search')}
          spellcheck="false"
          @input=${(event: Event) => activate(search((event.target as HTMLInputElement).value))}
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
        </p>`;

    const first = search('');
    const { element, close } = openPopup(host, anchor, 'picker', content(), () =>
      resolve(undefined),
    );
    activate(first);
    element.querySelector('input')!.focus();
  });
}
