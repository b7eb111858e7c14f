import type { Point } from '../../core/resolve/matrix.js';
import { isParsed } from '../shared/is-parsed.js';

/** How near the screen a lazy viewer starts to load. */
const LAZY_MARGIN = '50%';

/** Watches how a viewer stands in its page, until `signal` aborts. */
export class PageWatch {
  /** Resolves when the parser has given it all its children. Undefined if it had from the start. */
  readonly parsed: Promise<unknown> | undefined;
  /** Resolves once it has been near the screen. */
  readonly approached: Promise<void>;
  hasApproached = false;
  isOnScreen = false;
  readonly #picture: HTMLElement;

  constructor(element: Element, picture: HTMLElement, signal: AbortSignal, changed: () => void) {
    this.#picture = picture;
    if (!isParsed(element)) {
      this.parsed = new Promise((resolve) =>
        element.ownerDocument.addEventListener('readystatechange', resolve, { once: true }),
      );
    }
    let approach!: () => void;
    this.approached = new Promise((resolve) => (approach = resolve));
    const observers = [
      new ResizeObserver(changed),
      new IntersectionObserver((entries) => {
        this.isOnScreen = entries.at(-1)!.isIntersecting;
        changed();
      }),
      new IntersectionObserver(
        (entries) => {
          this.hasApproached ||= entries.some(({ isIntersecting }) => isIntersecting);
          if (this.hasApproached) approach();
        },
        { rootMargin: LAZY_MARGIN },
      ),
    ];
    for (const observer of observers) {
      observer.observe(element);
      signal.addEventListener('abort', () => observer.disconnect());
    }
    const watchPixelRatio = (): void => {
      const screen = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      screen.addEventListener('change', watchPixelRatio, { once: true, signal });
      screen.addEventListener('change', changed, { once: true, signal });
    };
    watchPixelRatio();
  }

  /** In CSS pixels, before any transform of the page's. It is 0 by 0 while not displayed. */
  get size(): Point {
    const { width, height } = getComputedStyle(this.#picture);
    const pixels = (length: string): number => (length.endsWith('px') ? parseFloat(length) : 0);
    return { x: pixels(width), y: pixels(height) };
  }
}
