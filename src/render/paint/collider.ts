import type { Config } from '../../core/model/record.js';
import { numberOr, type Matrix } from '../../core/resolve/matrix.js';
import { boxAround, rectOf, union, type Box } from '../box.js';
import { segmentOf, sizeOr } from '../views/shape-view.js';
import { cssColor } from './color.js';
import type { Surface } from './surface.js';

function isRound({ type }: Config): boolean {
  return type === 'circle' || type === 'capsule';
}

export function colliderBox(config: Config): Box {
  const x = numberOr(config.offsetX, 0);
  const y = numberOr(config.offsetY, 0);
  if (config.type === 'segment') {
    const [from, to] = segmentOf(config).map((end) => boxAround(x + end.x, y + end.y));
    return union(from, to)!;
  }
  if (!isRound(config)) {
    return boxAround(x, y, sizeOr(config.sizeX, 10) / 2, sizeOr(config.sizeY, 10) / 2);
  }
  const radius = sizeOr(config.radius, 5);
  const shaft = config.type === 'capsule' ? sizeOr(config.height, 5) : 0;
  return boxAround(x, y, radius, radius + shaft / 2);
}

export function paintCollider(surface: Surface, matrix: Matrix, config: Config): void {
  const { context } = surface;
  surface.useMatrix(matrix);
  context.beginPath();
  if (config.type === 'segment') {
    for (const { x, y } of segmentOf(config)) {
      context.lineTo(x + numberOr(config.offsetX, 0), y + numberOr(config.offsetY, 0));
    }
  } else {
    const rect = rectOf(colliderBox(config));
    context.roundRect(...rect, isRound(config) ? rect[2] / 2 : 0);
  }
  surface.strokeOnScreen(cssColor(config.debugColor, '#4dffb8'));
}
