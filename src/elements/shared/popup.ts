import { render } from 'lit';
import { followAnchor, type Anchor } from './anchor.js';
import type { EditorHost } from './editor-host.js';
import { addFloating, containKeys } from './floating.js';
import { runShortcut } from './shortcuts.js';

export type { Anchor };

/** A popover over the page that closes on Escape, Tab or a click outside, and gives the focus back. */
export function openPopup(
  host: EditorHost,
  anchor: Anchor,
  className: string,
  content: unknown,
  closed?: () => void,
): { element: HTMLElement; close(): void } {
  const opener = host.shadowRoot!.activeElement as HTMLElement | null;
  const element = addFloating(host, 'div', `popup ${className}`, 'popup');
  const life = new AbortController();
  const close = (): void => {
    const hadFocus = element.matches(':focus-within');
    life.abort();
    element.remove();
    if (hadFocus) opener?.focus({ preventScroll: true });
    closed?.();
  };
  // Firefox would dismiss an automatic popover on the release of the right click that opened it.
  element.popover = 'manual';
  host.ownerDocument.addEventListener(
    'pointerdown',
    (event) => event.composedPath().includes(element) || close(),
    { capture: true, signal: life.signal },
  );
  host.whileConnected.addEventListener('abort', close, { signal: life.signal });
  containKeys(element);
  element.addEventListener('contextmenu', (event) => event.preventDefault());
  element.addEventListener('keydown', (event) =>
    runShortcut(event, { Escape: close, Tab: close, 'Shift+Tab': close }),
  );

  render(content, element);
  element.showPopover();
  life.signal.addEventListener('abort', followAnchor(element, anchor, host));
  return { element, close };
}
