import { css, html, type CSSResultGroup, type PropertyDeclarations } from 'lit';
import { createProject, Panel, serializeProject } from '../index.js';
import { API, type GameState } from './protocol.js';
import { request } from './server.js';

/** What a folder without a project shows. Nothing is written until the user agrees. */
export class StartScreen extends Panel {
  static override properties: PropertyDeclarations = { state: { attribute: false } };
  static override styles: CSSResultGroup = [
    Panel.styles,
    css`
      :host {
        display: grid;
        flex: 1;
        place-content: center;
        justify-items: center;
        gap: 12px;
        padding: 24px;
        background: var(--_canvas);
        text-align: center;
      }
      h1 {
        margin: 0;
        font-size: 16px;
      }
      p {
        max-width: 52ch;
        margin: 0;
      }
    `,
  ];

  declare state: GameState;

  protected override render(): unknown {
    const { name, projectFile } = this.state;
    const start = (): Promise<Response> =>
      request('POST', `${API}start`, serializeProject(createProject()));
    return html`<h1>${this.t('edit.startTitle', { name })}</h1>
      <p class="muted">${this.t('edit.startBody', { file: projectFile })}</p>
      <button class="primary" @click=${() => this.attempt(start)}>${this.t('edit.start')}</button>`;
  }
}
