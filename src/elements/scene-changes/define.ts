import { defineElement } from '../shared/define-element.js';
import { SceneChanges } from './scene-changes.js';

defineElement('scene-changes', SceneChanges);
