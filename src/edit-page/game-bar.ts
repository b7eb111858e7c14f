import { css, html, nothing, type CSSResultGroup, type PropertyDeclarations } from 'lit';
import { Panel } from '../index.js';
import type { DiskTrouble } from './disk-link.js';
import { placeOf, type CodeError, type GameState } from './protocol.js';
import { post } from './server.js';

export interface GameStatus {
  readonly state: GameState;
  readonly isOffline: boolean;
  readonly trouble: DiskTrouble | undefined;
  readonly errors: readonly CodeError[];
  readonly classCount: number;
  readonly lacksEngine: boolean;
}

/** The line under the editor: which game this is, and whatever is wrong with its code or file. */
export class GameBar extends Panel {
  static override properties: PropertyDeclarations = { status: { attribute: false } };
  static override styles: CSSResultGroup = [
    Panel.styles,
    css`
      :host {
        display: block;
        flex: none;
        border-top: 1px solid var(--_border);
        background: var(--_surface);
      }
      .line {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0 16px;
        padding: 2px 4px 2px 12px;
      }
      .line button {
        border-color: transparent;
        background: none;
      }
      .faults {
        display: flex;
        align-items: start;
        gap: 12px;
        padding: 8px 12px;
        border-bottom: 1px solid var(--_border);
        border-inline-start: 3px solid var(--_danger);
      }
      .faults ul {
        flex: 1;
        max-height: 25vh;
        margin: 0;
        padding: 0;
        overflow: auto;
        list-style: none;
        line-height: 24px;
        user-select: text;
      }
      code {
        margin-inline-end: 8px;
        color: var(--_danger);
      }
    `,
  ];

  declare status: GameStatus | undefined;

  protected override render(): unknown {
    if (!this.status) return nothing;
    const { state, classCount, lacksEngine } = this.status;
    const seconds = state.autoSaveSeconds;
    const facts = [
      state.projectFile,
      this.t('edit.classes', { count: classCount }),
      seconds && this.t('edit.autosave', { seconds }),
      lacksEngine && this.t('edit.noEngine'),
    ];
    return html`<div role="alert">${this.#renderFaults(this.status)}</div>
      <div class="line">
        <b title=${state.folder}>${state.name}</b>
        ${facts.map((fact) => (fact ? html`<span class="muted">${fact}</span>` : nothing))}
        <span class="grow"></span>
        <span class="row">${this.actionButtons('game-bar')}</span>
      </div>`;
  }

  #renderFaults({ state, isOffline, trouble, errors }: GameStatus): unknown {
    const faults: CodeError[] = isOffline ? [{ text: this.t('edit.offline') }] : [...errors];
    if (trouble && !isOffline) {
      const text = this.t(trouble.key, { cause: trouble.cause });
      faults.unshift({ file: state.projectFile, text });
    }
    if (!faults.length) return nothing;
    const retry = html`<button @click=${() => this.attempt(() => post('compile'))}>
      ${this.t('edit.retry')}
    </button>`;
    return html`<div class="faults">
      <ul>
        ${faults.map(
          (fault) =>
            html`<li>
              ${fault.file ? html`<code>${placeOf(fault)}</code>` : nothing} ${fault.text}
            </li>`,
        )}
      </ul>
      ${state.errors.length && !isOffline ? retry : nothing}
    </div>`;
  }
}
