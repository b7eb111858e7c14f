import Konva from 'konva/lib/Core.js';

/** Has Konva make its canvases outside a browser. It holds for the whole process. */
export function setKonvaBackend(backend: Parameters<typeof Konva.setCanvasBackend>[0]): void {
  Konva.setCanvasBackend(backend);
}
