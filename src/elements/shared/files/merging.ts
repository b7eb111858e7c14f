import { html } from 'lit';
import { parseProject } from '../../../core/file/parse-project.js';
import { serializeProject } from '../../../core/file/serialize-project.js';
import { hasConflictMarkers, mergeConflictMarkers } from '../../../core/merge/conflict-markers.js';
import type { Conflict } from '../../../core/merge/conflicts.js';
import type { Project } from '../../../core/model/project.js';
import { ProjectError } from '../../../core/project-error.js';
import { Strings } from '../../strings/strings.js';
import { goToSubject, resolveAll } from '../review/conflict-card.js';
import type { ProjectFile } from './project-file.js';
import { ask } from './questions.js';
import { isSameContent } from './same-content.js';

const CONFLICTS_TOLD = 5;

const markedTexts = new WeakMap<Project, string>();

/** `parseProject` for a text that git may have left its conflict markers in. */
export function readProjectText(text: string): Project {
  if (!hasConflictMarkers(text)) return parseProject(text);
  const project = parseProject(serializeProject(mergeConflictMarkers(text).project));
  markedTexts.set(project, text);
  return project;
}

/** The text that `readProjectText` made a project of. */
export function textOf(project: Project): string {
  return markedTexts.get(project) ?? project.source;
}

/**
 * Brings in what the project's origin holds now. `ownTexts` are those that we sent there ourselves.
 * Returns `refused` if that cannot be merged, as when it is no longer a project.
 */
export function mergeStored(
  file: ProjectFile,
  text: string,
  ownTexts: readonly string[] = [],
): 'merged' | 'unchanged' | 'refused' {
  const { editor, state } = file;
  const base = state.origin.text;
  const isKnown = [base, ...ownTexts].some((known) => isSameContent(known, text));
  if (!isKnown) {
    try {
      const theirs = readProjectText(text);
      // A file of an older dacha is never replaced with its converted copy unasked.
      if (theirs.imported) return 'refused';
      file.flush();
      editor.merge(theirs, { base: base ? readProjectText(base) : null });
    } catch (error) {
      if (error instanceof ProjectError && editor.editable) return 'refused';
      throw error;
    }
  }
  file.send({ type: 'stored', opening: state.opening, text });
  return isKnown ? 'unchanged' : 'merged';
}

/** The conflicts that storing the project would add to its origin. */
export function newConflicts({ editor, state }: ProjectFile): Conflict[] {
  const isFromGit = hasConflictMarkers(state.origin.text);
  return isFromGit ? [] : editor.conflicts.filter(({ id }) => !state.origin.text.includes(id));
}

/** Asks about the conflicts that a merge has left. Resolves to whether none is left. */
export async function settleConflicts(file: ProjectFile): Promise<boolean> {
  const { editor } = file;
  const { opening } = file.state;
  const conflicts = newConflicts(file);
  if (!conflicts.length) return true;

  const strings = editor.service(Strings);
  const lines = conflicts.slice(0, CONFLICTS_TOLD).map(({ where, what, labels }) => ({
    key: 'conflict.line',
    params: { where, what, ...labels },
  }));
  const count = conflicts.length - lines.length;
  const answer = await ask(editor, 'review.ask', {
    more: html`<ul>
      ${lines.map((line) => html`<li>${strings.format(line)}</li>`)}
      ${count ? html`<li>${strings.format({ key: 'review.andMore', params: { count } })}</li>` : ''}
    </ul>`,
    buttons: [['review.keepMine'], ['review.takeTheirs'], ['review.look', 'primary']],
  });
  if (!answer || opening !== file.state.opening) return false;
  if (answer === 'review.look') goToSubject(editor, conflicts[0]!.target);
  else resolveAll(editor, newConflicts(file), answer === 'review.keepMine' ? 'ours' : 'theirs');
  return answer !== 'review.look';
}
