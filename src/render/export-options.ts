import { ProjectError } from '../core/project-error.js';
import { platform } from './platform.js';

/** A part of the world. `x` and `y` are its top left corner. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** What to draw and how large: for `toBlob` in a page, and for `renderScene` in Node. */
export interface ExportOptions {
  /** A scene's name or id. The default is what is shown, and in Node the start scene. */
  scene?: string | undefined;
  /** A template's name or id, to draw it alone. */
  template?: string | undefined;
  /** `scene` is all that there is. The default is the view, where there is one of what is drawn. */
  area?: 'view' | 'scene' | Area | undefined;
  /**
   * Image pixels for each CSS pixel of the view, or for each unit of the world. It is lowered to
   * keep the image within 8,192 pixels a side and 16.7 million in all.
   */
  scale?: number | undefined;
  /** The image's size in pixels, in place of `scale`. With both, the area is fitted and centred. */
  width?: number | undefined;
  height?: number | undefined;
  /** A CSS colour, or `transparent`. The default is the project's. */
  background?: string | undefined;
}

const isPositive = (value: unknown): boolean => Number.isFinite(value) && (value as number) > 0;

function isArea(area: Area | null): boolean {
  const { x, y, width, height } = area ?? {};
  return [x, y].every(Number.isFinite) && [width, height].every(isPositive);
}

/** Throws a `ProjectError` that names the option. */
export function checkExportOptions(options: ExportOptions): void {
  const { scene, template, area, scale, background } = options;
  if (scene !== undefined && template !== undefined) {
    throw new ProjectError('render.eitherOption', { one: 'scene', other: 'template' });
  }
  if (scale !== undefined && !isPositive(scale)) throw new ProjectError('render.badScale');
  for (const side of ['width', 'height'] as const) {
    const pixels = options[side];
    if (pixels === undefined) continue;
    if (!Number.isInteger(pixels) || pixels < 1) throw new ProjectError('render.badSide', { side });
    if (scale) throw new ProjectError('render.eitherOption', { one: 'scale', other: side });
  }
  if (area !== undefined && area !== 'view' && area !== 'scene' && !isArea(area)) {
    throw new ProjectError('render.badArea');
  }
  if (background !== undefined && !platform.parseColor(background)) {
    throw new ProjectError('render.badBackground', { background });
  }
}
