export type { Box } from './box.js';
export type { Ghost, Grip, Handles, Overlays } from './overlays.js';
export type { Surface } from './paint/surface.js';
export { RenderHelper } from './render-helper.js';
export type { PickOptions, SceneGeometry } from './scene-geometry.js';
export { SceneHelper } from './scene-helper.js';
export { SceneRenderer, type Camera, type ExportOptions } from './scene-renderer.js';
export type { ExtraOptions } from './scene/extra.js';
export { shapes } from './shapes.js';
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
