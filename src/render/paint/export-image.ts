import { ProjectError } from '../../core/project-error.js';
import type { AssetCache } from '../assets/asset-cache.js';
import { rectOf, type Box } from '../box.js';
import { paintItem } from '../scene/draw-order.js';
import type { ScenePainter } from './scene-painter.js';
import { Surface, type Framing } from './surface.js';

/** The most pixels that an export has along a side, and in all. Safari on iOS draws no more. */
const MAX_SIDE = 8192;
const MAX_PIXELS = 4096 * 4096;

/** The wanted scale, or the largest at which an area of this size can still be exported. */
export function exportScale(width: number, height: number, wanted: number): number {
  const scale = Math.min(wanted, MAX_SIDE / Math.max(width, height));
  if (Math.round(width * scale) * Math.round(height * scale) <= MAX_PIXELS) return scale;
  // Each side may yet be rounded up by half a pixel.
  return Math.sqrt((MAX_PIXELS - MAX_SIDE) / (width * height));
}

export function frameBox(box: Box, wanted: number): Framing {
  const [x, y, width, height] = rectOf(box);
  const scale = exportScale(width, height, wanted);
  return {
    x: -x * scale,
    y: -y * scale,
    scale,
    ratio: 1,
    width: Math.max(1, Math.round(width * scale)),
    height: Math.max(1, Math.round(height * scale)),
  };
}

/** Paints the scene alone, with no cache, as a PNG. */
export async function exportImage(
  painter: ScenePainter,
  framing: Framing,
  assets: AssetCache,
): Promise<Blob> {
  const { width, height } = framing;
  const surface = Surface.create(framing);
  try {
    surface.clear(painter.background);
    for (const item of painter.itemsIn(surface.box, framing)!) paintItem(surface, item);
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
