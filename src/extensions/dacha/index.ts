import type { Extension } from '../../core/index.js';
import type { DachaGame } from './dacha-game.js';
import { DachaRun } from './dacha-run.js';
import { strings } from './strings.js';

export type { PlayEngine } from '../../runtime/play-engine.js';
export type { DachaGame, GameClass } from './dacha-game.js';

/**
 * Makes Play run the real engine with the game's classes. A function is called each time that play
 * starts, so it can load the engine late, or give the newest code.
 */
export function playOnDacha(game: DachaGame | (() => DachaGame | Promise<DachaGame>)): Extension {
  const load = async (): Promise<DachaGame> => (typeof game === 'function' ? game() : game);
  return { strings, engines: [{ id: 'dacha', start: (context) => new DachaRun(context, load) }] };
}
