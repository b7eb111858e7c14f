import { css } from 'lit';

export const dockLayoutStyles = css`
  .layout {
    --_start-track: min(var(--_start, 248px), 35%) 1px;
    --_end-track: 1px min(var(--_end, 296px), 45%);
    display: grid;
    grid-template:
      'toolbar toolbar toolbar toolbar toolbar' auto
      'start-dock start centre end end-dock' minmax(0, 1fr)
      / var(--_start-track) minmax(0, 1fr) var(--_end-track);
    height: 100%;
  }
  .no-start {
    --_start-track: 0 0;
  }
  .no-end {
    --_end-track: 0 0;
  }
  scene-toolbar {
    grid-area: toolbar;
    border-bottom: 1px solid var(--_border);
  }
  .centre,
  .dock {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .centre {
    grid-area: centre;
  }
  .dock.start {
    grid-area: start-dock;
  }
  .dock.end {
    grid-area: end-dock;
  }
  .dock.bottom {
    flex: none;
    height: min(var(--_bottom, min(280px, 45%)), 70%);
  }
  :is(.folded, .no-bottom) .dock.bottom {
    height: auto;
  }
  .docked {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    flex: 1;
    min-height: 0;
    overflow: auto;
  }
  scene-viewport,
  .docked > * {
    flex: 1;
    width: auto;
    height: auto;
    min-height: 0;
  }
  .docked:not(.front),
  .folded .bottom .docked,
  .no-end > .splitter.end,
  .splitter.sheet,
  .switch {
    display: none;
  }

  .switch,
  .dock-tabs {
    flex: none;
    gap: 2px;
    padding: 4px 8px;
    border-bottom: 1px solid var(--_border);
    overflow: auto hidden;
  }
  .folded .bottom .dock-tabs {
    border-top: 1px solid var(--_border);
    border-bottom: 0;
  }
  :is(.switch, .dock-tabs) button {
    font-weight: 500;
  }
  :is(.switch, .dock-tabs) [aria-pressed='false'] {
    color: var(--_muted);
    background: none;
  }
  .switch button {
    flex: 1 0 auto;
  }
  .dock-tabs .icon-button {
    margin-inline-start: auto;
  }

  .splitter {
    position: relative;
    z-index: 2;
    outline: none;
    background: var(--_border);
    cursor: col-resize;
    touch-action: none;
    -webkit-user-select: none;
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
  .splitter.start {
    grid-area: start;
  }
  .splitter.end {
    grid-area: end;
  }
  .splitter.sheet {
    grid-area: sheet;
  }
  .splitter.bottom {
    flex: 0 0 1px;
  }
  .splitter:is(.sheet, .bottom) {
    cursor: row-resize;
  }
  .splitter:is(.sheet, .bottom)::after {
    inset: -6px 0 -4px;
  }

  /* The side docks share one column. */
  @container (width < 880px) {
    .layout {
      --_end-track: 1px min(var(--_end, 280px), 60%);
      grid-template:
        'toolbar toolbar toolbar' auto
        'centre end start-dock' minmax(0, 1fr)
        'centre end sheet' 1px
        'centre end end-dock' min(var(--_sheet, 52%), 70%)
        / minmax(0, 1fr) var(--_end-track);
    }
    .splitter.start {
      display: none;
    }
    .no-end > .splitter.end,
    .splitter.sheet {
      display: block;
    }
  }
  @container (560px <= width < 880px) and (height >= 520px) {
    .no-start {
      grid-template-rows: auto 0 0 minmax(0, 1fr);
    }
    .no-end {
      grid-template-rows: auto minmax(0, 1fr) 0 0;
    }
    .no-start.no-end {
      --_end-track: 0 0;
    }
    :is(.no-start, .no-end) > .splitter.sheet {
      display: none;
    }
  }

  /* One panel shows at a time, whatever its dock. */
  @container (width < 560px) or ((width < 880px) and (height < 520px)) {
    .layout {
      grid-template:
        'toolbar toolbar toolbar' auto
        'centre end switch' auto
        'centre end panel' minmax(0, 1fr)
        / minmax(0, 1fr) var(--_end-track);
    }
    .centre,
    .dock {
      display: contents;
    }
    scene-viewport {
      grid-area: centre;
    }
    .switch {
      display: flex;
      grid-area: switch;
    }
    .layout .dock .docked.only {
      display: grid;
      grid-area: panel;
    }
    .docked,
    .dock-tabs,
    .splitter:is(.sheet, .bottom) {
      display: none;
    }
    .no-start.no-end.no-bottom {
      grid-template: 'toolbar' auto 'centre' minmax(0, 1fr) / minmax(0, 1fr);
    }
  }
  @container (width < 560px) {
    .layout {
      grid-template:
        'toolbar' auto
        'centre' minmax(0, 1fr)
        'sheet' 1px
        'switch' auto
        'panel' min(var(--_sheet, 36%), 70%)
        / minmax(0, 1fr);
    }
    .layout > .splitter.end {
      display: none;
    }
    .splitter.sheet {
      display: block;
    }
  }

  @media (forced-colors: active) {
    .splitter {
      background: CanvasText;
    }
  }
`;
