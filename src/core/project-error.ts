import {
  formatMessage,
  type Message,
  type MessageParams,
  type MessageTable,
} from './messages/format.js';
import { coreMessages, type CoreMessageKey } from './messages/table.js';

/** A file that cannot be read or a command that was refused. Nothing has changed. */
export class ProjectError extends Error implements Message {
  override readonly name = 'ProjectError';

  /** `key` and `params` let a host show the message in its own language. */
  constructor(key: CoreMessageKey, params?: MessageParams, options?: ErrorOptions);
  /** An extension's own refusal. `strings` has the key's wording. */
  constructor(
    key: string,
    params: MessageParams,
    options: ErrorOptions & { strings: MessageTable },
  );
  constructor(
    readonly key: string,
    readonly params: MessageParams = {},
    options?: ErrorOptions & { strings?: MessageTable },
  ) {
    super(formatMessage(options?.strings ?? coreMessages, { key, params }), options);
  }
}
