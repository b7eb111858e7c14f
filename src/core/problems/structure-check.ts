import { completeLayout, storedId } from '../model/record.js';
import type { ProblemCheck } from './check.js';
import type { ProblemFix } from './problem.js';

const repair: ProblemFix = {
  label: { key: 'explorer.repair' },
  run(editor, { targets, sceneId }) {
    for (const target of sceneId ? [{ scene: sceneId }] : targets) editor.repair(target);
  },
};

const useFirstScene: ProblemFix = {
  label: { key: 'explorer.useFirstScene' },
  run: (editor) => editor.setStartScene(editor.project.sceneIds[0] ?? editor.createScene()),
};

/** Ids, keys, lists and the start scene. */
export const structureCheck: ProblemCheck = {
  id: 'structure',

  record({ scope, record, report }) {
    const id = storedId(record);
    if (id !== record.id) {
      const message = { key: 'problem.repeatedActor', params: { id } };
      report({ kind: 'repeated-id', message, fixes: [repair] });
    }
    if (scope === null && completeLayout(record.layout) !== record.layout) {
      const message = { key: 'problem.lists' };
      report({ kind: 'missing-lists', severity: 'error', message, fixes: [repair] });
    }
  },

  project({ editor, report }) {
    const { scenes, settings, repeatedKeys } = editor.project;
    for (const message of repeatedKeys) report({ kind: 'repeated-key', message });
    if (!scenes.has(settings.startSceneId as string)) {
      const message = { key: 'problem.startScene' };
      report({ kind: 'start-scene', severity: 'error', message, fixes: [useFirstScene] });
    }
    for (const scene of scenes.children(null)) {
      const id = storedId(scene);
      if (id === scene.id) continue;
      const message = { key: 'problem.repeatedScene', params: { id } };
      report({ kind: 'repeated-id', message, sceneId: scene.id, fixes: [repair] });
    }
  },
};
