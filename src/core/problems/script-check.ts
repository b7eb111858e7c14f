import { mapValues } from '../components/field-values.js';
import type { Fields } from '../components/field.js';
import type { Editor } from '../editor/editor.js';
import { objectsIn } from '../model/json.js';
import { configOf, type Config } from '../model/record.js';
import { optionsOf } from '../model/settings.js';
import { holdsOnlyNumbers } from '../references/candidates.js';
import type { ScriptKind } from '../scripts/script-kinds.js';
import type { ProblemCheck } from './check.js';
import type { Fault } from './problem.js';

/** dacha passes over an unknown system or shader, and an unknown event only goes unheard. */
const BREAKING: readonly ScriptKind[] = ['behaviors', 'filterEffects', 'assetKinds'];

function unknownName(kind: ScriptKind, name: string): Fault {
  const severity = BREAKING.includes(kind) ? 'error' : 'warning';
  return {
    kind: 'script',
    severity,
    message: { key: `problem.unknown.${kind}`, params: { name } },
  };
}

function unknownNamesIn({ components }: Editor, fields: Fields, config: Config): Fault[] {
  const faults: Fault[] = [];
  mapValues(config, { kind: 'struct', fields }, (value, field) => {
    // A name is a select only once the host has defined some of its kind.
    const kind = field?.kind === 'select' && field.names;
    if (kind && value && typeof value === 'string' && !components.scripts.fields(kind, value)) {
      faults.push(unknownName(kind, value));
    }
    return value;
  });
  return faults;
}

/** Names that are not among those of their kind which the host has defined. */
export const scriptCheck: ProblemCheck = {
  id: 'scripts',

  record({ editor, record, report }) {
    for (const entry of record.components) {
      const fields = editor.components.get(entry.name)?.fields;
      if (!fields || holdsOnlyNumbers(configOf(entry))) continue;
      for (const fault of unknownNamesIn(editor, fields, configOf(entry))) report(fault);
    }
  },

  project({ editor, report }) {
    const { project, components } = editor;
    const check = (kind: ScriptKind, name: unknown, options: Config): void => {
      if (typeof name !== 'string') return;
      const fields = components.scripts.fields(kind, name);
      if (fields) for (const fault of unknownNamesIn(editor, fields, options)) report(fault);
      else if (components.scripts.own(kind).length) report(unknownName(kind, name));
    };
    for (const { name } of objectsIn(project.settings.systems)) {
      check('systems', name, optionsOf(project, 'systems', name as string));
    }
    for (const { kind } of objectsIn(project.settings.assets)) check('assetKinds', kind, {});
  },
};
