import type { Point } from '../../core/resolve/matrix.js';
import { distance, middle, pin, toWorld, wheeled } from '../../tools/camera.js';
import type { ActorClickDetail } from './events.js';
import type { Showing } from './showing.js';

/** CSS pixels that a press may move and still be a click. */
const CLICK_SLOP = 4;
const TAP_SLOP = 10;

/** From the centre of the view, in its own pixels, since the page may have scaled the viewer. */
function screenPoint(event: MouseEvent, picture: Element, size: Point): Point {
  const { left, top, width, height } = picture.getBoundingClientRect();
  return {
    x: ((event.clientX - left) / width - 0.5) * size.x,
    y: ((event.clientY - top) / height - 0.5) * size.y,
  };
}

/** The top actor under a click. */
export function actorAt(
  event: MouseEvent,
  picture: Element,
  { display, size }: Showing,
): ActorClickDetail | undefined {
  const point = toWorld(display.camera, screenPoint(event, picture, size));
  const chain: { id: string; name: string }[] = [];
  let node = display.source?.node(display.geometry.actorsAt(point)[0]!);
  for (; node; node = display.source!.node(node.parentId!)) {
    chain.push({ id: node.id, name: node.name });
  }
  const [actor, ...ancestors] = chain;
  return actor && { ...actor, ancestors, point };
}

/**
 * Pans and zooms by mouse, wheel and fingers, until `signal` aborts. The wheel and a finger moving
 * up or down stay the page's until the picture has the focus.
 */
export function listenToPointers(
  picture: HTMLElement,
  showing: Showing,
  signal: AbortSignal,
): void {
  const { input } = showing.player;
  /** Where each pointer that is down was last seen. */
  const held = new Map<number, Point>();
  let isDragging = false;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => picture.addEventListener(type, listener, { signal, passive: false, capture: true });
  const track = (event: MouseEvent): Point => {
    const screen = screenPoint(event, picture, showing.size);
    if (showing.isGame) {
      input.pointer = toWorld(showing.camera, screen);
      input.setKey('Mouse0', !!(event.buttons & 1));
    }
    return screen;
  };

  const startsDrag = ({ pointerType }: PointerEvent, from: Point, to: Point): boolean => {
    if (pointerType !== 'touch') return distance(from, to) > CLICK_SLOP;
    // The browser is about to take a finger that goes up or down, and scroll with it.
    const isOurs = picture.matches(':focus') || Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
    return isOurs && distance(from, to) > TAP_SLOP;
  };

  on('pointerdown', (event) => {
    if (event.button > 1) return;
    if (event.isPrimary) held.clear();
    held.set(event.pointerId, track(event));
    isDragging = held.size > 1;
    if (event.isTrusted) picture.setPointerCapture(event.pointerId);
  });
  on('pointermove', (event) => {
    const from = held.get(event.pointerId);
    const to = track(event);
    if (!from || showing.isGame) return;
    isDragging ||= startsDrag(event, from, to);
    if (!isDragging) return;
    held.set(event.pointerId, to);
    const { camera } = showing;
    const other = [...held.values()].find((point) => point !== to);
    const spread = other ? distance(to, other) / (distance(from, other) || 1) : 1;
    const [before, after] = other ? [middle(from, other), middle(to, other)] : [from, to];
    showing.camera = pin(toWorld(camera, before), after, camera.zoom * (spread || 1));
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    on(type, (event) => {
      const isTap = held.delete(event.pointerId) && type === 'pointerup' && !isDragging;
      if (isTap) picture.focus({ preventScroll: true });
      input.setKey('Mouse0', false);
    });
  }
  // The end of a drag is no click.
  on('click', (event) => isDragging && event.stopImmediatePropagation());
  // The middle button would start the browser's own scrolling.
  on('mousedown', (event) => event.button === 1 && event.preventDefault());
  // Two fingers are never the page's.
  on('touchmove', (event) => {
    if (event.targetTouches.length > 1 && event.cancelable) event.preventDefault();
  });
  on('wheel', (event) => {
    // A pinch on a trackpad never scrolls, so the page has no claim to it.
    if (showing.isGame || !(picture.matches(':focus') || event.ctrlKey)) return;
    event.preventDefault();
    showing.camera = wheeled(showing.camera, event, track(event));
  });
  // Scrolling by touch elsewhere would leave the focus here.
  const leave = (event: PointerEvent): void => {
    const { host } = picture.getRootNode() as ShadowRoot;
    if (event.pointerType === 'touch' && !event.composedPath().includes(host)) picture.blur();
  };
  picture.ownerDocument.addEventListener('pointerdown', leave, { signal, capture: true });
}
