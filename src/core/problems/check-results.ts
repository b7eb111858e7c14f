import type { Editor } from '../editor/editor.js';
import { configIn } from '../model/linked-entries.js';
import type { NodeRecord } from '../model/record.js';
import { idOf, scopeOf, type Scope, type Target } from '../model/target.js';
import { causeText } from '../thrown.js';
import type { ProblemCheck, ProjectCheckContext, RecordCheckContext } from './check.js';
import { causeOf, type Finding } from './findings.js';
import type { Fault } from './problem.js';
import { RecordTags } from './record-tags.js';

const watchTag = (key: string): string => `watch:${key}`;
const readTag = (scope: Scope, id: string): string => `read:${JSON.stringify([scope, id])}`;

/** A check that throws is a problem itself, and stops no other. */
export function checkFailure({ id }: ProblemCheck, error: unknown): Fault {
  const reason = causeText(error);
  return { kind: 'report', message: { key: 'problem.checkFailed', params: { id, reason } } };
}

/** Runs the checks on one open project, and remembers what each record has and depends on. */
export class CheckResults {
  readonly #editor: Editor;
  readonly #retry: (targets: Iterable<Target>) => void;
  readonly #tags = new RecordTags();
  readonly #faults = new Map<string, Fault>();
  /** The tag of the records that wait for each promise. */
  readonly #awaited = new Map<Promise<unknown>, string>();
  #awaitedCount = 0;

  /** `retry` hears when a promise has settled, with the records that waited for it. */
  constructor(editor: Editor, retry: (targets: Iterable<Target>) => void) {
    this.#editor = editor;
    this.#retry = retry;
  }

  get waiting(): boolean {
    return this.#awaited.size > 0;
  }

  watchersOf(key: string): ReadonlySet<Target> {
    return this.#tags.targets(watchTag(key));
  }

  readersOf(scope: Scope, id: string): ReadonlySet<Target> {
    return this.#tags.targets(readTag(scope, id));
  }

  /** Replaces what is known of a record, which may be gone. */
  checkRecord(scope: Scope, id: string): void {
    const record = this.#editor.project.tree(scope).get(id);
    const tags: string[] = [];
    if (record) {
      const context = this.#recordContext(scope, record, tags);
      this.#runAll((check) => check.record?.(context), context);
    }
    this.#tags.set(scope, id, tags);
  }

  /** What the project's own checks find now. */
  checkProject(): Finding[] {
    const findings: Finding[] = [];
    const context: ProjectCheckContext = {
      editor: this.#editor,
      report: (fault) => findings.push({ ...fault, targets: new Set(fault.targets) }),
      retryAfter: (promise) => this.#await(promise),
    };
    this.#runAll((check) => check.project?.(context), context);
    return findings;
  }

  *recordFindings(): Generator<Finding> {
    for (const [tag, fault] of this.#faults) {
      const targets = this.#tags.targets(tag);
      if (targets.size) yield { ...fault, targets };
      else this.#faults.delete(tag);
    }
  }

  #runAll(run: (check: ProblemCheck) => void, context: Pick<RecordCheckContext, 'report'>): void {
    for (const check of this.#editor.registry('checks').items.values()) {
      try {
        run(check);
      } catch (error) {
        context.report(checkFailure(check, error));
      }
    }
  }

  #recordContext(scope: Scope, record: NodeRecord, tags: string[]): RecordCheckContext {
    const editor = this.#editor;
    const read = (target: Target): NodeRecord | undefined => {
      tags.push(readTag(scopeOf(target), idOf(target)));
      return editor.project.get(target);
    };
    return {
      editor,
      scope,
      record,
      read,
      component: (name) => {
        const own = configIn(record.components, name);
        if (own || scope === null || !record.templateId) return own;
        return configIn(read({ template: record.templateId })?.components, name);
      },
      watch: (key) => tags.push(watchTag(key)),
      retryAfter: (promise) => tags.push(this.#await(promise)),
      report: (fault) => {
        const tag = `${fault.severity}:${causeOf(fault)}`;
        this.#faults.set(tag, fault);
        tags.push(tag);
      },
    };
  }

  #await(promise: Promise<unknown>): string {
    const known = this.#awaited.get(promise);
    if (known) return known;
    const tag = `await:${this.#awaitedCount++}`;
    this.#awaited.set(promise, tag);
    const settled = (): void => {
      this.#awaited.delete(promise);
      this.#retry(this.#tags.targets(tag));
    };
    promise.then(settled, settled);
    return tag;
  }
}
