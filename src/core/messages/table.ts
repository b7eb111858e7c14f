import { commandMessages } from './commands.js';
import { fieldMessages } from './fields.js';
import { fileMessages } from './file.js';
import { problemMessages } from './problems.js';

export const coreMessages = {
  ...fileMessages,
  ...commandMessages,
  ...fieldMessages,
  ...problemMessages,
};

export type CoreMessageKey = keyof typeof coreMessages;
