import type { Editor } from '../editor/editor.js';
import type { EditorEvent } from '../editor/events.js';
import { Listeners } from '../listeners.js';
import type { Change } from '../model/change.js';
import { jsonEqual, type Json } from '../model/json.js';
import type { Project } from '../model/project.js';
import { idOf, scopeOf, type Target } from '../model/target.js';
import { WorkQueue } from '../work-queue.js';
import { builtInChecks } from './built-in-checks.js';
import { checkFailure, CheckResults } from './check-results.js';
import type { ProblemCheck } from './check.js';
import { listProblems, type Finding } from './findings.js';
import type { Problem, ProblemFix } from './problem.js';

/** Milliseconds that let the first frame of a project be drawn before the first scan starts. */
const firstScanDelay = (project: Project): number => 200 + project.actorCount / 200;

type Job = Generator<void>;

/**
 * What is wrong with an editor's project: `editor.service(Problems)`. It runs the editor's checks in
 * the background, on everything once and then only on what each edit touches.
 */
export class Problems {
  static readonly serviceKey = 'scene-elements/Problems';
  readonly #editor: Editor;
  readonly #listeners = new Listeners<void>();
  readonly #queue = new WorkQueue(() => this.#publish());
  /** Why a check's `dependsOn` or `affected` threw. */
  readonly #failures = new Map<ProblemCheck, Finding>();
  #results!: CheckResults;
  #projectFindings: Finding[] = [];
  #dependencies: Json = null;
  #list: readonly Problem[] | undefined;
  #isScanWaiting = false;
  #isProjectCheckWaiting = false;

  constructor(editor: Editor) {
    this.#editor = editor;
    const checks = editor.registry('checks');
    checks.addBuiltIn(builtInChecks(editor).map((check) => [check.id, check]));
    checks.subscribe(() => this.#scan());
    editor.subscribe((event) => this.#hear(event));
    this.#start();
  }

  /** As far as checking has come, with errors first. */
  get list(): readonly Problem[] {
    return (this.#list ??= listProblems(
      [...this.#results.recordFindings(), ...this.#projectFindings, ...this.#failures.values()],
      Object.fromEntries(this.#editor.registry('strings').items),
    ));
  }

  get checking(): boolean {
    return this.#queue.busy || this.#results.waiting;
  }

  /** Resolves to the list once nothing is left to check. */
  settled(): Promise<readonly Problem[]> {
    return new Promise((resolve) => {
      const stop = this.subscribe(() => {
        if (this.checking) return;
        stop();
        resolve(this.list);
      });
      this.#queue.run();
    });
  }

  /** Runs one of a problem's fixes as one undo step. `answer` is what the fix `asks` for. */
  fix(problem: Problem, fix: ProblemFix, answer = ''): void {
    this.#editor.transact('fix problem', () => fix.run(this.#editor, problem, answer));
  }

  /** Tells when `list` or `checking` may have changed. Returns a function that ends that. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  #start(): void {
    const results = new CheckResults(this.#editor, (targets) => {
      if (results !== this.#results) return;
      this.#queue.add(this.#visit(targets));
      this.#checkProject();
    });
    this.#results = results;
    this.#projectFindings = [];
    this.#queue.clear();
    this.#isScanWaiting = this.#isProjectCheckWaiting = false;
    this.#scan(firstScanDelay(this.#editor.project));
    this.#publish();
  }

  #hear(event: EditorEvent): void {
    if (event.type === 'open') return this.#start();
    if (event.type === 'components') return this.#scan();
    if (event.type === 'change' && event.origin !== 'preview') {
      this.#queue.add(this.#follow(event.change));
    } else if (!['assets', 'reports', 'status'].includes(event.type)) {
      return;
    }
    if (jsonEqual(this.#dependencies, this.#readDependencies())) this.#checkProject();
    else this.#scan();
  }

  #publish(): void {
    this.#list = undefined;
    this.#listeners.emit();
  }

  /** What `ask` gives for each check. One that throws gives no more, and is listed. */
  *#askChecks<Answer>(
    ask: (check: ProblemCheck) => Iterable<Answer> | undefined,
  ): Generator<Answer> {
    for (const check of this.#editor.registry('checks').items.values()) {
      try {
        yield* ask(check) ?? [];
      } catch (error) {
        this.#failures.set(check, { ...checkFailure(check, error), targets: new Set() });
      }
    }
  }

  #readDependencies(): Json {
    return [...this.#askChecks((check) => [check.dependsOn?.(this.#editor) ?? null])];
  }

  #scan(delay?: number): void {
    this.#failures.clear();
    this.#dependencies = this.#readDependencies();
    if (!this.#isScanWaiting) this.#queue.add(this.#visitEverything(), delay);
    this.#isScanWaiting = true;
    this.#checkProject();
  }

  #checkProject(): void {
    if (!this.#isProjectCheckWaiting) this.#queue.add(this.#visitProject());
    this.#isProjectCheckWaiting = true;
  }

  *#visitProject(): Job {
    this.#isProjectCheckWaiting = false;
    this.#projectFindings = this.#results.checkProject();
    this.#list = undefined;
    yield;
  }

  *#visitEverything(): Job {
    this.#isScanWaiting = false;
    const { project } = this.#editor;
    for (const scope of [null, ...project.sceneIds]) {
      for (const { id } of project.tree(scope).values()) {
        yield this.#results.checkRecord(scope, id);
      }
    }
  }

  *#visit(targets: Iterable<Target>): Job {
    // A copy, since checking a record may put it back in the set that it came from.
    for (const target of [...targets]) {
      yield this.#results.checkRecord(scopeOf(target), idOf(target));
    }
  }

  *#follow(change: Change): Job {
    const results = this.#results;
    const dependents = new Set<Target>();
    const add = (targets: Iterable<Target>): void => {
      for (const target of targets) dependents.add(target);
    };
    for (const [scope, edits] of change.records) {
      for (const id of edits.keys()) {
        yield results.checkRecord(scope, id);
        add(results.readersOf(scope, id));
      }
    }
    const keys = new Set<string>();
    for (const item of this.#askChecks((check) => check.affected?.(change, this.#editor))) {
      if (typeof item === 'string') keys.add(item);
      else yield results.checkRecord(scopeOf(item), idOf(item));
    }
    for (const key of keys) yield add(results.watchersOf(key));
    yield* this.#visit(dependents);
  }
}
