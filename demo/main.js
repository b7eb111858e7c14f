import { registerGame } from './game/register.js';

const { editor } = document.querySelector('scene-editor');
registerGame(editor);
document.getElementById('open-folder').onclick = () => editor.request({ action: 'open-folder' });
