/** Browsers cap an element's height, and paint imprecisely well before that. */
const TALLEST = 8_000_000;

/** Which part of a tall list shows. Past `TALLEST`, a scrolled pixel stands for several. */
export class ScrollWindow {
  width = 0;
  height = 0;
  /** How far down the list the top of the window is. */
  offset = 0;
  #length = 0;
  #element: Element | undefined;
  #scrollTop = 0;
  #isMoved = false;
  readonly #changed: () => void;
  readonly #observer = new ResizeObserver(([entry]) => {
    ({ width: this.width, height: this.height } = entry!.contentRect);
    // An element that was hidden or moved has lost its scroll position.
    this.#isMoved = true;
    this.#changed();
  });

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  /** The height of what scrolls. */
  get extent(): number {
    return Math.min(this.#length, TALLEST);
  }

  get #ratio(): number {
    return this.#length > TALLEST ? (this.#length - this.height) / (TALLEST - this.height) : 1;
  }

  /** Where in the scrolled element to put what is `y` down the list. */
  place(y: number): number {
    return y - this.offset + Math.round(this.offset / this.#ratio);
  }

  setLength(length: number): void {
    this.#isMoved ||= length !== this.#length && length > TALLEST;
    this.#length = length;
    this.scrollTo(Math.min(this.offset, length - this.height));
  }

  scrollTo(offset: number): void {
    const wanted = Math.max(0, offset);
    this.#isMoved ||= wanted !== this.offset;
    this.offset = wanted;
  }

  /** Scrolls as little as shows `top` to `bottom`. What is far off comes to the middle instead. */
  show(top: number, bottom: number): void {
    const nearest = Math.min(top, Math.max(this.offset, bottom - this.height));
    const middle = Math.min((top + bottom) / 2 - this.height / 2, this.#length - this.height, top);
    const isFar = Math.abs(nearest - this.offset) > 2 * (bottom - top);
    this.scrollTo(isFar ? Math.round(middle) : nearest);
  }

  /** For the `ref` of the element that scrolls. */
  readonly attach = (element: Element | undefined): void => {
    this.#observer.disconnect();
    this.#element = element;
    this.#isMoved = true;
    if (element) this.#observer.observe(element);
  };

  /** Call it after each render. */
  sync(): void {
    const element = this.#element;
    if (!this.#isMoved || !element) return;
    this.#isMoved = false;
    element.scrollTop = Math.round(this.offset / this.#ratio);
    this.#scrollTop = element.scrollTop;
  }

  onScroll({ scrollTop }: Element): void {
    if (scrollTop === this.#scrollTop || this.#isMoved) return;
    this.#scrollTop = scrollTop;
    this.offset = scrollTop * this.#ratio;
    this.#changed();
  }
}
