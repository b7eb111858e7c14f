import type { Camera } from '../../render/scene-display.js';
import type { Player } from '../../runtime/player.js';

function isSameCamera(a: Camera, b: Camera): boolean {
  return a.x === b.x && a.y === b.y && a.zoom === b.zoom;
}

/** Says when a viewport takes the camera of one run of the game. */
export class GameCamera {
  readonly #player: Player;
  #taken: Camera | undefined;

  constructor(player: Player) {
    this.#player = player;
  }

  /** The camera to show next. A paused game that the user has panned over stays where they put it. */
  next(shown: Camera): Camera | undefined {
    const { camera, state } = this.#player;
    const isPanned = !!this.#taken && !isSameCamera(shown, this.#taken);
    if (!camera || (isPanned && state !== 'playing')) return undefined;
    return (this.#taken = { ...camera });
  }
}
