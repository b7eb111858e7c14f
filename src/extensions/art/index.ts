import type { Extension } from '../../core/index.js';
import { assetActions } from './actions.js';
import { imageImporter, offersArt } from './sprites.js';
import { artStrings } from './strings.js';

export { AssetBrowser } from './asset-browser.js';

/** The assets panel, and sprites from dropped or pasted images. The panel's tag must be defined. */
export const art: Extension = {
  strings: artStrings,
  importers: [imageImporter],
  actions: assetActions,
  panels: [
    { id: 'assets', label: 'art.title', dock: 'start', element: 'asset-browser', when: offersArt },
  ],
};
