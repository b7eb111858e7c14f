export type { Area, ExportOptions } from '../render/export-options.js';
export { shapes } from '../render/konva/shapes.js';
export { ViewTemplate, type ViewContext } from '../render/view-template.js';
export { ViewTemplates } from '../render/view-templates.js';
export { View } from '../render/views/view.js';
export { folderCodec } from './pixels.js';
export { renderScene, type RenderedScene, type RenderOptions } from './render-scene.js';
export { loadMapFile, type MapFileOptions } from './load-map-file.js';
export { writeAssets } from './write-assets.js';
