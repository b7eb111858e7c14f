// The extensions of the all-in-one editor, and their tags.
import { defaultExtensions } from './elements/shared/default-extensions.js';
import { defineElement } from './elements/shared/define-element.js';
import { animation, AnimationTimeline } from './extensions/animation/index.js';
import { art, AssetBrowser } from './extensions/art/index.js';
import { tiled } from './extensions/tiled/index.js';
import { TilePanel, tiles } from './extensions/tiles/index.js';

defaultExtensions.push(art, tiles, tiled, animation);
defineElement('asset-browser', AssetBrowser);
defineElement('tile-panel', TilePanel);
defineElement('animation-timeline', AnimationTimeline);
