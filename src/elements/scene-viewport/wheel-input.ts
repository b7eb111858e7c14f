import { zoomAbout } from '../../tools/camera.js';
import type { CanvasView } from './canvas-view.js';

/** Pixels of wheel that double the zoom. A trackpad's pinch comes as a wheel with small steps. */
const WHEEL_DOUBLING = 400;
const PINCH_DOUBLING = 80;
const MAX_PINCH_STEP = 50;
/** Pixels for a wheel that counts in lines. */
const LINE = 32;

export function listenToWheel(view: CanvasView): void {
  const { driver } = view;
  view.on(['wheel'], (event) => {
    // A pinch never scrolls, so the page has no claim to it.
    const isOurs = view.attention.isHeld || driver.isPressed || event.ctrlKey;
    if (view.isPlaying || !isOurs) return;
    event.preventDefault();
    const screen = view.track(event);
    const { camera } = view;
    const unit = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : LINE;
    const x = event.deltaX * unit;
    const y = event.deltaY * unit;
    if (event.shiftKey || Math.abs(x) > Math.abs(y)) {
      view.camera = { ...camera, x: camera.x + (x || y) / camera.zoom };
    } else {
      const isPinch = event.ctrlKey && Math.abs(y) < MAX_PINCH_STEP;
      const doublings = -y / (isPinch ? PINCH_DOUBLING : WHEEL_DOUBLING);
      view.camera = zoomAbout(camera, 2 ** doublings, screen);
    }
    driver.move();
  });
}
