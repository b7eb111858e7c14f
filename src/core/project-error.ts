import { formatMessage, type Message, type MessageParams } from './messages/format.js';
import { coreMessages, type CoreMessageKey } from './messages/table.js';

/** A file that cannot be read or a command that was refused. Nothing has changed. */
export class ProjectError extends Error implements Message {
  override readonly name = 'ProjectError';

  /** `key` and `params` let a host show the message in its own language. */
  constructor(
    readonly key: CoreMessageKey,
    readonly params: MessageParams = {},
    options?: ErrorOptions,
  ) {
    super(formatMessage(coreMessages, { key, params }), options);
  }
}
