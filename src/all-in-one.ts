// The entry of `<scene-editor>`. The extensions come first, so that every editor starts with them.
import './default-extensions.js';
import './elements/define-all.js';
