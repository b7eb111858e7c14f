import { animatorMessages } from './animator.js';
import { assetMessages } from './assets.js';
import { commandMessages } from './commands.js';
import { fieldMessages } from './fields.js';
import { fileMessages } from './file.js';
import { importMessages } from './import.js';
import { problemMessages } from './problems.js';
import { renderMessages } from './render.js';
import { versionMessages } from './versions.js';

export const coreMessages = {
  ...fileMessages,
  ...importMessages,
  ...commandMessages,
  ...animatorMessages,
  ...assetMessages,
  ...fieldMessages,
  ...problemMessages,
  ...renderMessages,
  ...versionMessages,
};

export type CoreMessageKey = keyof typeof coreMessages;
