import { optionFaults } from '../components/dacha/options.js';
import { valueAt } from '../components/value-path.js';
import { configIn } from '../model/linked-entries.js';
import type { Target } from '../model/target.js';
import { templateChain } from '../resolve/lineage.js';
import type { ProblemCheck } from './check.js';
import type { ProblemFix } from './problem.js';

/** `setConfig` gives a config the fields that it cannot do without. */
const useDefault = (name: string): ProblemFix => ({
  label: { key: 'problem.useDefault' },
  run(editor, { targets }) {
    for (const target of targets) {
      editor.setConfig(target, name, configIn(editor.project.get(target)?.components, name) ?? {});
    }
  },
});

const remove = (name: string): ProblemFix => ({
  label: { key: 'problem.removeComponent' },
  run(editor, { targets }) {
    // A copy goes with its template's, so the templates that others follow come first.
    const depth = (target: Target): number =>
      'template' in target ? templateChain(editor.project, target.template).length : Infinity;
    for (const target of [...targets].sort((a, b) => depth(a) - depth(b) || 0)) {
      const isStored = configIn(editor.project.get(target)?.components, name);
      if (isStored) editor.removeComponent(target, name);
    }
  },
});

/** Stored values that their component's definition, or one of dacha's systems, does not allow. */
export const fieldCheck: ProblemCheck = {
  id: 'fields',

  record({ editor, record, report }) {
    const { components } = editor;
    for (const { name, config } of record.components) {
      for (const { message, path, breaksGame } of components.check(name, config)) {
        const isAbsent = path.length <= 1 && valueAt(config, path) === undefined;
        report({
          kind: 'field',
          severity: breaksGame ? 'error' : 'warning',
          message,
          fixes: isAbsent ? [useDefault(name)] : [],
        });
      }
      if (components.get(name)?.addable === false) {
        const message = { key: 'problem.notInEngine', params: { component: name } };
        report({ kind: 'component', message, fixes: [remove(name)] });
      }
    }
  },

  project({ editor, report }) {
    for (const { message } of optionFaults(editor.project.settings)) {
      report({ kind: 'field', severity: 'error', message });
    }
  },
};
