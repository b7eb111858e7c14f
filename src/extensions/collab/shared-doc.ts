import type { Doc, Map as YMap } from 'yjs';
import { ProjectError, type Project } from '../../core/index.js';
import { SharedProject, type CellWrites } from '../../core/sharing/index.js';
import { collabStrings } from './strings.js';

/** The one map that holds the project. The rest of the document is the host's. */
export function cellsIn(doc: Doc): YMap<unknown> {
  return doc.getMap('project');
}

/** In one transaction, so that no peer sees half an edit. */
export function writeCells(doc: Doc, writes: CellWrites, origin?: unknown): void {
  const cells = cellsIn(doc);
  doc.transact(() => {
    for (const [key, text] of writes) {
      if (text === undefined) cells.delete(key);
      else cells.set(key, text);
    }
  }, origin);
}

/** Whether `writeProject` has filled the document. */
export function hasProject(doc: Doc): boolean {
  return SharedProject.isIn(cellsIn(doc));
}

/** Fills an empty document. Throws a `ProjectError` if it holds a project already. */
export function writeProject(doc: Doc, project: Project): void {
  if (hasProject(doc)) throw new ProjectError('collab.notEmpty', {}, { strings: collabStrings });
  writeCells(doc, SharedProject.cellsOf(project));
}

/** The project as every peer with these updates has it. Throws a `ProjectError` if there is none. */
export function readProject(doc: Doc): Project {
  return new SharedProject(cellsIn(doc)).project;
}
