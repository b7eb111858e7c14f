import { wheeled } from '../../tools/camera.js';
import type { CanvasView } from './canvas-view.js';

export function listenToWheel(view: CanvasView): void {
  const { driver } = view;
  view.on(['wheel'], (event) => {
    // A pinch never scrolls, so the page has no claim to it.
    const isOurs = view.attention.isHeld || driver.isPressed || event.ctrlKey;
    if (view.isPlaying || !isOurs) return;
    event.preventDefault();
    view.camera = wheeled(view.camera, event, view.track(event));
    driver.move();
  });
}
