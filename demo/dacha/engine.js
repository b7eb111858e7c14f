import * as dacha from 'dacha';
import { gameForDacha } from './game-for-dacha.js';

const host = parent.document.querySelector('scene-editor');
const config = JSON.parse(host.value);
config.startSceneId = host.editor.view.state.sceneId;

let engine;
function stop(error) {
  engine?.pause();
  document.querySelector('[role=alert]').textContent ||= `The game stopped: ${error.message}`;
}

const game = gameForDacha(config, stop);
const builtIn = Object.values(dacha);
try {
  engine = new dacha.Engine({
    config,
    components: [...builtIn.filter((it) => it.componentName), ...game.components],
    systems: [...builtIn.filter((it) => it.systemName), ...game.systems],
    resources: { BehaviorSystem: game.behaviors },
  });
  await engine.play();
} catch (error) {
  stop(error);
}
