import { css } from 'lit';

/** The `--scene-*` properties are the host's to set; styles read only the `--_*` ones. */
export const themeStyles = css`
  :host {
    --_surface: var(--scene-surface, light-dark(#fff, #25272c));
    --_canvas: var(--scene-canvas, light-dark(#e9ebef, #191a1e));
    --_text: var(--scene-text, light-dark(#1c1f26, #e9ebf0));
    --_muted: var(--scene-muted, light-dark(#596070, #a5abb8));
    --_border: var(--scene-border, light-dark(#e1e3e8, #383b43));
    --_accent: var(--scene-accent, light-dark(#1560d4, #74b0ff));
    --_instance: var(--scene-instance, light-dark(#7638d6, #c6a5ff));
    --_danger: var(--scene-danger, light-dark(#c0262d, #ff948e));
    --_warning: var(--scene-warning, light-dark(#8a5300, #f2c063));
    --_radius: var(--scene-radius, 5px);
    --_font: var(--scene-font, 12px/16px Inter, system-ui, sans-serif);
    --_field: color-mix(in srgb, var(--_text) 6%, var(--_surface));
    --_hover: color-mix(in srgb, var(--_text) 10%, var(--_surface));
    --_selected: color-mix(in srgb, var(--_accent) 14%, var(--_surface));
    --_shadow: 0 0 0 1px var(--_border), 0 8px 24px light-dark(#0002, #0007);
    /* Spacing is in steps of 4px; rows are 28px and the controls in them 24px. */
    --_row: 28px;
    --_control: 24px;
    /* The sides of the page's direction, which a line of text need not share. */
    --_line-start: left;
    --_line-end: right;
    --_turn-down: 90deg;

    position: relative;
    display: block;
    box-sizing: border-box;
    min-width: 0;
    color: var(--_text);
    background: var(--_surface);
    font: var(--_font);
    letter-spacing: normal;
    text-align: var(--_line-start);
    text-transform: none;
    white-space: normal;
    accent-color: var(--_accent);
  }
  :host(:dir(rtl)) {
    --_line-start: right;
    --_line-end: left;
    --_turn-down: -90deg;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
    scrollbar-width: thin;
    /* Numbers, keys and names read in their own direction, whatever the page's. */
    unicode-bidi: plaintext;
  }
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  h2,
  h3,
  p {
    margin: 0;
    font: inherit;
  }
  h2,
  h3,
  b {
    font-weight: 600;
  }
  .icon {
    flex: none;
    width: 16px;
    height: 16px;
    stroke-width: 1.75;
  }
  .icon.directed:dir(rtl) {
    scale: -1 1;
  }
  .muted {
    color: var(--_muted);
  }
  .truncate {
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  .grow {
    flex: 1;
    min-width: 0;
  }
  .empty {
    display: grid;
    justify-items: center;
    gap: 8px;
    padding: 32px 16px;
    color: var(--_muted);
    text-align: center;
  }
  .floating {
    display: contents;
  }
  .visually-hidden {
    position: absolute;
    top: 0;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
`;
