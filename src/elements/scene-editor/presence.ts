import { isParsed } from '../shared/is-parsed.js';

/** What `Presence` reads of its element. */
interface Embed extends HTMLElement {
  readonly loading: string | null | undefined;
  readonly name: string | null | undefined;
  readonly form: HTMLFormElement | null;
}

/** Watches how an element is present in the page: its children, and whether it has been seen. */
export class Presence {
  readonly #element: Embed;
  readonly #changed: () => void;
  #show!: () => void;
  readonly #shown = new Promise<void>((resolve) => (this.#show = resolve));
  #isParsing = false;
  #isShown = false;
  #hasBeenSeen = false;

  constructor(element: Embed, changed: () => void) {
    this.#element = element;
    this.#changed = changed;
    new MutationObserver(() => this.#update()).observe(element, { childList: true });
  }

  /** Whether the parser may still be adding children. */
  get isParsing(): boolean {
    return this.#isParsing;
  }

  /** Whether its children are known and, if it is lazy, it has been on screen. */
  get isShown(): boolean {
    return this.#isShown;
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
    if (this.isLazy) await this.#shown;
  }

  watch(signal: AbortSignal): void {
    const element = this.#element;
    if (!isParsed(element)) {
      this.#isParsing = true;
      const onParsed = (): void => {
        this.#isParsing = false;
        this.#update();
      };
      element.ownerDocument.addEventListener('readystatechange', onParsed, { once: true });
    }
    const screen = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      screen.disconnect();
      this.#hasBeenSeen = true;
      this.#update();
    });
    screen.observe(element);
    signal.addEventListener('abort', () => screen.disconnect());
    this.#update();
  }

  /** Call it when the element may have stopped being lazy. */
  check(): void {
    queueMicrotask(() => this.#update());
  }

  #update(): void {
    if (this.#element.isConnected && !this.#isParsing && (this.#hasBeenSeen || !this.isLazy)) {
      this.#isShown = true;
      this.#show();
    }
    this.#changed();
  }
}
