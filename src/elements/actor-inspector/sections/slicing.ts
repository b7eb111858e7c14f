import type { Editor } from '../../../core/editor/editor.js';
import type { Config } from '../../../core/model/record.js';
import type { Target } from '../../../core/model/target.js';
import { numberOr, tidy } from '../../../core/resolve/matrix.js';
import { AssetCache } from '../../../render/assets/asset-cache.js';

/** After the slice of an image that was in proportion has changed, narrows it to stay so. */
export function keepProportions(
  editor: Editor,
  target: Target,
  name: string,
  before: Config,
  slice: number,
): void {
  const { src, width, height, fit } = before;
  if ((name !== 'Sprite' && name !== 'Mesh') || typeof src !== 'string' || fit === 'repeat') return;
  const image = editor.service(AssetCache).shownImage(src);
  const stripWidth = Number(width) * Math.max(1, numberOr(before.slice, 1));
  if (!image) return;
  const stretch = Math.abs(stripWidth / image.width / (Number(height) / image.height));
  if (Math.abs(stretch - 1) < 1e-6)
    editor.setField(target, name, 'width', tidy(stripWidth / slice));
}
