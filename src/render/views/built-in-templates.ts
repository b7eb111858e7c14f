import { ViewTemplate, type ViewContext } from '../view-template.js';
import { ShapeView } from './shape-view.js';
import { SpriteView } from './sprite-view.js';
import { TextView } from './text-view.js';
import { textOr, View } from './view.js';

class SharedTemplate extends ViewTemplate {
  override shared = true;

  constructor(readonly getInstance: (context: ViewContext) => View | undefined) {
    super();
  }
}

const sprite = (canRepeat: boolean): ViewTemplate =>
  new SharedTemplate(
    ({ stored, assets, isLive }) => new SpriteView(stored, assets, canRepeat, isLive),
  );

function text({ stored, assets, need }: ViewContext): View | undefined {
  const path = textOr(stored.font, '');
  const font = path ? need(assets.font(path)) : undefined;
  const isLoading = font && !font.value && !font.failed;
  return isLoading ? undefined : new TextView(stored, font, assets.bitmaps);
}

/** In the order that the engine draws one actor's views when they tie. */
export function builtInTemplates(): [string, ViewTemplate][] {
  return [
    ['Sprite', sprite(true)],
    ['Shape', new SharedTemplate(({ stored }) => new ShapeView(stored))],
    ['BitmapText', new SharedTemplate(text)],
    ['Mesh', sprite(false)],
  ];
}

/** It has no size and paints nothing into the scene: an overlay shows where it is. */
export const PLACEHOLDER = new View();
export const PLACEHOLDER_TEMPLATE = new SharedTemplate(() => PLACEHOLDER);
