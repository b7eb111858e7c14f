import { css } from 'lit';

export const toolbarStyles = css`
  :host {
    container-type: inline-size;
    contain-intrinsic-inline-size: 760px;
  }
  .bar {
    flex-wrap: wrap;
    gap: 4px 12px;
    padding: 6px 8px;
  }
  .bar div {
    gap: 2px;
  }
  .bar button {
    min-width: var(--_row);
    min-height: var(--_row);
  }
  .bar .options {
    flex: 1 1 268px;
    gap: 12px;
    min-width: 0;
    max-width: fit-content;
  }
  label {
    white-space: nowrap;
  }
  select {
    width: 160px;
    text-overflow: ellipsis;
  }
  .bar .end {
    gap: 12px;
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
  @container (width < 720px) {
    .bar .options {
      flex-basis: 100%;
      order: 1;
      max-width: none;
    }
  }
  /* One row holds either the history or the controls of a running game. */
  @container (width < 480px) {
    .bar,
    .bar .end {
      gap: 4px;
    }
    .save {
      margin: 0;
      padding: 0 8px;
    }
    .still [part='play'] > :not(:first-child),
    .live [part='history'] .icon-button {
      display: none;
    }
  }
  @container (width < 400px) {
    .bar {
      padding-inline: 4px;
    }
    .bar div {
      gap: 0;
    }
    .bar,
    .bar .end {
      gap: 2px;
    }
  }
`;
