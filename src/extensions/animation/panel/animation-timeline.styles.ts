import { css } from 'lit';

export const timelineStyles = css`
  :host {
    --_column: 64px;
    min-height: 0;
    container-type: inline-size;
  }
  .panel {
    display: flex;
    flex-direction: column;
    height: 100%;
    min-height: 160px;
    outline: none;
  }
  .bar {
    flex: none;
    flex-wrap: wrap;
    gap: 4px 12px;
    padding: 4px 8px;
    border-bottom: 1px solid var(--_border);
  }
  .bar select {
    max-width: 128px;
  }
  .bar .last {
    margin-inline-start: auto;
  }
  .tab[aria-pressed='false'] {
    color: var(--_muted);
    background: none;
  }
  .speed input {
    width: 44px;
  }
  .recording .transport button[aria-pressed='true']:nth-of-type(2) {
    color: var(--_danger);
  }
  input[type='number'] {
    appearance: textfield;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
  .held {
    color: var(--_muted);
  }
  .body {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .note {
    flex: none;
    gap: 8px;
    min-height: 22px;
    padding: 0 8px;
    border-top: 1px solid var(--_border);
    color: var(--_instance);
  }
  .note button {
    min-height: 20px;
    padding: 0 4px;
    background: none;
    text-decoration: underline;
  }
  .note.recording {
    color: var(--_danger);
  }

  /* Time runs from left to right in every language. */
  .grid {
    overflow: auto;
    direction: ltr;
  }
  .line {
    display: flex;
    width: max-content;
    min-width: 100%;
  }
  .head {
    position: sticky;
    top: 0;
    z-index: 2;
    border-bottom: 1px solid var(--_border);
    background: var(--_surface);
  }
  .label {
    position: sticky;
    left: 0;
    z-index: 1;
    flex: none;
    width: min(208px, 36cqw);
    padding: 0 4px 0 8px;
    border-right: 1px solid var(--_border);
    background: var(--_surface);
  }
  .head .label {
    display: flex;
    align-items: end;
    padding-bottom: 4px;
  }
  .fault {
    color: var(--_warning);
  }
  .cells {
    display: grid;
    grid-auto-columns: var(--_column);
    grid-auto-flow: column;
  }
  .line > .cells > div {
    height: var(--_row);
    padding: 2px;
  }
  .line > .cells :is(input, select) {
    width: 100%;
    height: 100%;
    text-align: center;
  }
  .line > .cells select {
    padding-inline: 2px;
    appearance: none;
    background-image: none;
  }
  .line > .cells .held {
    background-color: transparent;
  }
  .color {
    gap: 0;
    height: 100%;
  }
  .color input {
    padding: 0 2px;
  }
  .color .held {
    opacity: 0.35;
  }
  .ruler {
    color: var(--_muted);
    font-size: 10px;
    text-align: center;
    cursor: ew-resize;
    touch-action: none;
  }
  .ruler,
  .frames,
  .plane {
    -webkit-user-select: none;
    user-select: none;
  }
  .playhead {
    border-radius: 3px 3px 0 0;
    color: var(--_surface);
    background: var(--_accent);
  }
  .recording + .body .playhead {
    background: var(--_danger);
  }
  .frames {
    position: relative;
    outline: none;
  }
  .frames > div {
    display: grid;
    place-items: center;
    height: 48px;
  }
  .frames > [aria-selected='true'],
  .cells > .selected {
    background: var(--_selected);
  }
  .frames:focus-visible > [aria-selected='true'] {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .frames[data-dragging]::after {
    content: '';
    position: absolute;
    inset-block: 0;
    left: calc(var(--gap) * var(--_column) - 1px);
    border-left: 2px solid var(--_accent);
  }
  canvas {
    display: block;
    width: 40px;
    height: 40px;
    border-radius: 3px;
    background: var(--_canvas);
  }
  .sheet {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-content: start;
    gap: 4px;
    width: min(212px, 35cqw);
    padding: 4px 8px;
    border-inline-start: 1px solid var(--_border);
    overflow: auto;
  }
  .sheet p {
    width: 100%;
  }
  .sheet button {
    padding: 1px;
  }

  .machine {
    display: flex;
    flex-direction: column;
  }
  .graph {
    flex: 1;
    min-height: 0;
    outline: none;
    overflow: auto;
    background: var(--_canvas);
    direction: ltr;
  }
  .plane {
    position: relative;
  }
  .plane > svg {
    display: block;
    width: 100%;
    height: 100%;
    fill: none;
    stroke-width: 1.25;
  }
  .arrow {
    color: color-mix(in srgb, var(--_muted) 60%, var(--_canvas));
    stroke: currentColor;
    cursor: pointer;
  }
  .arrow:is(.leaving, :hover) {
    color: var(--_text);
  }
  .arrow.chosen {
    color: var(--_accent);
    stroke-width: 2;
  }
  .arrow .reach {
    stroke: transparent;
    stroke-width: 9;
  }
  .arrow .tip {
    fill: currentColor;
  }
  .drawing {
    stroke: var(--_accent);
    stroke-dasharray: 4 3;
  }
  .node {
    position: absolute;
    height: 26px;
    border-color: var(--_border);
    background: var(--_surface);
    translate: -50% -50%;
    touch-action: none;
  }
  .node[aria-pressed='true'] {
    border-color: var(--_accent);
  }
  .node .icon {
    width: 12px;
    height: 12px;
  }
  .trials {
    flex: none;
    gap: 8px;
    padding: 4px 8px;
    border-top: 1px solid var(--_border);
    overflow: auto hidden;
    white-space: nowrap;
  }
  .trials input {
    width: 48px;
  }
  .trials label {
    flex: none;
  }
  .details {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 4px;
    width: min(280px, 50cqw);
    padding: 4px 8px;
    border-inline-start: 1px solid var(--_border);
    overflow: auto;
  }
  .details .row > :is(input, select),
  .transition {
    flex: 1;
    width: 0;
  }
  .details .substate > input:first-child {
    flex: 2;
  }
  .transition,
  .field > button,
  .comparison > button {
    justify-content: start;
  }
  .field {
    display: grid;
    grid-template-columns: 72px minmax(0, 1fr);
    align-items: center;
    gap: 4px;
  }
  .comparison {
    display: grid;
    grid-template-columns: 44px repeat(2, minmax(0, 1fr));
    gap: 4px;
  }
  .comparison > :first-child {
    grid-column: 1 / -1;
  }
  .layout {
    --_axis: linear-gradient(var(--_border) 0 0);
    position: relative;
    height: 32px;
    border-radius: var(--_radius);
    background: var(--_axis) center / 100% 1px no-repeat var(--_canvas);
    direction: ltr;
  }
  .layout.wide {
    height: 104px;
    background:
      var(--_axis) center / 100% 1px no-repeat,
      var(--_axis) center / 1px 100% no-repeat var(--_canvas);
  }
  .layout > * {
    position: absolute;
    translate: -50% -50%;
  }
  .layout button {
    max-width: 72px;
    min-height: 20px;
    padding: 0 6px;
    border-color: var(--_border);
  }
  .layout i {
    width: 10px;
    height: 10px;
    border: 2px solid var(--_danger);
    border-radius: 50%;
    pointer-events: none;
  }

  @media (forced-colors: active) {
    .playhead,
    .frames > [aria-selected='true'] {
      outline: 2px solid Highlight;
      outline-offset: -2px;
    }
  }
`;
