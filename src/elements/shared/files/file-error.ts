import { formatMessage, type MessageParams } from '../../../core/messages/format.js';
import type { CoreMessageKey } from '../../../core/messages/table.js';
import { ProjectError } from '../../../core/project-error.js';
import { editorStrings } from '../../strings/editor.js';

/** A `ProjectError` about getting or storing a file, which core knows nothing of. */
export class FileError extends ProjectError {
  constructor(key: keyof typeof editorStrings, params?: MessageParams, options?: ErrorOptions) {
    super(key as CoreMessageKey, params, options);
    this.message = formatMessage(editorStrings, this);
  }
}
