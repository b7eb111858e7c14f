import { repeat } from 'lit/directives/repeat.js';
import type { Editor } from '../../../core/editor/editor.js';
import type { Conflict } from '../../../core/merge/conflicts.js';
import { idOf, scopeOf } from '../../../core/model/target.js';
import type { EditorHost } from '../../shared/editor-host.js';
import { conflictCard } from '../../shared/review/conflict-card.js';
import { Review } from '../../shared/review/review.js';

const MOST_SHOWN = 10;

function concernsSelection({ project, selection }: Editor, { kind, target }: Conflict): boolean {
  if (!selection.size) return true;
  if (!target || !('actor' in target || 'template' in target)) return false;
  if (selection.has(target)) return true;
  // A deletion takes along all that is under it.
  const [first] = selection.targets;
  const scope = scopeOf(target);
  return (
    kind === 'deleted' &&
    scopeOf(first!) === scope &&
    project.tree(scope).isWithin(idOf(first!), idOf(target))
  );
}

/** The selection's conflicts, or any while nothing is selected. */
export function conflictsView(host: EditorHost): unknown {
  const { editor } = host;
  const shown = editor.service(Review).conflicts.filter((one) => concernsSelection(editor, one));
  return repeat(
    shown.slice(0, MOST_SHOWN),
    ({ id }) => id,
    (one) => conflictCard(host, one),
  );
}
