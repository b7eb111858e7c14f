import * as dacha from 'dacha';
import { gameForDacha } from './game-for-dacha.js';

const host = parent.document.querySelector('scene-editor');
const config = JSON.parse(host.value);
config.startSceneId = host.editor.view.state.sceneId;

const game = gameForDacha(config);
const builtIn = Object.values(dacha);
const root = document.getElementById('root');
try {
  await new dacha.Engine({
    config,
    components: [...builtIn.filter((it) => it.componentName), ...game.components],
    systems: [...builtIn.filter((it) => it.systemName), ...game.systems],
    resources: { BehaviorSystem: game.behaviors },
  }).play();
} catch (error) {
  root.textContent = `dacha stopped: ${error.message}`;
}
