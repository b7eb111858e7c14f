import type { Box, SceneGeometry } from '../../../render/index.js';

/** Two decimals are finer than anyone sees, and keep messages short. */
export const rounded = (value: number): number => Math.round(value * 100) / 100;

export function roundedBox({ minX, minY, maxX, maxY }: Box): Box {
  return { minX: rounded(minX), minY: rounded(minY), maxX: rounded(maxX), maxY: rounded(maxY) };
}

/** Around what these actors draw. */
export function boxAround(ids: Iterable<string>, geometry?: SceneGeometry): Box | undefined {
  const all = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const id of ids) {
    const { minX, minY, maxX, maxY } = geometry?.bounds(id) ?? all;
    all.minX = Math.min(all.minX, minX);
    all.minY = Math.min(all.minY, minY);
    all.maxX = Math.max(all.maxX, maxX);
    all.maxY = Math.max(all.maxY, maxY);
  }
  return all.minX <= all.maxX ? roundedBox(all) : undefined;
}
