import type { Action } from '../../../classes.js';
import { mayImport } from '../ui/import-action.js';

export const exportAction: Action = {
  id: 'tiled.export',
  label: 'tiled.export',
  places: ['file-menu'],
  group: 'exchange',
  // An author with any limit has no File menu, and this should not give them one.
  when: ({ editor }) => mayImport(editor),
  enabled: ({ editor }) => typeof editor.scope === 'string',
  async run({ editor }) {
    const sceneId = editor.scope!;
    const { saveMap } = await import('./save-map.js');
    await saveMap(editor, sceneId);
  },
};
