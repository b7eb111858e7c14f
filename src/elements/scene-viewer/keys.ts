import { zoomAbout } from '../../tools/camera.js';
import type { Showing } from './showing.js';

/** CSS pixels for one press of an arrow key. Shift goes four times as far. */
const PAN_STEP = 40;
const ZOOM_STEP = Math.SQRT2;

export function zoomIn(showing: Showing): void {
  showing.camera = zoomAbout(showing.camera, ZOOM_STEP);
}

export function zoomOut(showing: Showing): void {
  showing.camera = zoomAbout(showing.camera, 1 / ZOOM_STEP);
}

type KeyAction = (showing: Showing, event: KeyboardEvent) => void;

function pan(across: number, down: number): KeyAction {
  return (showing, { shiftKey }) => {
    const { x, y, zoom } = showing.camera;
    const step = (PAN_STEP * (shiftKey ? 4 : 1)) / zoom;
    showing.camera = { x: x + across * step, y: y + down * step, zoom };
  };
}

const KEYS = new Map<string, KeyAction>([
  ['ArrowLeft', pan(-1, 0)],
  ['ArrowRight', pan(1, 0)],
  ['ArrowUp', pan(0, -1)],
  ['ArrowDown', pan(0, 1)],
  ['+', zoomIn],
  ['=', zoomIn],
  ['-', zoomOut],
  ['0', (showing) => showing.reset()],
  ['Home', (showing) => showing.reset()],
  [' ', (showing, { repeat }) => repeat || showing.togglePlay()],
]);

/** The keys of a picture that has the focus, until `signal` aborts. */
export function listenToKeys(picture: HTMLElement, showing: Showing, signal: AbortSignal): void {
  const { player } = showing;
  const press = (event: KeyboardEvent): void => {
    const { key, code } = event;
    // Tab is the way out, and the browser keeps its own keys.
    if (event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F\d+)$/.test(key)) return;
    if (key === 'Escape') return showing.isGame ? player.pause() : picture.blur();
    if (showing.isGame) player.input.setKey(code, true);
    else if (KEYS.has(key)) KEYS.get(key)!(showing, event);
    else return;
    event.preventDefault();
  };
  picture.addEventListener('keydown', press, { signal });
  picture.addEventListener('keyup', ({ code }) => player.input.setKey(code, false), { signal });
  picture.addEventListener('blur', () => player.input.releaseAll(), { signal });
}
