import { css } from 'lit';

export const viewportStyles = css`
  :host {
    container-type: size;
    contain-intrinsic-size: 640px 400px;
    min-height: 0;
    background: var(--_canvas);
  }
  .surface {
    position: absolute;
    inset: 0;
    overflow: hidden;
    direction: ltr;
    /* Outlines lie on the game's art, which may be dark or light in either theme. */
    color: var(--scene-accent, #1a9bff);
    transition: color 1ms;
    forced-color-adjust: none;
    outline: none;
    touch-action: pan-y;
    -webkit-user-select: none;
    user-select: none;
  }
  .surface.keeps-fingers {
    touch-action: none;
  }
  .surface:focus-visible:not(.pointed)::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 2px solid;
  }
  .surface[inert] {
    visibility: hidden;
  }
  .game:not(:empty) {
    position: absolute;
    inset: 0;
    direction: ltr;
  }
  .top,
  .bottom,
  .empty {
    position: absolute;
    pointer-events: none;
  }
  .top {
    inset: 8px;
    display: flex;
    align-items: start;
    gap: 4px;
  }
  .bottom {
    inset: auto 8px 8px;
  }
  .card {
    min-width: 0;
    padding: 6px 8px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) + 3px);
    background: var(--_surface);
    font-variant-numeric: tabular-nums;
  }
  .card.row,
  button,
  details,
  [role='alert'] {
    pointer-events: auto;
  }
  .card.row {
    gap: 2px;
    padding: 2px;
  }
  .card.row button {
    flex: initial;
    background: none;
  }
  b {
    color: var(--_text);
  }
  nav b {
    padding-block: 0;
    padding-inline: 4px 8px;
    color: var(--_instance);
  }
  .play,
  .blank {
    display: grid;
    gap: 4px;
    max-width: 420px;
    max-height: 60%;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  .play p {
    color: var(--_danger);
  }
  details {
    max-height: 4.5lh;
    overflow: auto;
    color: var(--_muted);
  }
  .empty {
    inset: 0;
    gap: 4px;
    width: fit-content;
    max-width: min(280px, 90%);
    height: fit-content;
    margin: auto;
    padding: 16px 24px;
  }
  .controls {
    flex: none;
    margin-inline-start: auto;
  }
  .controls input {
    width: 40px;
    text-align: center;
  }
  .zoom {
    min-width: 52px;
  }
  @container (width < 330px) {
    [part='coordinates'] {
      display: none;
    }
  }
`;
