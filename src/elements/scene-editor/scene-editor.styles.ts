import { css } from 'lit';

export const sceneEditorStyles = css`
  :host {
    height: min(640px, 100vh);
    border: 1px solid var(--_border);
  }
  /* The page arranges its own children, and they keep its look. */
  :host(:state(arranged)) {
    height: auto;
    border: 0;
    color: inherit;
    background: none;
    font: inherit;
  }
  :host(:fullscreen:fullscreen) {
    overflow: auto;
    background: var(--_surface);
  }
  :host(:disabled) {
    opacity: 0.6;
  }
  .floating,
  .status {
    font: var(--_font);
  }
  .frame {
    container-type: size;
    contain-intrinsic-size: 960px 640px;
    height: 100%;
    overflow: clip;
    border-radius: inherit;
    isolation: isolate;
  }

  .status {
    position: absolute;
    inset: 0;
    z-index: 4;
    display: grid;
    grid-template-columns: minmax(0, 440px);
    place-content: start center;
    gap: 8px;
    padding: 52px 12px 0;
    outline: none;
    color: var(--_text);
    pointer-events: none;
  }
  /* Around the page's own children it may be lower than one banner, and must not clip it. */
  :host(:not(:state(arranged))) .status {
    overflow-y: auto;
  }
  .status > * {
    pointer-events: auto;
  }
  .progress {
    position: absolute;
    inset: 0;
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 8px;
    color: var(--_muted);
    background: var(--_surface);
  }
  /* The compositor runs this one, so it goes on while parsing holds the page. */
  .progress progress:indeterminate {
    animation: pulse 0.7s infinite alternate;
  }
  @keyframes pulse {
    to {
      opacity: 0.35;
    }
  }
  .banner {
    position: relative;
    display: flex;
    align-items: start;
    gap: 8px;
    padding: 12px;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) + 3px);
    background: var(--_surface);
    box-shadow: var(--_shadow);
    overflow-wrap: anywhere;
  }
  .banner > .icon {
    color: var(--_accent);
  }
  .banner[role='alert'] > .icon {
    color: var(--_danger);
  }
  .banner .muted {
    margin-top: 4px;
  }
  .banner .row {
    gap: 8px;
    margin-top: 8px;
  }
  .banner .icon-button {
    margin: -4px;
  }
`;
