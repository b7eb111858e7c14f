import { css } from 'lit';

export const inspectorStyles = css`
  :host {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    width: 280px;
    max-width: 100%;
    height: 480px;
  }
  .panel {
    overflow: hidden auto;
    outline: none;
  }
  .header,
  .general,
  .overrides,
  .section > .body {
    padding-block: 0 8px;
    padding-inline: 12px 8px;
  }
  .header:has(+ .general) {
    padding-bottom: 0;
  }
  .title-bar {
    height: 40px;
  }
  .section,
  .footer,
  .overrides {
    border-top: 1px solid var(--_border);
  }
  .section > .head {
    height: 36px;
    padding-block: 0;
    padding-inline: 4px 8px;
  }
  .footer {
    display: grid;
    gap: 4px;
    padding-block: 8px;
    padding-inline: 12px 8px;
  }
  .buttons {
    margin-top: 8px;
  }
  .buttons button {
    flex: 1;
  }
  .inherited > .section > .body {
    padding: 0;
  }
  .inherited > .section > .head {
    background: var(--_field);
  }
  .inherited .section .section {
    box-shadow: inset 2px 0 color-mix(in srgb, var(--_instance) 40%, transparent);
  }
  .inherited > .section > .head .title,
  .template input {
    color: var(--_instance);
  }

  .toggle,
  .toggle:enabled:hover {
    display: flex;
    justify-content: start;
    width: 100%;
    padding: 0;
    background: none;
  }
  .toggle .title {
    flex: none;
    max-width: calc(100% - 20px);
  }
  .toggle .muted {
    margin-inline-start: 4px;
  }
  .section > .head .title {
    font-weight: 600;
  }
  .toggle .icon {
    padding: 2px;
    color: var(--_muted);
  }
  [aria-expanded='true'] > .icon {
    rotate: var(--_turn-down);
  }
  .group > .head {
    gap: 0;
    height: var(--_row);
    margin-inline-start: -4px;
  }
  .group > .body {
    margin-inline-start: 3px;
    padding-inline-start: 8px;
    border-inline-start: 1px solid var(--_border);
  }
  .head > .plain {
    padding-inline-start: 20px;
  }
  .control > [type='range'] {
    flex: 2;
    width: 0;
    padding: 0;
    background: none;
    box-shadow: none;
    accent-color: var(--_accent);
  }
  .item-tools {
    display: flex;
    opacity: 0;
  }
  :is(.head, .field):is(:hover, :focus-within) .item-tools {
    opacity: 1;
  }
  :is(.item-tools, .override, .box) .icon {
    padding: 1px;
  }

  .field {
    display: grid;
    grid-template-columns: min(var(--scene-label-width, 36%), 160px) minmax(0, 1fr);
    align-items: start;
    column-gap: 8px;
    padding: 2px 0;
  }
  /* A list's labels share a column that is as wide as the longest. */
  .items {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    column-gap: 8px;
  }
  .items > .group {
    contain: inline-size;
  }
  .items > * {
    grid-column: 1 / -1;
  }
  .items > .field {
    grid-template-columns: subgrid;
  }
  .items > .field > .label {
    white-space: nowrap;
  }
  .label {
    padding: 4px 0;
    color: var(--_muted);
    -webkit-user-select: none;
    user-select: none;
  }
  .field > .label,
  .menu .truncate {
    white-space: normal;
  }
  .scrub {
    cursor: ew-resize;
    touch-action: pan-y;
  }
  .label.own,
  .own > .head .title {
    color: var(--_instance);
    font-weight: 600;
  }
  .control {
    min-height: var(--_control);
  }
  :is(.control, .box) > :is(input:not([type]), select, textarea, .box, .reference, .choices) {
    flex: 1;
    width: 0;
    text-overflow: ellipsis;
  }

  select:disabled,
  .reference:disabled {
    opacity: 1;
  }
  :is(input:not([type]), textarea):read-only,
  select:disabled,
  .box:has(input:not([type]):read-only, .reference:disabled) {
    background: none;
    box-shadow: inset 0 0 0 1px var(--_border);
  }
  textarea {
    resize: vertical;
  }
  .code {
    display: block;
    width: 100%;
    font-family: ui-monospace, monospace;
    font-size: 11px;
    text-align: left;
    white-space: pre;
    unicode-bidi: normal;
  }
  .box {
    display: flex;
    align-items: center;
    border-radius: var(--_radius);
    background: var(--_field);
  }
  .box.boolean {
    flex-direction: row-reverse;
    justify-content: flex-end;
    background: none;
  }
  .panel .box > :is(input:not([type]), .reference) {
    justify-content: start;
    background: none;
    box-shadow: none;
  }
  .box > .label {
    flex: none;
    min-width: 20px;
    padding-inline-start: 6px;
  }
  .number input {
    padding-inline: 2px;
  }
  .reference {
    padding: 0 6px;
  }
  .box > :is(img, [type='color']) {
    flex: none;
    width: 16px;
    height: 16px;
    min-height: 0;
    margin-block: 0;
    margin-inline: 4px 2px;
    padding: 0;
    object-fit: cover;
    object-position: left;
    image-rendering: pixelated;
  }
  ::-webkit-color-swatch-wrapper {
    padding: 0;
  }
  .box > [type='color'] {
    border: 1px solid color-mix(in srgb, currentColor 25%, transparent);
    border-radius: 3px;
  }
  ::-webkit-color-swatch {
    border: 0;
  }
  ::-moz-color-swatch {
    border: 0;
  }
  .blank::-webkit-color-swatch {
    opacity: 0;
  }
  .blank::-moz-color-swatch {
    opacity: 0;
  }
  .choices {
    display: flex;
    flex-wrap: wrap;
    column-gap: 12px;
    line-height: var(--_control);
  }
  [type='checkbox']:focus-visible {
    outline-offset: 1px;
  }

  .notes {
    grid-column: 1 / -1;
    /* Long text must not widen the column of labels. */
    contain: inline-size;
  }
  .note {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    padding: 4px 0;
    color: var(--_muted);
    font-size: 11px;
    overflow-wrap: anywhere;
  }
  .note button {
    color: var(--_text);
  }
  .note.error {
    color: var(--_danger);
  }
  .note.warning {
    color: var(--_warning);
  }
  .note.offer {
    flex-wrap: wrap;
    margin-bottom: 8px;
    padding: 8px;
    border-radius: var(--_radius);
    color: var(--_text);
    background: var(--_selected);
  }
  .offer button {
    background: var(--_surface);
  }
  .override {
    gap: 0;
    margin-top: 2px;
    padding-inline-start: 6px;
    border-inline-start: 2px solid var(--_instance);
    color: var(--_muted);
    font-size: 11px;
  }
  .overrides ul {
    margin: 0;
    padding: 4px 0;
  }
  .overrides li {
    gap: 0;
    padding: 4px 0;
  }
  .matrix {
    overflow: auto;
  }
  th {
    padding-inline-end: 4px;
    color: var(--_muted);
    font: inherit;
    text-align: var(--_line-start);
    vertical-align: bottom;
  }
  th div {
    max-inline-size: 96px;
  }
  [scope='col'] div {
    text-align: left;
    writing-mode: vertical-rl;
    rotate: 180deg;
  }
  td {
    width: 22px;
    line-height: 0;
  }

  @media (hover: none) {
    .item-tools {
      opacity: 1;
    }
  }
  @media (forced-colors: active) {
    [aria-invalid='true'] {
      outline: 2px dashed;
    }
    [type='color'] {
      forced-color-adjust: none;
    }
  }
`;
