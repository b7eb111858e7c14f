import { defineElement } from '../shared/define-element.js';
import { SceneEditor } from './scene-editor.js';

defineElement('scene-editor', SceneEditor);
