export { konvaNodes } from './konva-nodes.js';
export { shapes } from './shapes.js';
