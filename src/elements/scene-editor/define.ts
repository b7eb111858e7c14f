import '../actor-inspector/define.js';
import '../scene-toolbar/define.js';
import '../scene-viewport/define.js';
import '../template-explorer/define.js';
import { defineElement } from '../shared/define-element.js';
import { SceneEditor } from './scene-editor.js';

defineElement('scene-editor', SceneEditor);
