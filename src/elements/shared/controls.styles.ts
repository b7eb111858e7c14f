import { css } from 'lit';

/** Buttons, fields, and the menus, dialogs and notices that float over a panel. */
export const controlStyles = css`
  button,
  input,
  select,
  textarea {
    min-width: 0;
    margin: 0;
    border: 1px solid transparent;
    border-radius: var(--_radius);
    color: inherit;
    background: var(--_field);
    font: inherit;
  }
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 4px;
    min-height: var(--_control);
    padding: 0 8px;
    white-space: nowrap;
  }
  input,
  select,
  textarea {
    min-height: var(--_control);
    padding: 3px 6px;
    text-align: var(--_line-start);
  }
  /* Gradients draw the arrow, because a strict policy refuses data: images. */
  @media (forced-colors: none) {
    select {
      --_stroke: transparent 40%, var(--_muted) 0 60%, transparent 0;
      padding-inline-end: 22px;
      appearance: none;
      background:
        linear-gradient(45deg, var(--_stroke)) right 11px center / 4px 4px no-repeat,
        linear-gradient(-45deg, var(--_stroke)) right 7px center / 4px 4px no-repeat var(--_field);
    }
    select:dir(rtl) {
      background-position:
        left 7px center,
        left 11px center;
    }
  }
  input[type='checkbox'] {
    min-height: 0;
  }
  ::placeholder {
    color: var(--_muted);
  }
  :is(input, select, textarea):enabled:hover {
    border-color: var(--_border);
  }
  [aria-invalid='true'] {
    outline: 1px solid var(--_danger);
    outline-offset: -1px;
  }
  button:disabled {
    opacity: 0.4;
  }
  .icon-button {
    min-width: var(--_control);
    padding: 0;
    color: var(--_muted);
    background: none;
  }
  button:enabled:hover {
    color: var(--_text);
    background: var(--_hover);
  }
  button[aria-pressed='true']:is(*, :enabled:hover) {
    color: var(--_accent);
    background: var(--_selected);
  }
  button:is(.primary, .danger):is(*, :enabled:hover) {
    color: var(--_surface);
    background: var(--_accent);
    font-weight: 500;
  }
  button.danger:is(*, :enabled:hover) {
    background: var(--_danger);
  }
  button:is(.primary, .danger):focus-visible {
    outline-offset: 1px;
  }
  kbd {
    color: var(--_muted);
    font: inherit;
  }

  .search-box {
    position: relative;
  }
  .search-box .icon {
    position: absolute;
    width: 14px;
    margin: 6px;
    color: var(--_muted);
  }
  .search-box input {
    width: 0;
    padding-inline-start: 24px;
  }

  .popup,
  dialog,
  .notice {
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) + 3px);
    color: var(--_text);
    background: var(--_surface);
    box-shadow: var(--_shadow);
  }
  .popup {
    inset: auto;
    min-width: 180px;
    max-width: min(340px, var(--_room-x, 100vw));
    max-height: var(--_room-y, none);
    margin: 0;
    padding: 4px;
  }
  .popup hr {
    margin: 4px -4px;
    border: 0;
    border-top: 1px solid var(--_border);
  }
  .item {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 26px;
    padding: 0 8px;
    border-radius: var(--_radius);
    outline: none;
    cursor: default;
    -webkit-user-select: none;
    user-select: none;
  }
  .item:is(:focus, [aria-selected='true']) {
    background: var(--_selected);
  }
  .item[aria-disabled='true'] {
    opacity: 0.45;
  }
  .item.danger {
    color: var(--_danger);
  }
  .item kbd {
    padding-inline-start: 16px;
  }
  .item :is(img, canvas) {
    display: block;
    flex: none;
    width: 32px;
    height: 32px;
    margin: 2px 0;
    /* A sprite sheet shows its first frame. */
    object-fit: cover;
    object-position: left;
    image-rendering: pixelated;
  }
  .picker {
    width: 280px;
  }
  .picker input {
    width: 100%;
    margin-bottom: 4px;
  }
  .picker [role='listbox'] {
    max-height: 286px;
    overflow: auto;
  }
  .picker .grow {
    text-align: var(--_line-end);
  }
  .picker p {
    padding: 8px;
  }
  dialog {
    width: 400px;
    padding: 16px;
    overflow-wrap: anywhere;
  }
  dialog.wide {
    width: 920px;
  }
  dialog::backdrop {
    background: #0006;
  }
  .dialog-content,
  .dialog-body {
    display: grid;
    gap: 12px;
  }
  dialog h2 {
    font-size: 14px;
  }
  dialog details textarea {
    width: 100%;
    margin-top: 8px;
  }
  dialog ul {
    margin: 0;
    padding-inline-start: 16px;
    line-height: 18px;
  }
  dialog li + li {
    margin-top: 6px;
  }
  .shortcut-sheet {
    columns: 260px;
    column-gap: 28px;
  }
  .shortcut-sheet section {
    padding-bottom: 12px;
  }
  .shortcut-sheet h3 {
    break-after: avoid;
  }
  .shortcut-sheet :is(h3, p) {
    gap: 12px;
    padding-block: 3px;
    break-inside: avoid;
  }
  .shortcut-sheet .keys {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 2px 4px;
    max-width: 60%;
  }
  .shortcut-sheet kbd {
    padding: 0 4px;
    border-radius: 3px;
    background: var(--_field);
  }
  .dialog-buttons {
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
    margin-top: 4px;
  }
  .dialog-buttons button {
    min-height: var(--_row);
    padding: 0 12px;
  }
  .notice {
    position: absolute;
    inset: auto 12px 44px;
    z-index: 3;
    gap: 8px;
    width: fit-content;
    max-width: min(480px, 100% - 24px);
    margin: auto;
    padding-block: 4px;
    padding-inline: 12px 4px;
    overflow-wrap: anywhere;
  }
  .notice > .icon {
    color: var(--_danger);
  }

  @media (forced-colors: active) {
    /* The browser leaves an SVG any colour of its own. */
    .icon {
      color: inherit !important;
    }
    button[aria-pressed='true'],
    .item:is(:focus, [aria-selected='true']) {
      outline: 2px solid Highlight;
      outline-offset: -2px;
    }
  }
`;
