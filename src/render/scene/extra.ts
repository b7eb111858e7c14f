import type { Point } from '../../core/resolve/matrix.js';
import { RenderHelper } from '../render-helper.js';

export interface ExtraOptions {
  /** Its place in the world, until it is attached. */
  x?: number;
  y?: number;
  /** Draws it under all actors instead of over them. */
  behind?: boolean;
}

/** The helper of a visual that is no actor. */
export class ExtraHelper extends RenderHelper {
  readonly isBehind: boolean;
  attachment: { readonly actorId: string; readonly offset: Point } | undefined;

  constructor(name: string, order: number, { x = 0, y = 0, behind = false }: ExtraOptions) {
    super({ id: name, name, parentId: null, order, templateId: undefined });
    this.matrix = [1, 0, 0, 1, x, y];
    this.isBehind = behind;
  }
}
