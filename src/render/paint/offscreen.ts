let spare: OffscreenCanvasRenderingContext2D | undefined;

export function createContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d')!;
}

/** For parsing and measuring. All share it, so its state is whatever the last one left. */
export function spareContext(): OffscreenCanvasRenderingContext2D {
  return (spare ??= createContext(1, 1));
}
