// `<scene-editor>` knows its panels only by their tags, so its entry defines them too.
import './actor-inspector/define.js';
import './scene-changes/define.js';
import './scene-toolbar/define.js';
import './scene-viewport/define.js';
import './template-explorer/define.js';
// Last, so that its panels are ready when it first renders.
import './scene-editor/define.js';
