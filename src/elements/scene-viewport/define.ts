import { defineElement } from '../shared/define-element.js';
import { SceneViewport } from './scene-viewport.js';

defineElement('scene-viewport', SceneViewport);
