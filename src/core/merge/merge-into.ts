import type { Transaction } from '../document/transaction.js';
import type { Project } from '../model/project.js';
import { writeChange } from '../versions/change-between.js';
import { comparable, type Version } from '../versions/comparable.js';
import { hasConflictMarkers, mergeConflictMarkers } from './conflict-markers.js';
import { mergeVersions } from './merge-versions.js';

/** Merges another version into the transaction's project, and returns that version as it was read. */
export function mergeInto(tx: Transaction, base: Project | undefined, version: Version): Project {
  const { project } = tx;
  const isMarked = typeof version === 'string' && hasConflictMarkers(version);
  const theirs = comparable(
    base ?? project,
    isMarked ? mergeConflictMarkers(version).project : version,
  );
  const { change } = mergeVersions({ base, ours: project, theirs }, tx.components);
  writeChange(tx, change);
  return theirs;
}
