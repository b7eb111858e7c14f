import type { ProjectHost } from '../core/extensions/project-host.js';
import { findScene, findTemplate } from '../core/model/find-named.js';
import { ProjectError } from '../core/project-error.js';
import { SceneResolver } from '../core/resolve/scene-resolver.js';
import type { SceneSource } from '../core/resolve/scene-source.js';
import { AssetCache } from './assets/asset-cache.js';
import { rectOf } from './box.js';
import { checkExportOptions, type ExportOptions } from './export-options.js';
import { cssColor } from './paint/color.js';
import { ScenePainter } from './paint/scene-painter.js';
import type { Framing } from './paint/surface.js';
import type { Canvas } from './platform.js';
import { sceneBounds } from './scene-geometry.js';
import { SceneHelper } from './scene-helper.js';
import { ViewTemplates } from './view-templates.js';

/** The most pixels that an export has along a side, and in all. Safari on iOS draws no more. */
const MAX_SIDE = 8192;
const MAX_PIXELS = 4096 * 4096;

/** What a page shows now. */
export interface ShownView {
  readonly scene: SceneHelper;
  /** The view at so many pixels for each CSS pixel, by default the screen's. */
  framing(ratio?: number): Framing;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

/** The wanted scale, or the largest at which an area of this size can still be exported. */
function limitScale({ width, height }: Size, wanted: number): number {
  const scale = Math.min(wanted, MAX_SIDE / Math.max(width, height));
  if (Math.round(width * scale) * Math.round(height * scale) <= MAX_PIXELS) return scale;
  // Each side may yet be rounded up by half a pixel.
  return Math.sqrt((MAX_PIXELS - MAX_SIDE) / (width * height));
}

function scaleFor(size: Size, { scale, width, height }: ExportOptions, byDefault: number): number {
  if (!(size.width > 0 && size.height > 0)) throw new ProjectError('render.nothing');
  if (!width && !height) return limitScale(size, scale ?? byDefault);
  return Math.min((width ?? Infinity) / size.width, (height ?? Infinity) / size.height);
}

/** Gives a framing the size that was asked for, about the same centre. */
function widen(framing: Framing, options: ExportOptions): Framing {
  const { width = Math.max(1, framing.width), height = Math.max(1, framing.height) } = options;
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS) {
    throw new ProjectError('render.tooManyPixels', { width, height });
  }
  const x = framing.x + Math.floor((width - framing.width) / 2);
  const y = framing.y + Math.floor((height - framing.height) / 2);
  return { ...framing, x, y, width, height };
}

function frameView(shown: ShownView, options: ExportOptions): Framing {
  const { width, height, ratio } = shown.framing();
  return shown.framing(scaleFor({ width: width / ratio, height: height / ratio }, options, ratio));
}

function frameArea(scene: SceneHelper, options: ExportOptions): Framing {
  const { area } = options;
  const bounds = typeof area === 'object' ? undefined : sceneBounds(scene);
  const [left, top, across, down] = bounds ? rectOf(bounds) : [0, 0, 0, 0];
  const { x, y, width, height } =
    typeof area === 'object' ? area : { x: left, y: top, width: across, height: down };
  const scale = scaleFor({ width, height }, options, 1);
  return {
    x: -x * scale,
    y: -y * scale,
    scale,
    ratio: 1,
    width: Math.round(width * scale),
    height: Math.round(height * scale),
  };
}

function sourceOf({ project }: ProjectHost, options: ExportOptions): SceneSource | undefined {
  const { scene, template } = options;
  if (scene !== undefined) return new SceneResolver(project, findScene(project, scene).id);
  if (template === undefined) return undefined;
  return new SceneResolver(project, null, findTemplate(project, template).id);
}

/**
 * Paints a scene alone, with no cache, once its files have loaded, and hands the canvas to `encode`.
 * Rejects with a `ProjectError` that names the cause.
 */
export async function exportImage<Image>(
  host: ProjectHost,
  options: ExportOptions,
  encode: (canvas: Canvas) => Promise<Image>,
  shown?: ShownView,
): Promise<Image> {
  checkExportOptions(options);
  const assets = host.service(AssetCache);
  const source = sourceOf(host, options);
  const view = source ? undefined : shown;
  const { area = view ? 'view' : 'scene', background } = options;
  if (area === 'view' && !view) throw new ProjectError('render.noView');

  const scene = view?.scene ?? new SceneHelper(host);
  try {
    if (!view) scene.source = source ?? host.stage;
    // A file that arrives may have a view ask for another.
    for (scene.update(); assets.isLoading; scene.update()) await assets.loaded();
    const fitted = area === 'view' ? frameView(view!, options) : frameArea(scene, options);
    const framing = widen(fitted, options);
    const painter = new ScenePainter(host.project, scene);
    const surface = host.service(ViewTemplates).createSurface(framing);
    try {
      surface.clear(cssColor(background, painter.background));
      painter.paint(surface, surface.box);
      return await encode(surface.element);
    } finally {
      surface.release();
      assets.bitmaps.trim();
    }
  } finally {
    if (!view) scene.destroy();
  }
}

/** A browser's canvas as a PNG. */
export async function encodePng(canvas: Canvas, assets: AssetCache): Promise<Blob> {
  const { width, height } = canvas;
  let blob: Blob | null;
  try {
    // Firefox's OffscreenCanvas has a `toBlob` too, which never calls back.
    blob = await ('convertToBlob' in canvas
      ? canvas.convertToBlob()
      : new Promise<Blob | null>((resolve) => canvas.toBlob(resolve)));
  } catch (cause) {
    throw (cause as Error).name === 'SecurityError'
      ? new ProjectError('render.tainted', { paths: assets.opaquePaths.join(', ') }, { cause })
      : new ProjectError('render.exportFailed', { width, height }, { cause });
  }
  if (!blob) throw new ProjectError('render.exportFailed', { width, height });
  return blob;
}
