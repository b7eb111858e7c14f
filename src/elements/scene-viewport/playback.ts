import type { Editor } from '../../core/editor/editor.js';
import { Player } from '../../runtime/player.js';

/** Play's clock, which the viewports of one editor share. */
export class Playback {
  readonly #player: Player;
  #lastFrame: number | undefined;

  constructor(editor: Editor) {
    this.#player = editor.service(Player);
    this.#player.subscribe(() => (this.#lastFrame = undefined));
    // What is still being typed in a field belongs in the game.
    this.#player.beforeStart(() => editor.request({ action: 'flush' }));
  }

  /** Every viewport calls it on each frame, and the world steps once. */
  tick(frameTime: number): void {
    const elapsed = frameTime - (this.#lastFrame ?? frameTime);
    this.#lastFrame = frameTime;
    if (elapsed > 0) this.#player.tick(elapsed);
  }
}
