import type { Asset, AssetStore } from '../assets/asset-store.js';
import { boxAround } from '../box.js';
import { ViewTemplate, type ViewContext } from '../view-template.js';
import { shapeView } from './shape-view.js';
import { SpriteView } from './sprite-view.js';
import { textView } from './text-view.js';
import { textOr, View } from './view.js';

export interface BuildContext extends ViewContext {
  readonly assets: AssetStore;
  /** Whether the actor is one of a running world. */
  readonly isLive: boolean;
  /** Has the template asked again whenever the asset arrives. */
  need<Value>(asset: Asset<Value>): Asset<Value>;
}

/** Its views depend on the config alone, so actors with the same config share them. */
export class BuiltInTemplate extends ViewTemplate {
  constructor(readonly make: (context: BuildContext) => View | undefined) {
    super();
  }

  getInstance(context: ViewContext): View | undefined {
    return this.make(context as BuildContext);
  }
}

const sprite = (canRepeat: boolean): ViewTemplate =>
  new BuiltInTemplate(
    ({ config, assets, isLive }) => new SpriteView(config, assets, canRepeat, isLive),
  );

/** In the order that the engine draws one actor's views when they tie. */
export function builtInTemplates(): [string, ViewTemplate][] {
  const text = new BuiltInTemplate(({ config, assets, need }) => {
    const font = textOr(config.font, '');
    return textView(config, font ? need(assets.font(font)) : undefined, assets.bitmaps);
  });
  return [
    ['Sprite', sprite(true)],
    ['Shape', new BuiltInTemplate(({ config }) => shapeView(config))],
    ['BitmapText', text],
    ['Mesh', sprite(false)],
  ];
}

/** It has no size and paints nothing into the scene: an overlay shows where it is. */
class PlaceholderView extends View {
  readonly box = boxAround(0, 0);

  paint(): void {}
}

export const PLACEHOLDER = new PlaceholderView({});
export const PLACEHOLDER_TEMPLATE = new BuiltInTemplate(() => PLACEHOLDER);
