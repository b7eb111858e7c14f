import type { Editor } from '../editor/editor.js';
import { objectsIn } from '../model/json.js';
import { configOf } from '../model/record.js';
import { systemNames } from '../model/settings.js';
import { unmetNeeds } from '../scripts/system-needs.js';
import type { ProblemCheck } from './check.js';
import type { Fault } from './problem.js';

function lacks(name: string, system: string): Fault {
  const label = { key: 'problem.addSystem', params: { system } };
  return {
    kind: 'system',
    message: { key: 'problem.needsSystem', params: { name, system } },
    fixes: [{ label, run: (editor) => editor.addSystem(system) }],
  };
}

function comesLate(name: string, system: string): Fault {
  return {
    kind: 'system',
    message: { key: 'problem.systemOrder', params: { name, system } },
    fixes: [{ label: { key: 'problem.moveSystem' }, run: (it) => it.moveSystem(system, name) }],
  };
}

/** The system to add for a component, unless one that runs it is there. */
function missingSystem(editor: Editor, component: string): string | undefined {
  const listed = systemNames(editor.project);
  // A file with no systems at all is not meant for dacha to run.
  if (!listed.length) return undefined;
  const runners = [...editor.registry('systems').items.values()]
    .filter(({ components }) => components?.includes(component))
    .map(({ name }) => name);
  // That is the Renderer of dacha 0.15.
  if (listed.includes('SpriteRenderer')) listed.push('Renderer');
  return runners.some((name) => listed.includes(name)) ? undefined : runners[0];
}

/** Components and systems that do nothing, or worse, without a system that the project lacks. */
export const systemCheck: ProblemCheck = {
  id: 'systems',

  dependsOn: ({ project }) => systemNames(project).toSorted(),

  record({ editor, record, report }) {
    for (const entry of record.components) {
      if (entry.name === 'Transform') continue;
      const system = missingSystem(editor, entry.name);
      if (system) report(lacks(entry.name, system));
      if (entry.name !== 'KeyboardControl') continue;
      for (const { key } of objectsIn(configOf(entry).inputEventBindings)) {
        if (!key || typeof key !== 'string' || /^[A-Z]\w+$/.test(key)) continue;
        report({ kind: 'field', message: { key: 'problem.keyCode', params: { key } } });
      }
    }
  },

  project({ editor, report }) {
    const needs = unmetNeeds(editor.components.scripts, systemNames(editor.project));
    for (const { name, system, isLate } of needs) {
      report({ ...(isLate ? comesLate : lacks)(name, system), severity: 'error' });
    }
  },
};
