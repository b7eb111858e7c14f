// The entry `scene-elements/scene-viewer`: the tag, and what a page needs to extend it.
import './elements/scene-viewer/define.js';

export { defineComponent } from './core/components/define-component.js';
export { field } from './core/components/field.js';
export type { Extension } from './core/extensions/extension.js';
export type { ProjectHost } from './core/extensions/project-host.js';
export { ProjectError } from './core/project-error.js';
export type { ActorClickDetail } from './elements/scene-viewer/events.js';
export { SceneViewer } from './elements/scene-viewer/scene-viewer.js';
export { ViewTemplate, type ViewContext } from './render/view-template.js';
export { ViewTemplates } from './render/view-templates.js';
export { View } from './render/views/view.js';
export { builtWith } from './runtime/field-template.js';
export { Player } from './runtime/player.js';
export { Behavior, System } from './runtime/scripts.js';
