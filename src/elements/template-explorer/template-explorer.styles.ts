import { css } from 'lit';

export const explorerStyles = css`
  /* The size holds only where the page gives none: a flex or grid parent still stretches it. */
  :host {
    contain: size;
    contain-intrinsic-size: 260px 420px;
    min-height: 0;
  }
  .panel {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
  }
  [role='tablist'] {
    flex: none;
    gap: 2px;
    height: 40px;
    padding: 0 8px;
    border-bottom: 1px solid var(--_border);
    overflow: auto hidden;
  }
  [role='tab'] {
    color: var(--_muted);
    background: none;
    font-weight: 500;
  }
  [role='tab'][aria-selected='true'] {
    color: var(--_text);
    background: var(--_field);
  }
  .end {
    margin-inline-start: auto;
    padding: 0 4px;
  }
  button.warning:is(*, :enabled:hover),
  .problem .icon {
    color: var(--_warning);
  }
  button.error:is(*, :enabled:hover) {
    color: var(--_danger);
  }
  .body {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .tools {
    padding: 8px;
  }
  .banner {
    flex: none;
    min-height: var(--_row);
    margin: 0 8px 8px;
    padding-block: 0;
    padding-inline: 8px 2px;
    border-radius: var(--_radius);
    background: var(--_selected);
  }
  .list {
    flex: 1;
    padding: 0 4px;
    outline: none;
    overflow: hidden auto;
    overflow-anchor: none;
    contain: strict;
    cursor: default;
    -webkit-user-select: none;
    user-select: none;
    -webkit-touch-callout: none;
  }
  .rows {
    position: relative;
    overflow: clip;
  }
  .node {
    position: absolute;
    display: flex;
    align-items: center;
    gap: 2px;
    width: 100%;
    height: 28px;
    padding-inline: var(--_indent, 0) 4px;
    border-radius: var(--_radius);
    outline-offset: -1px;
  }
  .pinned {
    position: sticky;
    z-index: 1;
    border-radius: 0;
    background: var(--_surface);
    /* Rows scroll under it, and without an edge they would look cut off. */
    box-shadow: 0 1px 0 var(--_border);
  }
  .node:hover {
    background: var(--_field);
  }
  .node[aria-selected='true'] {
    background: var(--_selected);
  }
  .list:focus-visible .active,
  [data-drop='inside'] {
    outline: 1px solid var(--_accent);
  }
  :is([data-drop='before'], [data-drop='after'])::after {
    content: '';
    position: absolute;
    inset-inline: calc(var(--_indent) + 18px) 0;
    top: 0;
    border-top: 2px solid var(--_accent);
  }
  .node[data-drop='after']::after {
    top: 26px;
  }
  .name {
    padding-inline-start: 3px;
  }
  .name span {
    padding-inline-start: 8px;
    color: var(--_muted);
  }
  .scene .name {
    font-weight: 500;
  }
  [aria-current] :is(.name, .kind) {
    color: var(--_accent);
    font-weight: 600;
  }
  .badge,
  .node .thumbnail {
    display: grid;
    flex: none;
    place-items: center;
    width: 20px;
    height: 20px;
    color: var(--_muted);
  }
  .node .thumbnail {
    border-radius: 3px;
    outline: 1px solid var(--_border);
    background: var(--_canvas);
  }
  .node canvas {
    width: 100%;
    min-width: 0;
  }
  .node .icon {
    width: 14px;
    height: 14px;
  }
  .twisty {
    width: 16px;
    height: 100%;
  }
  .twisty .icon {
    width: 12px;
  }
  [aria-expanded='true'] .twisty .icon {
    rotate: var(--_turn-down);
  }
  .leaf {
    visibility: hidden;
  }
  :is(.instance, .inherited, .variant, .nested) :is(.name, .kind) {
    color: var(--_instance);
  }
  .instance .kind .icon {
    fill: currentColor;
    scale: 0.9;
  }
  .missing :is(.name, .kind) {
    color: var(--_danger);
  }
  .node.faded :is(.name, .kind) {
    color: var(--_muted);
    font-style: italic;
  }
  .trailing {
    display: flex;
    align-items: center;
  }
  .mark {
    flex: none;
    width: 8px;
    height: 8px;
    margin-inline: 2px;
    border-radius: 50%;
    background: currentColor;
    forced-color-adjust: none;
  }
  .toggle:hover {
    color: var(--_text);
  }
  .node:not(:hover) .off {
    display: none;
  }
  .node:not(:hover) .toggle:not(.off) + .off {
    display: grid;
    visibility: hidden;
  }
  @media (hover: none) {
    .node[aria-selected='true'] .trailing .toggle.off {
      display: grid;
      visibility: visible;
    }
  }
  .count {
    min-width: 20px;
    padding-inline-end: 4px;
    color: var(--_muted);
    font-variant-numeric: tabular-nums;
    text-align: var(--_line-end);
  }
  .rename {
    padding: 3px 2px;
    background: var(--_surface);
    -webkit-user-select: text;
    user-select: text;
  }

  .palette .node {
    flex-direction: column;
    gap: 4px;
    height: 92px;
    padding: 4px;
    text-align: center;
  }
  .palette .twisty {
    display: none;
  }
  .palette .thumbnail {
    width: 100%;
    height: 52px;
  }
  .palette canvas {
    width: 48px;
  }
  .palette :is(.name, .rename) {
    flex: none;
    width: 100%;
    max-height: 28px;
    padding: 0;
    font-size: 11px;
    line-height: 14px;
    white-space: normal;
  }
  .palette .trailing {
    position: absolute;
    inset: 4px 4px auto auto;
    flex-direction: column-reverse;
    align-items: end;
    font-size: 10px;
  }
  .palette .count {
    min-width: 0;
    padding: 0 3px;
    border-radius: 3px;
    background: var(--_canvas);
  }

  .problems {
    margin: 0;
    padding: 4px;
    overflow: auto;
    list-style: none;
  }
  .problem {
    align-items: start;
    gap: 8px;
    width: 100%;
    padding: 6px 7px;
    background: none;
    text-align: var(--_line-start);
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .problem .muted {
    display: block;
  }
  [data-severity='error'] .problem .icon {
    color: var(--_danger);
  }
  .fixes {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    margin: 0 32px 8px;
  }

  @media (forced-colors: active) {
    .list .node[aria-selected='true'] .name {
      forced-color-adjust: none;
      color: HighlightText;
      background: Highlight;
    }
    .name span {
      color: inherit;
    }
    [role='tab'][aria-selected='true'] {
      outline: 2px solid Highlight;
      outline-offset: -2px;
    }
    .list:focus-visible .active,
    .node[data-drop='inside'] {
      outline: 2px dashed CanvasText;
    }
  }
`;
