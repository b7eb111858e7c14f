import { css } from 'lit';

export const viewerStyles = css`
  :host {
    --_surface: var(--scene-surface, light-dark(#fff, #25272c));
    --_text: var(--scene-text, light-dark(#1c1f26, #e9ebf0));
    --_border: var(--scene-border, light-dark(#e1e3e8, #383b43));
    --_accent: var(--scene-accent, light-dark(#1560d4, #74b0ff));
    --_radius: var(--scene-radius, 5px);
    --_font: var(--scene-font, 12px/16px Inter, system-ui, sans-serif);

    position: relative;
    display: block;
    width: 100%;
    aspect-ratio: 16 / 9;
    overflow: hidden;
    isolation: isolate;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  .picture,
  .poster,
  .notes,
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  .picture {
    border-radius: inherit;
    outline: none;
    -webkit-tap-highlight-color: transparent;
  }
  .picture[tabindex] {
    cursor: grab;
    touch-action: pan-y;
    -webkit-user-select: none;
    user-select: none;
  }
  .picture[tabindex]:active {
    cursor: grabbing;
  }
  .picture[tabindex]:focus {
    touch-action: none;
  }
  .picture.game[tabindex] {
    cursor: auto;
  }
  /* It shows after a click too, because the focus is what takes the wheel from the page. */
  .picture:focus::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 2px solid var(--_accent);
    border-radius: inherit;
  }
  .poster {
    object-fit: contain;
    pointer-events: none;
  }
  .picture:has(~ .poster) canvas {
    visibility: hidden;
  }
  .notes {
    overflow: clip;
    pointer-events: none;
  }
  .pin {
    position: absolute;
    top: 0;
    left: 0;
    max-width: calc(100% - 12px);
  }
  ::slotted(*),
  .controls,
  .error {
    box-sizing: border-box;
    border-radius: var(--_radius);
    background: var(--_surface);
    box-shadow:
      0 0 0 1px var(--_border),
      0 1px 4px #0003;
    color: var(--_text);
    font: var(--_font);
  }
  ::slotted(*) {
    display: block;
    max-width: 240px;
    margin: 0;
    padding: 4px 8px;
    border: 0;
    pointer-events: auto;
  }
  .controls {
    position: absolute;
    inset-block-end: 8px;
    inset-inline-end: 8px;
    display: flex;
    padding: 2px;
  }
  button {
    display: grid;
    place-items: center;
    width: 28px;
    height: 28px;
    padding: 0;
    border: 0;
    border-radius: inherit;
    background: none;
    color: inherit;
    cursor: pointer;
    touch-action: manipulation;
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  button:enabled:hover {
    background: color-mix(in srgb, currentColor 10%, transparent);
  }
  button:focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .icon {
    width: 16px;
    height: 16px;
  }
  @media (pointer: coarse) {
    button {
      width: 36px;
      height: 36px;
    }
  }
  .error {
    position: absolute;
    inset: 0;
    width: fit-content;
    max-width: min(420px, 100% - 16px);
    height: fit-content;
    max-height: calc(100% - 16px);
    margin: auto;
    padding: 8px 12px;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  .error strong {
    display: block;
    color: var(--scene-danger, light-dark(#c0262d, #ff948e));
  }
`;
