import { defineElement } from '../shared/define-element.js';
import { ActorInspector } from './actor-inspector.js';

defineElement('actor-inspector', ActorInspector);
