// The entry of dist/scene-viewer-konva.min.js, for view templates that return Konva nodes.
import './private-konva.js';

export { konvaNodes } from '../render/konva/konva-nodes.js';
export { shapes } from '../render/konva/shapes.js';
