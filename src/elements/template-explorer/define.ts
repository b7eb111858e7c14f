import { defineElement } from '../shared/define-element.js';
import { TemplateExplorer } from './template-explorer.js';

defineElement('template-explorer', TemplateExplorer);
