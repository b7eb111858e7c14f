// The entry `scene-elements/tiled`.
import type { Extension } from '../../classes.js';
import { exportAction } from './export/export-action.js';
import { exportStrings } from './export/messages.js';
import { formatStrings } from './format/messages.js';
import { importStrings } from './import/messages.js';
import { importAction, mapImporter } from './ui/import-action.js';
import { propertiesAction } from './ui/properties-action.js';
import { uiStrings } from './ui/strings.js';

/** Exchange with the Tiled map editor. It needs the `tiles` extension too. */
export const tiled: Extension = {
  strings: { ...formatStrings, ...importStrings, ...exportStrings, ...uiStrings },
  importers: [mapImporter],
  actions: [importAction, exportAction, propertiesAction],
};
