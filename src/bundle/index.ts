// The entry of dist/scene-elements.min.js.
import './private-konva.js';

export * from '../index.js';
