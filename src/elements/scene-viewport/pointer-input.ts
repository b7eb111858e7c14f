import type { Point } from '../../core/resolve/matrix.js';
import { distance, middle, pin, toWorld } from '../../tools/camera.js';
import { handTool } from '../../tools/hand-tool.js';
import { watchLongPress } from '../shared/long-press.js';
import { runShortcut } from '../shared/shortcuts.js';
import type { CanvasView } from './canvas-view.js';
import { openContextMenu } from './menus.js';

/** The bit of `buttons` for each `button`. */
const BUTTON_BITS = [1, 4, 2];

function centreOf(element: Element): Point {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Turns the mouse, a pen and fingers over a viewport into input for the tools or the game. */
export function listenToPointers(view: CanvasView): void {
  const { surface, driver, player, on } = view;
  /** Where each pointer that is down was last seen. */
  const held = new Map<number, Point>();
  /** The finger may be on its way down the page, so it only pans, or else counts as a tap. */
  let isPassing = false;

  const track = (event: PointerEvent): Point => {
    const screen = view.track(event);
    if (view.isPlaying) {
      player.input.pointer = toWorld(view.camera, screen);
      BUTTON_BITS.forEach((bit, at) => player.input.setKey(`Mouse${at}`, !!(event.buttons & bit)));
    }
    return screen;
  };
  const takeFocus = (): void => {
    surface.focus({ preventScroll: true });
    surface.classList.add('pointed');
  };
  const openMenu = (at: Point, isPointed: boolean): void => {
    if (view.isPlaying) return;
    driver.cancel();
    isPassing = false;
    takeFocus();
    openContextMenu(view, at, isPointed);
  };

  on(['pointerdown'], (event) => {
    isPassing = event.pointerType === 'touch' && !view.keepsFingers;
    // What is typed in a field is stored before the press can change the selection.
    if (!isPassing) takeFocus();
    view.measure();
    const screen = track(event);
    const isForTool = event.button === 2 && !!driver.tool.rightPress;
    if (event.button > 1 && !view.isPlaying && !isForTool) return;
    if (event.isPrimary) held.clear();
    held.set(event.pointerId, screen);
    if (event.isTrusted) surface.setPointerCapture(event.pointerId);
    if (held.size > 1) driver.cancel();
    else if (isForTool && !view.isPlaying) driver.press(driver.tool, 'rightPress');
    else if (!view.isPlaying) driver.press(event.button || isPassing ? handTool : undefined);
    watchLongPress(event, (at) => {
      if (driver.isPressed && !driver.isDragging) view.host.attempt(() => openMenu(at, true));
    });
  });
  // The middle button would start the browser's own scrolling, and a drag its selecting.
  on(['mousedown'], (event) => event.preventDefault());
  // Two fingers are never the page's.
  on(['touchmove'], (event) => {
    if (event.targetTouches.length > 1 && event.cancelable) event.preventDefault();
  });

  on(['pointermove'], (event) => {
    const from = held.get(event.pointerId);
    if (held.size && !from) return;
    const to = track(event);
    if (!from) return;
    held.set(event.pointerId, to);
    const other = [...held.values()].find((point) => point !== to);
    if (!other || view.isPlaying) return driver.move();
    const { camera } = view;
    const zoom = (camera.zoom * distance(to, other)) / distance(from, other) || camera.zoom;
    view.camera = pin(toWorld(camera, middle(from, other)), middle(to, other), zoom);
    driver.pointAt(undefined);
  });

  on(['pointerup'], (event) => {
    if (!held.delete(event.pointerId)) return;
    track(event);
    const isTap = isPassing && (view.isPlaying || (driver.isPressed && !driver.isDragging));
    driver.release();
    if (!isTap) return;
    takeFocus();
    if (!view.isPlaying) driver.click();
  });
  on(['pointercancel', 'lostpointercapture'], (event) => {
    if (!held.delete(event.pointerId)) return;
    driver.cancel();
    player.input.setKey('Mouse0', false);
  });
  on(['pointerleave'], () => {
    if (!driver.isPressed) driver.pointAt(undefined);
  });

  on(['dblclick'], (event) => {
    if (view.isPlaying) return;
    view.track(event);
    driver.doubleClick();
  });

  // Safari sends no `contextmenu` for these keys.
  on(['keydown'], (event) =>
    runShortcut(event, { 'Shift+F10': () => openMenu(centreOf(surface), false) }),
  );
  on(['contextmenu'], (event) => {
    event.preventDefault();
    if (event.button === 2 && driver.tool.rightPress && !driver.input?.touch) return;
    openMenu({ x: event.clientX, y: event.clientY }, event.button === 2 || !!driver.input?.touch);
  });
}
