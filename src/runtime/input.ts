import type { Point } from '../core/resolve/matrix.js';

/** Keys are DOM key codes, such as `KeyA` and `Space`. Mouse buttons are `Mouse0`, `Mouse1`, … */
export class Input {
  /** In world units. */
  pointer: Point = { x: 0, y: 0 };
  readonly #down = new Set<string>();
  readonly #pressed = new Set<string>();
  readonly #released = new Set<string>();

  isDown(code: string): boolean {
    return this.#down.has(code);
  }

  /** Whether it went down since the last step, even if it is up again. */
  wasPressed(code: string): boolean {
    return this.#pressed.has(code);
  }

  wasReleased(code: string): boolean {
    return this.#released.has(code);
  }

  /** Feeds the input. A key's auto-repeat is no new press. */
  setKey(code: string, down: boolean): void {
    if (down === this.isDown(code)) return;
    this.#down[down ? 'add' : 'delete'](code);
    (down ? this.#pressed : this.#released).add(code);
  }

  /** For when focus is lost, after which no key is reported going up. */
  releaseAll(): void {
    for (const code of this.#down) this.setKey(code, false);
  }

  /** Forgets the presses and releases. The world calls it after each step. */
  endStep(): void {
    this.#pressed.clear();
    this.#released.clear();
  }
}
