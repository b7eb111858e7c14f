import type { Change } from '../model/change.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import { editsIn, treeIn, type AnyScope } from '../versions/scopes.js';

export type SideName = 'ours' | 'theirs';

export const otherSide = (name: SideName): SideName => (name === 'ours' ? 'theirs' : 'ours');

/** One of the two versions that are being merged. */
export class Side {
  constructor(
    readonly base: Project,
    readonly project: Project,
    /** From the base to this version. */
    readonly change: Change,
  ) {}

  /** This side's record, with an order that compares with the base's and the other side's. */
  record(scope: AnyScope, id: string): NodeRecord | undefined {
    const edit = editsIn(this.change, scope)?.get(id);
    return edit ? edit.after : treeIn(this.base, scope).get(id);
  }
}

export type Sides = Readonly<Record<SideName, Side>>;
