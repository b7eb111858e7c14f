import { css } from 'lit';

export const tilePanelStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  .bar {
    flex: none;
    flex-wrap: wrap;
    gap: 2px 1px;
    min-height: 32px;
    padding: 4px 8px;
  }
  .bar h3 {
    padding-inline-end: 8px;
  }
  .ruled {
    border-top: 1px solid var(--_border);
  }
  .bar select {
    margin-inline-end: 4px;
  }
  .ground {
    max-width: 140px;
    margin-inline-end: 2px;
  }
  .ground svg {
    flex: none;
    width: 8px;
    height: 8px;
  }

  .palette {
    flex: 1;
    min-height: 96px;
    padding: 2px 8px 8px;
    overflow: auto;
  }
  .sheet {
    position: relative;
    direction: ltr;
    background: repeating-conic-gradient(var(--_field) 0 25%, var(--_hover) 0 50%) 0 0 / 12px 12px;
    touch-action: none;
    -webkit-user-select: none;
    user-select: none;
  }
  .sheet:focus-visible {
    outline-offset: 0;
  }
  .sheet canvas {
    display: block;
    width: 100%;
    image-rendering: pixelated;
  }
  .sheet svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: visible;
    pointer-events: none;
  }
  .sheet path {
    vector-effect: non-scaling-stroke;
  }
  .grid {
    fill: none;
    stroke: #8894a860;
  }
  .preview {
    justify-self: center;
  }
  .preview .grid {
    stroke: var(--_accent);
  }
  .chosen {
    fill: #3b9eff40;
    stroke: #3b9eff;
    stroke-width: 2;
  }
  .chosen.terrain {
    fill: none;
    stroke-width: 1;
  }
  .marks {
    opacity: 0.65;
  }
  .members {
    fill: #fff;
    stroke: #000a;
  }
  .help {
    position: sticky;
    left: 0;
    padding-top: 8px;
  }
  .items {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(64px, 1fr));
    gap: 4px;
  }
  .items button {
    flex-direction: column;
    padding: 4px;
  }
  .items span {
    max-width: 100%;
  }
  .items canvas {
    width: 40px;
    height: 40px;
    object-fit: contain;
  }

  .layers {
    flex: none;
    max-height: 30%;
    padding-bottom: 4px;
    overflow: auto;
  }
  .layer {
    gap: 1px;
    height: var(--_row);
    padding-inline-end: 8px;
  }
  .layer.active {
    background: var(--_selected);
  }
  .layer .name:is(*, :enabled:hover) {
    flex: 1;
    justify-content: start;
    height: 100%;
    background: none;
  }
  .layer:not(.active, :hover, :focus-within) [aria-pressed='false'] {
    opacity: 0.35;
  }
  .between {
    padding: 2px 9px;
    font-size: 11px;
  }

  .fields {
    display: grid;
    gap: 8px;
  }
  .field {
    display: grid;
    flex: 1;
    gap: 2px;
    min-width: 0;
    color: var(--_muted);
  }
  .field > * {
    width: 100%;
    color: var(--_text);
  }
  .count {
    text-align: center;
  }
`;
