import { defineElement } from '../shared/define-element.js';
import { SceneToolbar } from './scene-toolbar.js';

defineElement('scene-toolbar', SceneToolbar);
