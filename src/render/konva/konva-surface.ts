import { Layer } from 'konva/lib/Layer.js';
import { Surface, type Framing } from '../paint/surface.js';

/** The size to give Konva for so many device pixels. It rounds down, and must not lose one. */
export function cssSize(pixels: number, ratio: number): number {
  return (pixels + 0.001) / ratio;
}

/** A layer's canvas, since Konva draws its nodes only on canvases that it made. */
export class KonvaSurface extends Surface {
  constructor(readonly layer: Layer) {
    super(layer.getNativeCanvasElement());
  }

  static override create(framing: Framing): KonvaSurface {
    const { width, height, ratio } = framing;
    const surface = new KonvaSurface(new Layer({ listening: false }));
    const canvas = surface.layer.getCanvas();
    canvas.setPixelRatio(ratio);
    canvas.setSize(cssSize(width, ratio), cssSize(height, ratio));
    surface.begin(framing);
    return surface;
  }

  override release(): void {
    this.layer.getCanvas().setSize(0, 0);
  }
}
