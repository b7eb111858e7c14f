import { playOnDacha } from 'scene-elements/dacha';
import { registerGame } from '../game/register.js';
import { gameForDacha } from './game-for-dacha.js';

const { editor } = document.querySelector('scene-editor');
registerGame(editor);
editor.use(playOnDacha(() => gameForDacha(editor.project)));
