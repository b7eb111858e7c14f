import type { ChangeOrigin } from '../document/project-document.js';
import type { Change } from '../model/change.js';
import type { Editor } from './editor.js';

/** Keeps what an extension derives from the project up to date, within the step that outdated it. */
export interface Upkeep {
  readonly id: string;
  /**
   * Runs at the end of each command, gesture and outside change, and its commands join that change.
   * It must depend on the project alone, and change nothing when all is right already.
   */
  run(editor: Editor, change: Change, origin: ChangeOrigin): void;
}

declare module '../extensions/extension.js' {
  interface Contributions {
    upkeep: Upkeep;
  }
}
