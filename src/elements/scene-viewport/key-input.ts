import { handTool } from '../../tools/hand-tool.js';
import type { CanvasView } from './canvas-view.js';

const ARROWS = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

/** The keys that belong to the canvas itself: the game's, Space, arrows and modifiers. */
export function listenToKeys(view: CanvasView): void {
  const { surface, driver, player, on } = view;

  on(['keydown', 'keyup'], (event) => {
    const { key, code, shiftKey: shift, altKey: alt } = event;
    const isDown = event.type === 'keydown';
    const mod = event.ctrlKey || event.metaKey;
    if (!isDown) player.input.setKey(code, false);
    if (view.isPlaying) {
      if (!isDown) return;
      player.input.setKey(code, true);
      // Tab is the way out, and the browser keeps its own keys.
      if (!mod && !/^(Tab|F\d+)$/.test(key)) event.preventDefault();
      return;
    }
    const arrow = ARROWS.get(key);
    if (key === ' ') {
      driver.useInstead(isDown ? handTool : undefined);
      event.preventDefault();
    } else if (key === 'Escape' && isDown && (shift || alt || mod) && driver.cancel()) {
      // The keys that shape a drag are still down, so no shortcut would match.
      event.preventDefault();
    } else if (arrow) {
      if (!event.repeat) driver.commit();
      if (!isDown || mod || alt) return;
      event.preventDefault();
      driver.arrow(arrow, shift);
    } else if (driver.input && /^(Shift|Alt|Control|Meta)$/.test(key)) {
      // Alt on its own would move the focus to the browser's menu.
      if (key === 'Alt') event.preventDefault();
      driver.pointAt({ ...driver.input, shift, alt, mod });
      driver.move();
    }
  });

  on(['blur'], () => {
    // The focus ring is for those who come by keyboard.
    surface.classList.remove('pointed');
    if (!surface.matches(':hover')) driver.pointAt(undefined);
    driver.useInstead(undefined);
    driver.commit();
    player.input.releaseAll();
  });
}
