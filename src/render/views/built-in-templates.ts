import type { Asset, AssetCache } from '../assets/asset-cache.js';
import { ViewTemplate, type ViewContext } from '../view-template.js';
import { ShapeView } from './shape-view.js';
import { SpriteView } from './sprite-view.js';
import { TextView } from './text-view.js';
import { textOr, View } from './view.js';

export interface BuildContext extends ViewContext {
  readonly assets: AssetCache;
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
    const path = textOr(config.font, '');
    const font = path ? need(assets.font(path)) : undefined;
    const isLoading = font && !font.value && !font.failed;
    return isLoading ? undefined : new TextView(config, font, assets.bitmaps);
  });
  return [
    ['Sprite', sprite(true)],
    ['Shape', new BuiltInTemplate(({ config }) => new ShapeView(config))],
    ['BitmapText', text],
    ['Mesh', sprite(false)],
  ];
}

/** It has no size and paints nothing into the scene: an overlay shows where it is. */
export const PLACEHOLDER = new View({});
export const PLACEHOLDER_TEMPLATE = new BuiltInTemplate(() => PLACEHOLDER);
