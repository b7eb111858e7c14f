import { html, type TemplateResult } from 'lit';
import { Minus, Pause, Play, Plus, RotateCcw, type IconNode } from 'lucide';
import { icon } from '../shared/icon.js';
import type { viewerStrings } from '../strings/viewer.js';
import { zoomIn, zoomOut } from './keys.js';
import type { Showing } from './showing.js';

export type ViewerKey = keyof typeof viewerStrings;

export function renderControls(
  showing: Showing,
  picture: HTMLElement,
  t: (key: ViewerKey) => string,
): TemplateResult {
  const button = (node: IconNode, key: ViewerKey, run: () => void, isOff = false): TemplateResult =>
    html`<button
      type="button"
      part="button"
      title=${t(key)}
      aria-label=${t(key)}
      ?disabled=${isOff}
      @click=${run}
    >
      ${icon(node)}
    </button>`;
  const togglePlay = (): void => {
    showing.togglePlay();
    if (showing.isGame) picture.focus({ preventScroll: true });
  };
  const { isPlaying, isSteered } = showing;
  return html`<div class="controls" part="controls">
    ${button(isPlaying ? Pause : Play, isPlaying ? 'viewer.pause' : 'viewer.play', togglePlay)}
    ${button(Minus, 'viewer.zoomOut', () => zoomOut(showing), isSteered)}
    ${button(Plus, 'viewer.zoomIn', () => zoomIn(showing), isSteered)}
    ${button(RotateCcw, 'viewer.reset', () => showing.reset())}
  </div>`;
}
