import { css } from 'lit';

export const toolbarStyles = css`
  .bar {
    flex-wrap: wrap;
    gap: 4px 12px;
    padding: 6px 8px;
  }
  .bar > .row {
    gap: 2px;
  }
  .bar button {
    min-width: var(--_row);
    min-height: var(--_row);
  }
  .bar > .options {
    flex-wrap: wrap;
    gap: 4px 12px;
  }
  label {
    white-space: nowrap;
  }
  select {
    width: clamp(96px, 14vw, 160px);
    text-overflow: ellipsis;
  }
  .play {
    margin-inline-start: auto;
  }
  .save {
    position: relative;
    margin-inline: 4px;
    padding: 0 12px;
  }
  .dirty::after {
    content: '';
    position: absolute;
    inset: -3px -3px auto auto;
    border: 4px solid var(--_accent);
    border-radius: 50%;
  }
`;
