/** Whether the parser has gone past the element's end tag. */
function isParsed(element: Element): boolean {
  for (let node: Node | null = element; node; node = node.parentNode) {
    if (node.nextSibling) return true;
  }
  return element.ownerDocument.readyState !== 'loading';
}

/** Watches an element's place in the page: its children, and its distance from the screen. */
export class Placement {
  /** Set while the parser may still be adding children. */
  parsed: Promise<void> | undefined;
  /** Whether its children are known and, if it is lazy, it has been near the screen. */
  isShown = false;
  readonly #element: HTMLElement;
  readonly #isLazy: () => boolean;
  readonly #changed: () => void;
  readonly #near: Promise<void>;
  #arrive!: () => void;
  #hasBeenNear = false;

  constructor(element: HTMLElement, isLazy: () => boolean, changed: () => void) {
    this.#element = element;
    this.#isLazy = isLazy;
    this.#changed = changed;
    this.#near = new Promise((resolve) => (this.#arrive = resolve));
  }

  /** Whether the page gave children to show in place of the built-in layout. */
  get isArranged(): boolean {
    return !!this.#element.querySelector(':scope > :not(script, style, template, [slot])');
  }

  /** Resolves when it is time to fetch. It lets the page set `loading` after `src`. */
  async wanted(): Promise<void> {
    await Promise.resolve();
    if (this.#isLazy()) await this.#near;
  }

  watch(signal: AbortSignal): void {
    const element = this.#element;
    if (!isParsed(element)) {
      this.parsed ??= new Promise<unknown>((resolve) =>
        element.ownerDocument.addEventListener('readystatechange', resolve, { once: true }),
      ).then(() => {
        this.parsed = undefined;
        this.#update();
      });
    }
    const children = new MutationObserver(() => this.#update());
    children.observe(element, { childList: true });
    const screen = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        screen.disconnect();
        this.#hasBeenNear = true;
        this.check();
      },
      { rootMargin: '400px' },
    );
    screen.observe(element);
    signal.addEventListener('abort', () => {
      children.disconnect();
      screen.disconnect();
    });
    this.#update();
  }

  /** Call it when the element may have stopped being lazy. */
  check(): void {
    queueMicrotask(() => this.#update());
  }

  #update(): void {
    if (!this.parsed && this.#element.isConnected && (this.#hasBeenNear || !this.#isLazy())) {
      this.isShown = true;
      this.#arrive();
    }
    this.#changed();
  }
}
