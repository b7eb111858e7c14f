import type { Editor } from '../../core/editor/editor.js';
import { Player } from '../../runtime/player.js';

/** What the toolbar and the viewports of one editor share: the focus, and play's clock. */
export class Playback {
  /** The viewports that are on screen. */
  readonly screens = new Set<HTMLElement>();
  readonly #player: Player;
  #lastFrame: number | undefined;

  constructor(editor: Editor) {
    this.#player = editor.service(Player);
    this.#player.subscribe(() => (this.#lastFrame = undefined));
    // What is still being typed in a field belongs in the game.
    this.#player.beforeStart(() => editor.request({ action: 'flush' }));
  }

  /** Gives a viewport the keys. */
  focus(): void {
    const [screen] = this.screens;
    screen?.focus({ preventScroll: true });
  }

  /** Every viewport calls it on each frame, and the world steps once. */
  tick(frameTime: number): void {
    const elapsed = frameTime - (this.#lastFrame ?? frameTime);
    this.#lastFrame = frameTime;
    if (elapsed > 0) this.#player.tick(elapsed);
  }
}
