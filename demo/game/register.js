import { Player } from 'scene-elements';
import { behaviors } from './behaviors.js';
import { components } from './components.js';
import { systems } from './systems.js';

/** Gives an editor the game's component forms, and the code that Play runs. */
export function registerGame(editor) {
  editor.components.define(...components);
  editor.service(Player).register({ behaviors, systems });
}
