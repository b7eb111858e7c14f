import { ChangeBuilder } from '../changes/change-builder.js';
import type { Change } from '../model/change.js';
import { jsonEqual } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import { noteEdit, RecordMap, treeIn, type AnyScope } from '../versions/scopes.js';
import type { Sides } from './sides.js';
import type { FoundConflict } from './conflict-format.js';

/** A merge under way. */
export class MergeDraft {
  readonly conflicts: FoundConflict[] = [];
  /** Every record that may differ from either side's. */
  readonly touched = new RecordMap<true>();

  constructor(
    readonly project: Project,
    readonly sides: Sides,
  ) {}

  get(scope: AnyScope, id: string | null): NodeRecord | undefined {
    return treeIn(this.project, scope).get(id);
  }

  /** Undefined removes the record. */
  write(scope: AnyScope, id: string, record: NodeRecord | undefined): void {
    this.touched.set(scope, id, true);
    if (record !== this.get(scope, id)) treeIn(this.project, scope).write(id, record);
  }

  changeFromOurs(): Change {
    const { project, sides } = this;
    const change = new ChangeBuilder();
    for (const [scope, id] of this.touched) {
      const [before, after] = [sides.ours.record(scope, id), this.get(scope, id)];
      if (!jsonEqual(before, after)) noteEdit(change, scope, id, { before, after });
    }
    const { settings } = sides.ours.project;
    if (!jsonEqual(settings, project.settings)) change.editSettings(settings, project.settings);
    return change;
  }

  /** The touched records that are there now, each as it is when its turn comes. */
  *records(): Generator<[AnyScope, NodeRecord]> {
    for (const [scope, id] of this.touched) {
      const record = this.get(scope, id);
      if (record) yield [scope, record];
    }
  }
}
