import type { Editor } from '../editor/editor.js';
import { assetCheck } from './asset-check.js';
import type { ProblemCheck } from './check.js';
import { fieldCheck } from './field-check.js';
import { layerCheck } from './layer-check.js';
import { linkCheck } from './link-check.js';
import { referenceCheck } from './reference-check.js';
import { reportCheck } from './report-check.js';
import { scriptCheck } from './script-check.js';
import { structureCheck } from './structure-check.js';
import { systemCheck } from './system-check.js';

export function builtInChecks(editor: Editor): ProblemCheck[] {
  return [
    structureCheck,
    linkCheck,
    referenceCheck(editor),
    fieldCheck,
    layerCheck,
    scriptCheck,
    systemCheck,
    assetCheck(editor),
    reportCheck,
  ];
}
