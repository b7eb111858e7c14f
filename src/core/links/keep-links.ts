import type { Transaction } from '../document/transaction.js';
import { followTemplates } from './follow-templates.js';
import { keepNames } from './keep-names.js';
import { keepReferences } from './keep-references.js';
import type { IsSettled } from './pass.js';

/**
 * The link pass. It reads what a transaction has written, and writes all that follows from it: the
 * copies of edited templates, and the references that would otherwise change their meaning.
 *
 * It runs after a command, an outside change and an undo that meets one alike. Its result depends on
 * the project before and after those writes, and on nothing else: no clock, no chance, no history.
 */
export function keepLinks(tx: Transaction, isSettled: IsSettled = () => false): void {
  followTemplates(tx, isSettled);
  keepNames(tx, isSettled);
  keepReferences(tx, isSettled);
  tx.seal();
}
