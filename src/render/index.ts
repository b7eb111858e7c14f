export type { Box } from './box.js';
export type { Area, ExportOptions } from './export-options.js';
export { konvaNodes } from './konva/konva-nodes.js';
export { shapes } from './konva/shapes.js';
export type { Ghost, Grip, Handles, Overlays } from './overlays.js';
export type { Surface } from './paint/surface.js';
export { Poses, type Posing } from './poses.js';
export { RenderHelper } from './render-helper.js';
export type { Camera } from './scene-display.js';
export type { PickOptions, SceneGeometry } from './scene-geometry.js';
export { SceneHelper } from './scene-helper.js';
export { SceneRenderer } from './scene-renderer.js';
export type { ExtraOptions } from './scene/extra.js';
export { Thumbnails } from './thumbnails.js';
export {
  ViewTemplate,
  type ConfigOf,
  type RenderedObject,
  type ViewAssets,
  type ViewContext,
} from './view-template.js';
export { ViewTemplates } from './view-templates.js';
export { View } from './views/view.js';
