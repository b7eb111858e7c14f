import { registerGame } from '../game/register.js';

const host = document.querySelector('scene-editor');
const frame = document.querySelector('iframe');
registerGame(host.editor);

let timer;
host.editor.subscribe(({ type, keys }) => {
  if (type !== 'change' && type !== 'open' && !keys?.includes('sceneId')) return;
  clearTimeout(timer);
  timer = setTimeout(() => frame.contentWindow.location.replace('engine.html'), 400);
});
