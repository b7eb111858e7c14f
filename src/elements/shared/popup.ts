import type { Point } from '../../core/resolve/matrix.js';
import type { EditorElement } from './editor-element.js';

/** An element to open under, or a point in the window's coordinates. */
export type Anchor = Element | Point;

const MARGIN = 8;

/** Keeps what is typed in a menu or dialog from the shortcuts of the panel around it. */
export function containKeys(element: HTMLElement): void {
  for (const type of ['keydown', 'copy', 'cut', 'paste', 'contextmenu']) {
    element.addEventListener(type, (event) => event.stopPropagation());
  }
}

/** A popover over the page that closes on Escape or a click outside, and gives the focus back. */
export class Popup {
  readonly element = document.createElement('div');
  readonly #opener: Element | null;
  readonly #closed: () => void;
  readonly #life = new AbortController();

  constructor(host: EditorElement, className: string, closed: () => void = () => {}) {
    const { element } = this;
    this.#opener = host.shadowRoot!.activeElement;
    this.#closed = closed;
    element.className = `popup ${className}`;
    element.part.add('popup');
    // Firefox would dismiss an automatic popover on the release of the right click that opened it.
    element.popover = 'manual';
    host.ownerDocument.addEventListener(
      'pointerdown',
      (event) => event.composedPath().includes(element) || this.close(),
      { capture: true, signal: this.#life.signal },
    );
    containKeys(element);
    element.addEventListener('contextmenu', (event) => event.preventDefault());
    element.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      this.close();
    });
    host.floating.append(element);
  }

  /** Call it once the content is in, so that the popup can be kept inside the window. */
  showAt(anchor: Anchor): void {
    const { element } = this;
    element.showPopover();
    const box =
      anchor instanceof Element ? anchor.getBoundingClientRect() : new DOMRect(anchor.x, anchor.y);
    const { width, height } = element.getBoundingClientRect();
    const fitsBelow = box.bottom + height + MARGIN < innerHeight;
    const top = fitsBelow ? box.bottom + 2 : box.top - height - 2;
    element.style.left = `${Math.max(MARGIN, Math.min(box.left, innerWidth - width - MARGIN))}px`;
    element.style.top = `${Math.max(MARGIN, top)}px`;
  }

  close(): void {
    this.#life.abort();
    if (!this.element.parentNode) return;
    const hadFocus = this.element.matches(':focus-within');
    this.element.remove();
    if (hadFocus) (this.#opener as HTMLElement | null)?.focus({ preventScroll: true });
    this.#closed();
  }
}
