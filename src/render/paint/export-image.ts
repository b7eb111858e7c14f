import { ProjectError } from '../../core/project-error.js';
import type { AssetStore } from '../assets/asset-store.js';
import type { Box } from '../box.js';
import { paintItem } from '../scene/draw-order.js';
import type { ScenePainter } from './scene-painter.js';
import { Surface, type Projection } from './surface.js';

/** Pixels along either side of an exported scene. A larger one is scaled down to fit. */
const MAX_SIDE = 8192;

export interface Framing {
  readonly projection: Projection;
  readonly width: number;
  readonly height: number;
}

export function frameBox({ minX, minY, maxX, maxY }: Box, wanted: number): Framing {
  const scale = Math.min(wanted, MAX_SIDE / Math.max(maxX - minX, maxY - minY));
  return {
    projection: { x: -minX * scale, y: -minY * scale, scale, ratio: 1 },
    width: Math.max(1, Math.round((maxX - minX) * scale)),
    height: Math.max(1, Math.round((maxY - minY) * scale)),
  };
}

/** Paints the scene alone, with no cache, as a PNG. */
export async function exportImage(
  painter: ScenePainter,
  { projection, width, height }: Framing,
  assets: AssetStore,
): Promise<Blob> {
  const surface = Surface.create(width, height);
  try {
    surface.begin(projection);
    surface.clear(painter.background);
    for (const item of painter.itemsIn(surface.box, projection)!) paintItem(surface, item);
    const blob = await new Promise<Blob | null>((resolve) => surface.element.toBlob(resolve));
    if (!blob) throw new ProjectError('render.exportFailed', { width, height });
    return blob;
  } catch (cause) {
    if ((cause as Error).name !== 'SecurityError') throw cause;
    throw new ProjectError('render.tainted', { paths: assets.opaquePaths.join(', ') }, { cause });
  } finally {
    surface.release();
    assets.bitmaps.trim();
  }
}
