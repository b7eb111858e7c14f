import type { Editor } from '../editor/editor.js';
import type { Change } from '../model/change.js';
import type { Json } from '../model/json.js';
import type { Config, NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import type { Fault } from './problem.js';

export interface ProjectCheckContext {
  readonly editor: Editor;
  report(fault: Fault & { readonly targets?: Iterable<Target>; readonly sceneId?: string }): void;
  /** Runs the check again once the promise has settled. Until then, checking is not done. */
  retryAfter(promise: Promise<unknown>): void;
}

export interface RecordCheckContext extends Pick<ProjectCheckContext, 'editor' | 'retryAfter'> {
  readonly scope: Scope;
  /** The actor or template, as stored. */
  readonly record: NodeRecord;
  report(fault: Fault): void;
  /** The config that the record builds. If that is its template's, the template is `read`. */
  component(name: string): Config | undefined;
  /** Another record. This one is checked again whenever that one is edited, added or removed. */
  read(target: Target): NodeRecord | undefined;
  /** This record is checked again whenever a check's `affected` names the key. */
  watch(key: string): void;
}

/** Finds one sort of problem. An extension brings it in `checks`. It must not edit. */
export interface ProblemCheck {
  readonly id: string;
  /** Runs for every actor and template once, and then for those that an edit touches. */
  record?(context: RecordCheckContext): void;
  /** Runs again after every edit, so it should look at settings and scenes, not at all actors. */
  project?(context: ProjectCheckContext): void;
  /** What `record` reads beyond records, such as the layers. When it changes, all are checked. */
  dependsOn?(editor: Editor): Json;
  /** The records, and the keys given to `watch`, that a change affects beyond those it edits. */
  affected?(change: Change, editor: Editor): Iterable<Target | string>;
}

declare module '../extensions/extension.js' {
  interface Contributions {
    checks: ProblemCheck;
  }
}
