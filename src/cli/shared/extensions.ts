import type { Extension } from '../../core/extensions/extension.js';
import { animationCheck } from '../../extensions/animation/model/check.js';
import { animationStrings } from '../../extensions/animation/strings.js';
import { tilesModel } from '../../extensions/tiles/model/index.js';

/** What the all-in-one editor adds to checking a project, and to keeping it up to date. */
export const EXTENSIONS: readonly Extension[] = [
  tilesModel,
  { checks: [animationCheck], strings: animationStrings },
];
