import type { SceneEditor } from './scene-editor.js';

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
  readonly #element: SceneEditor;
  readonly #changed: () => void;
  #arrive!: () => void;
  readonly #near = new Promise<void>((resolve) => (this.#arrive = resolve));
  #hasBeenNear = false;

  constructor(element: SceneEditor, changed: () => void) {
    this.#element = element;
    this.#changed = changed;
    new MutationObserver(() => this.#update()).observe(element, { childList: true });
  }

  /** The parser sets all attributes before it reports the first. */
  get isLazy(): boolean {
    const element = this.#element;
    const loading = element.loading ?? element.getAttribute('loading');
    return loading === 'lazy' && !(element.name && element.form);
  }

  /** Whether the page gave children to show in place of the built-in layout. */
  get isArranged(): boolean {
    return !!this.#element.querySelector(':scope > :not(script, style, template, [slot])');
  }

  /** Resolves when it is time to fetch. It lets the page set `loading` after `src`. */
  async wanted(): Promise<void> {
    await Promise.resolve();
    if (this.isLazy) await this.#near;
  }

  watch(signal: AbortSignal): void {
    const element = this.#element;
    if (!isParsed(element)) {
      this.parsed ??= new Promise((resolve) =>
        element.ownerDocument.addEventListener('readystatechange', resolve, { once: true }),
      ).then(() => {
        this.parsed = undefined;
        this.#update();
      });
    }
    const screen = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        screen.disconnect();
        this.#hasBeenNear = true;
        this.#update();
      },
      { rootMargin: '400px' },
    );
    screen.observe(element);
    signal.addEventListener('abort', () => screen.disconnect());
    this.#update();
  }

  /** Call it when the element may have stopped being lazy. */
  check(): void {
    queueMicrotask(() => this.#update());
  }

  #update(): void {
    if (!this.#element.isConnected) return;
    if (!this.parsed && (this.#hasBeenNear || !this.isLazy)) {
      this.isShown = true;
      this.#arrive();
    }
    this.#changed();
  }
}
