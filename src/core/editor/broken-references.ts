import type { Message } from '../messages/format.js';
import { ProjectError } from '../project-error.js';
import type { BrokenReference } from '../references/broken.js';

export interface TransactOptions {
  /**
   * What to do when the edit leaves references with nothing to mean: make it and tell the user (the
   * default), refuse it with a `BrokenReferenceError`, or make it quietly because the user has agreed.
   */
  readonly broken?: 'notify' | 'refuse' | 'allow';
}

/** An edit was refused because of what it would break. Nothing has changed. */
export class BrokenReferenceError extends ProjectError {
  constructor(readonly references: readonly BrokenReference[]) {
    super('refused.breaks', { first: references[0]!.message });
  }
}

export function brokenNotice(references: readonly BrokenReference[]): Message {
  return {
    key: 'broken.notice',
    params: { count: references.length, first: references[0]!.message },
  };
}
