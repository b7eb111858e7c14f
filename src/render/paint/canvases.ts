import { platform } from '../platform.js';

let spare: OffscreenCanvasRenderingContext2D | undefined;

export function createContext(
  width: number,
  height: number,
  settings?: CanvasRenderingContext2DSettings,
): OffscreenCanvasRenderingContext2D {
  return platform.createCanvas(width, height).getContext('2d', settings)!;
}

/** For measuring. All share it, so its state is whatever the last one left. */
export function spareContext(): OffscreenCanvasRenderingContext2D {
  return (spare ??= createContext(1, 1));
}
