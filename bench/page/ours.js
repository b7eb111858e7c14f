// The built bundle, with all its panels around a viewport of the same size as the peers'.
import { finishDrawing } from './clock.js';

export const prepare = (text) => text;

const element = document.createElement('scene-editor');
element.toggleAttribute('ephemeral');
element.setAttribute('assets', '/');
for (const tag of ['template-explorer', 'scene-toolbar', 'scene-viewport', 'actor-inspector']) {
  element.append(document.createElement(tag));
}
export const library = await import(new URLSearchParams(location.search).get('library'));
document.querySelector('#game').replaceWith(element);
export const viewport = element.querySelector('scene-viewport');
export const explorer = element.querySelector('template-explorer');
export const inspector = element.querySelector('actor-inspector');
await element.loadComplete;
await viewport.drawComplete;
export const { editor } = element;

export async function open(text, camera) {
  element.value = text;
  await element.loadComplete;
  viewport.camera = camera;
  await viewport.drawComplete;
  const canvas = viewport.shadowRoot.querySelector('canvas');
  finishDrawing(canvas);
  return { canvas, look: (to) => (viewport.camera = to), settle: () => viewport.drawComplete };
}

/** Gives the viewport all of the window that the panels leave. */
export async function fillWindow() {
  element.classList.add('filling');
  await viewport.drawComplete;
}
