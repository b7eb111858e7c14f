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

  .layout {
    display: grid;
    grid-template:
      'toolbar toolbar toolbar toolbar toolbar' auto
      'explorer start viewport end inspector' minmax(0, 1fr)
      / min(var(--_start, 248px), 35%) 1px minmax(0, 1fr) 1px min(var(--_end, 296px), 45%);
    height: 100%;
  }
  .layout > * {
    width: auto;
    height: auto;
    min-height: 0;
  }
  scene-toolbar {
    grid-area: toolbar;
    border-bottom: 1px solid var(--_border);
  }
  template-explorer {
    grid-area: explorer;
  }
  scene-viewport {
    grid-area: viewport;
  }
  actor-inspector {
    grid-area: inspector;
  }
  .splitter {
    position: relative;
    z-index: 2;
    outline: none;
    background: var(--_border);
    cursor: col-resize;
    touch-action: none;
    user-select: none;
  }
  .splitter::after {
    content: '';
    position: absolute;
    inset: 0 -3px;
  }
  .splitter:is(:hover, :active, :focus-visible) {
    outline: 1px solid var(--_accent);
    outline-offset: 0;
    background: var(--_accent);
  }
  .start {
    grid-area: start;
  }
  .end {
    grid-area: end;
  }
  .sheet {
    grid-area: sheet;
    cursor: row-resize;
  }
  .sheet::after {
    inset: -6px 0 -4px;
  }
  .sheet,
  .switch {
    display: none;
  }

  @container (width < 880px) {
    .layout {
      grid-template:
        'toolbar toolbar toolbar' auto
        'viewport end switch' auto
        'viewport end inspector' minmax(0, 1fr)
        / minmax(0, 1fr) 1px min(var(--_end, 280px), 60%);
    }
    template-explorer {
      grid-area: inspector;
    }
    .start {
      display: none;
    }
  }
  @container (width < 560px) or ((width < 880px) and (height < 520px)) {
    .showing-explorer actor-inspector,
    .showing-inspector template-explorer {
      display: none;
    }
    .switch {
      display: flex;
      grid-area: switch;
      padding: 4px 8px;
      border-bottom: 1px solid var(--_border);
    }
    .switch button {
      flex: 1;
      font-weight: 500;
    }
    .switch [aria-pressed='false'] {
      color: var(--_muted);
      background: none;
    }
  }
  @container (560px <= width < 880px) and (height >= 520px) {
    .layout {
      grid-template-areas:
        'toolbar toolbar toolbar'
        'viewport end explorer'
        'viewport end sheet'
        'viewport end inspector';
      grid-template-rows: auto minmax(0, 1fr) 1px min(var(--_sheet, 52%), 70%);
    }
    template-explorer {
      grid-area: explorer;
    }
    .sheet {
      display: block;
    }
  }
  @container (width < 560px) {
    .layout {
      grid-template:
        'toolbar' auto
        'viewport' minmax(0, 1fr)
        'sheet' 1px
        'switch' auto
        'inspector' min(var(--_sheet, 36%), 70%)
        / minmax(0, 1fr);
    }
    .end {
      display: none;
    }
    .sheet {
      display: block;
    }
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
  @media (forced-colors: active) {
    .splitter {
      background: CanvasText;
    }
  }
`;
