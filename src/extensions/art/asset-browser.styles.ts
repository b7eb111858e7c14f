import { css } from 'lit';

export const assetBrowserStyles = css`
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
  .tools {
    padding: 8px;
  }
  .list {
    position: relative;
    flex: 1;
    min-height: 72px;
    padding: 0 4px 4px;
    outline: none;
    overflow: hidden auto;
  }
  .entry {
    gap: 8px;
    height: 36px;
    padding: 0 8px 0 4px;
    border-radius: var(--_radius);
    cursor: default;
    -webkit-user-select: none;
    user-select: none;
  }
  .entry.nested {
    padding-inline-start: 24px;
  }
  .entry.folder {
    gap: 4px;
    height: var(--_row);
    font-weight: 500;
  }
  .folder .icon {
    color: var(--_muted);
  }
  .folder[aria-expanded='true'] .icon {
    rotate: var(--_turn-down);
  }
  .entry:hover {
    background: var(--_field);
  }
  .entry[aria-selected='true'] {
    background: var(--_selected);
  }
  .list:focus-visible [aria-selected='true'],
  .list:focus-visible:not([aria-activedescendant]) {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .rename {
    width: 0;
  }
  .thumbnail {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    color: var(--_muted);
  }
  .thumbnail > * {
    grid-area: 1 / 1;
  }
  .thumbnail img {
    width: 28px;
    height: 28px;
    border-radius: 3px;
  }
  img {
    object-fit: contain;
    image-rendering: pixelated;
  }
  .checkered {
    background: repeating-conic-gradient(var(--_hover) 0 25%, var(--_field) 0 50%) 0 0 / 8px 8px;
  }
  .more {
    margin: 4px 8px;
  }
  .details {
    display: flex;
    flex-direction: column;
    gap: 4px;
    max-height: 55%;
    padding: 8px;
    border-top: 1px solid var(--_border);
    overflow: hidden auto;
  }
  .details > * {
    flex: none;
  }
  .large {
    position: relative;
    height: 112px;
    margin-bottom: 4px;
    padding: 8px;
    border-radius: var(--_radius);
  }
  .large img {
    width: 100%;
    height: 100%;
  }
  .large[data-size]::after {
    content: attr(data-size);
    position: absolute;
    inset: auto 4px 4px auto;
    padding: 0 4px;
    border-radius: 3px;
    color: var(--_muted);
    background: var(--_surface);
  }
  audio {
    width: 100%;
    height: 32px;
  }
  .use {
    justify-content: space-between;
    gap: 8px;
    width: calc(100% + 8px);
    margin: 0 -4px;
    padding: 0 3px;
    background: none;
  }
  @media (forced-colors: active) {
    .entry[aria-selected='true'] {
      outline: 2px solid Highlight;
      outline-offset: -2px;
    }
  }
`;
