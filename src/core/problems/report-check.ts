import { ASSET_REPORT } from './asset-files.js';
import type { ProblemCheck } from './check.js';

/** What was given to `editor.report`. */
export const reportCheck: ProblemCheck = {
  id: 'reports',

  project({ editor, report }) {
    for (const [key, { message, target }] of editor.reports) {
      const kind = key.startsWith(ASSET_REPORT) ? 'asset' : 'report';
      report({ kind, message, targets: target ? [target] : [] });
    }
  },
};
