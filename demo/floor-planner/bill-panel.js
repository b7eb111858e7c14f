import { css, html } from 'lit';
import { Actions, Panel } from 'scene-elements';
import { billOf } from './bill.js';

const euros = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'EUR',
  maximumFractionDigits: 0,
});

/** A `Panel` finds its editor, has its theme, and is drawn again whenever it changes. */
export class BillPanel extends Panel {
  static styles = [
    Panel.styles,
    css`
      :host {
        padding: 8px 12px;
        overflow: auto;
      }
      ul {
        margin: 8px 0 0;
        padding: 0;
        columns: 220px;
        column-gap: 32px;
        font-variant-numeric: tabular-nums;
      }
      li {
        padding: 3px 0;
      }
      li :last-child {
        min-width: 56px;
        text-align: end;
      }
    `,
  ];

  render() {
    const { lines, total } = billOf(this.editor);
    const renderLine = ({ item, amount, cost }) =>
      html`<li class="row">
        <span class="grow truncate">${item}</span>
        <span class="muted">${amount}</span>
        <span>${euros.format(cost)}</span>
      </li>`;
    return html`<div class="row">
        <b class="grow total">Total ${euros.format(total)}</b>
        <button @click=${() => this.editor.service(Actions).run('export-bill')}>Export bill</button>
      </div>
      <ul>
        ${lines.map(renderLine)}
      </ul>`;
  }
}

customElements.define('bill-of-materials', BillPanel);
