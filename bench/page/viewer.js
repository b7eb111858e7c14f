// The viewer's own bundle, at the same size as the peers.
import { HEIGHT, WIDTH } from './clock.js';

export const prepare = (text) => text;

await import(new URLSearchParams(location.search).get('library'));

export async function open(text, camera) {
  const viewer = document.createElement('scene-viewer');
  const json = Object.assign(document.createElement('script'), { type: 'application/json', text });
  Object.assign(viewer, { assets: '/', camera });
  Object.assign(viewer.style, { width: `${WIDTH}px`, height: `${HEIGHT}px` });
  viewer.append(json);
  document.querySelector('#game').replaceWith(viewer);
  await viewer.drawComplete;
  return {
    canvas: viewer.shadowRoot.querySelector('canvas'),
    look: (to) => (viewer.camera = to),
    settle: () => viewer.drawComplete,
  };
}
