// The entry of dist/scene-viewer-konva.min.js, for view templates that return Konva nodes.
import './private-konva.js';

export { konvaNodes, shapes } from '../render/konva/index.js';
