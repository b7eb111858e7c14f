import { css } from 'lit';

export const changesStyles = css`
  .panel {
    height: 100%;
    overflow: auto;
    outline: none;
    container-type: inline-size;
  }
  .heading {
    position: sticky;
    top: 0;
    z-index: 1;
    min-height: 32px;
    padding-inline: 12px;
    border-bottom: 1px solid var(--_border);
    background: var(--_surface);
  }
  button.change {
    display: flex;
    width: 100%;
    min-height: var(--_row);
    padding-inline: 12px;
    border-radius: 0;
  }
  .change .icon {
    color: var(--_accent);
  }
  .change.added .icon {
    color: light-dark(#15803d, #5fd68a);
  }
  .change.removed .icon {
    color: var(--_danger);
  }
  .more {
    margin: 8px 12px;
  }
  .empty {
    padding-block: 16px;
  }
  @container (width > 640px) {
    .conflict {
      grid-template-columns: minmax(0, 4fr) repeat(2, minmax(0, 3fr));
      gap: 16px;
      padding-block: 4px;
    }
  }
`;
