import type { JsonObject } from './json.js';
import type { NodeRecord } from './record.js';
import type { Scope } from './target.js';

/** A tree of records to read, as it is now or as it was before a change. */
export abstract class TreeReader {
  abstract get(id: string | null | undefined): NodeRecord | undefined;

  /** In order; null gives the roots. */
  abstract children(parentId: string | null): readonly NodeRecord[];

  has(id: string): boolean {
    return this.get(id) !== undefined;
  }

  /** The children that follow a template directly, in order. */
  childrenFollowing(parentId: string, templateId: string): NodeRecord[] {
    return this.children(parentId).filter((child) => child.templateId === templateId);
  }

  /** The record's parent, then that one's parent, up to its root. */
  ancestors(record: NodeRecord): NodeRecord[] {
    const ancestors: NodeRecord[] = [];
    for (let at = this.get(record.parentId); at; at = this.get(at.parentId)) ancestors.push(at);
    return ancestors;
  }

  /** The top of the record's branch, which may be the record itself. */
  rootOf(record: NodeRecord): NodeRecord {
    return this.ancestors(record).at(-1) ?? record;
  }

  /** Whether `id` is `rootId` or lies under it. */
  isWithin(id: string | null, rootId: string): boolean {
    for (let at = this.get(id); at; at = this.get(at.parentId)) if (at.id === rootId) return true;
    return false;
  }

  /** The record and all under it, breadth first. */
  branch(root: NodeRecord): NodeRecord[] {
    const branch = [root];
    for (const record of branch) for (const child of this.children(record.id)) branch.push(child);
    return branch;
  }
}

/** What building actors and following references need of a project. */
export interface ProjectReader {
  readonly scenes: TreeReader;
  readonly templates: TreeReader;
  readonly settings: JsonObject;
  tree(scope: Scope): TreeReader;
}
