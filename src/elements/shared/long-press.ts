import type { Point } from '../../core/resolve/matrix.js';

const HOLD_MS = 500;
/** How many CSS pixels a resting finger may wander. */
const SLACK = 8;

/**
 * Call it with a `pointerdown`. If that is a finger and it rests, `held` gets its place in the
 * window. It stands in for `contextmenu`, which iOS never sends, and yields where that comes first.
 */
export function watchLongPress(down: PointerEvent, held: (at: Point) => void): void {
  if (down.pointerType !== 'touch' || !down.isPrimary) return;
  const target = down.target as HTMLElement;
  const at = { x: down.clientX, y: down.clientY };
  const press = new AbortController();
  let isHeld = false;
  const timer = setTimeout(() => {
    isHeld = true;
    held(at);
  }, HOLD_MS);
  const end = (): void => {
    clearTimeout(timer);
    press.abort();
  };

  const options = { capture: true, signal: press.signal };
  const page = target.ownerDocument;
  for (const type of ['pointerdown', 'pointercancel']) page.addEventListener(type, end, options);
  page.addEventListener('pointerup', () => clearTimeout(timer), options);
  page.addEventListener(
    'pointermove',
    ({ clientX, clientY }) => {
      if (Math.hypot(clientX - at.x, clientY - at.y) > SLACK) clearTimeout(timer);
    },
    options,
  );
  page.addEventListener(
    'contextmenu',
    (event) => {
      if (!isHeld) return end();
      event.preventDefault();
      event.stopPropagation();
    },
    options,
  );
  // Lifting the finger would otherwise click on whatever has opened under it.
  target.addEventListener(
    'touchend',
    (event) => {
      if (isHeld && event.cancelable) event.preventDefault();
      end();
    },
    options,
  );
}
