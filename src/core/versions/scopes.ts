import type { ChangeBuilder } from '../changes/change-builder.js';
import type { Change, RecordEdit, RecordEdits } from '../model/change.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { targetIn, type Scope, type Target } from '../model/target.js';

/** Stands for the list of scenes, where code treats it as one more tree. */
export const SCENES = Symbol('scenes');

export type AnyScope = Scope | typeof SCENES;

/** An actor, a template or a scene. */
export type Subject = Target | { scene: string };

export function treeIn(project: Project, scope: AnyScope): RecordTree {
  return scope === SCENES ? project.scenes : project.tree(scope);
}

export function editsIn(change: Change, scope: AnyScope): RecordEdits | undefined {
  return scope === SCENES ? change.scenes : change.records.get(scope);
}

export function noteEdit(
  change: ChangeBuilder,
  scope: AnyScope,
  id: string,
  edit: RecordEdit,
): void {
  if (scope === SCENES) change.editScene(id, edit);
  else change.edit(scope, id, edit);
}

export function* allEdits(change: Change): Generator<[AnyScope, string, RecordEdit]> {
  for (const [id, edit] of change.scenes) yield [SCENES, id, edit];
  for (const [scope, edits] of change.records)
    for (const [id, edit] of edits) yield [scope, id, edit];
}

export function subjectIn(scope: AnyScope, id: string): Subject {
  return scope === SCENES ? { scene: id } : targetIn(scope, id);
}

export function locateSubject(subject: Subject): [scope: AnyScope, id: string] {
  if ('template' in subject) return [null, subject.template];
  return 'actor' in subject ? [subject.scene, subject.actor] : [SCENES, subject.scene];
}

/** Records of any tree, by id. */
export class RecordMap<Value> {
  readonly #byScope = new Map<AnyScope, Map<string, Value>>();

  get(scope: AnyScope, id: string): Value | undefined {
    return this.#byScope.get(scope)?.get(id);
  }

  has(scope: AnyScope, id: string): boolean {
    return this.#byScope.get(scope)?.has(id) ?? false;
  }

  set(scope: AnyScope, id: string, value: Value): void {
    if (!this.#byScope.get(scope)?.set(id, value)) this.#byScope.set(scope, new Map([[id, value]]));
  }

  *[Symbol.iterator](): Generator<[AnyScope, string, Value]> {
    for (const [scope, values] of this.#byScope) {
      for (const [id, value] of values) yield [scope, id, value];
    }
  }
}
