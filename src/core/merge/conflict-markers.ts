import { ProjectError } from '../project-error.js';
import { mergeProjects, type MergeOptions, type MergeResult } from './merge-projects.js';

/** No line of JSON starts so, since a string cannot hold a line break. git may be set to longer runs. */
const OPENING = /^<{7,}(?: |\r?$)/m;
const MARKER = /^(<{7,}|\|{7,}|={7,}|>{7,})(?: .*)?(?:\r?\n|$)/gm;

export function hasConflictMarkers(text: string): boolean {
  return text.includes('<<<<<<<') && OPENING.test(text);
}

/** The versions in a text. It has a base only if git's `merge.conflictStyle` wrote one in each conflict. */
function splitVersions(text: string): { base: string | undefined; ours: string; theirs: string } {
  const texts = { base: '', ours: '', theirs: '' };
  const follows: Record<string, string> = { '<': '>', '|': '<', '=': '<|', '>': '=' };
  let [last, copied, hasBase] = ['>', 0, true];
  const copyUpTo = (end: number): void => {
    const part = text.slice(copied, end);
    if ('>|'.includes(last)) texts.base += part;
    if ('><'.includes(last)) texts.ours += part;
    if ('>='.includes(last)) texts.theirs += part;
  };
  for (const { 0: line, index } of text.matchAll(MARKER)) {
    const marker = line[0]!;
    if (!follows[marker]!.includes(last)) throw new ProjectError('merge.brokenMarkers');
    if (marker === '=' && last === '<') hasBase = false;
    copyUpTo(index);
    [last, copied] = [marker, index + line.length];
  }
  if (last !== '>') throw new ProjectError('merge.brokenMarkers');
  copyUpTo(text.length);
  return { ...texts, base: hasBase && texts.base.trim() ? texts.base : undefined };
}

/** Merges the two versions in a file that git left with its conflict markers. */
export function mergeConflictMarkers(text: string, options?: MergeOptions): MergeResult {
  const { base, ours, theirs } = splitVersions(text);
  try {
    return mergeProjects(base, ours, theirs, options);
  } catch (cause) {
    if (!(cause instanceof ProjectError)) throw cause;
    throw new ProjectError('merge.unreadableSide', { reason: cause }, { cause });
  }
}
