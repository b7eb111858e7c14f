import { createId } from '../../core/index.js';

/** The element that the engine draws in and listens to. Its listeners end with the signal. */
export function createScreen(signal: AbortSignal, isPlaying: () => boolean): HTMLElement {
  const screen = Object.assign(document.createElement('div'), {
    id: `dacha-${createId()}`,
    tabIndex: 0,
    role: 'application',
  });
  Object.assign(screen.style, {
    position: 'absolute',
    inset: '0',
    overflow: 'hidden',
    outline: 'none',
  });

  const held = new Set<string>();
  screen.addEventListener('keydown', (event) => {
    if (!isPlaying()) return;
    held.add(event.code);
    // Tab is the way out, and the browser keeps its own keys.
    if (!event.ctrlKey && !event.metaKey && !/^(Tab|F\d+)$/.test(event.key)) event.preventDefault();
  });
  screen.addEventListener('keyup', ({ code }) => held.delete(code));
  // A key that is let go elsewhere would stay down in the game.
  screen.addEventListener('blur', () => {
    for (const code of held)
      screen.dispatchEvent(new KeyboardEvent('keyup', { code, bubbles: true, composed: true }));
  });
  screen.addEventListener('contextmenu', (event) => event.preventDefault());

  // dacha measures its element only when the window's size changes.
  const resizes = new ResizeObserver(() => dispatchEvent(new Event('resize')));
  resizes.observe(screen);
  signal.addEventListener('abort', () => resizes.disconnect());
  return screen;
}

/** dacha finds its element by id as its systems are made, and cannot look into a shadow root. */
export function whileInDocument<Result>(screen: HTMLElement, work: () => Result): Result {
  const { parentNode } = screen;
  const hadFocus = screen.matches(':focus');
  document.body.append(screen);
  try {
    return work();
  } finally {
    if (parentNode) parentNode.append(screen);
    else screen.remove();
    if (hadFocus) screen.focus({ preventScroll: true });
  }
}
