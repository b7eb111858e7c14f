import type { Transaction } from '../document/transaction.js';
import type { Scope } from '../model/target.js';

/** Whether the author of a change knew of a record, and so has left it as they want it. */
export type IsSettled = (scope: Scope, id: string) => boolean;

/** What the steps of one run of the link pass share. */
export interface Pass {
  readonly tx: Transaction;
  /** Always false for a command, whose followers the pass has yet to reach. */
  readonly isSettled: IsSettled;
  /** The templates that have changed parent in this run, with the parent that each had. */
  readonly oldParents: Map<string, string | null>;
}
