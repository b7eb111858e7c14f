import { defineElement } from '../shared/define-element.js';
import { SceneViewer } from './scene-viewer.js';

defineElement('scene-viewer', SceneViewer);
