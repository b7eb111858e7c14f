import type { ProblemCheck } from './check.js';

/** Stored values that their component's definition does not allow. */
export const fieldCheck: ProblemCheck = {
  id: 'fields',

  record({ editor, record, report }) {
    for (const { name, config = {} } of record.components) {
      for (const { message } of editor.components.check(name, config)) {
        report({ kind: 'field', message });
      }
    }
  },
};
