import { ChangeBuilder, isEmptyChange, rollBack } from '../changes/change-builder.js';
import type { ChangeJson } from '../changes/change-json.js';
import { PortableChange } from '../changes/portable-change.js';
import { knownRecords } from '../changes/known-records.js';
import { refuseBreakingChange } from '../components/breaking-edits.js';
import type { ComponentRegistry } from '../components/registry.js';
import { keepLinks } from '../links/keep-links.js';
import type { Message } from '../messages/format.js';
import type { Change } from '../model/change.js';
import { Project } from '../model/project.js';
import { completeLayout, type NodeRecord } from '../model/record.js';
import { ProjectError } from '../project-error.js';
import { astrayHolders } from '../references/disturbed.js';
import { writeChange } from '../versions/change-between.js';
import { applyChange } from './apply-change.js';
import { ProjectBefore } from './project-before.js';
import { Transaction } from './transaction.js';

/**
 * `preview` is a step of an unfinished gesture. Its `commit` repeats the whole gesture as one
 * change, and `cancel` takes it back. `remote` is someone else's change, and `merge` brings
 * in another saved version.
 */
export type ChangeOrigin =
  'edit' | 'undo' | 'redo' | 'preview' | 'commit' | 'cancel' | 'remote' | 'merge';

/**
 * Refuses a change by returning the reason. The project holds the change already, and gives it up
 * if it is refused. For a gesture, the change is all of it so far.
 */
export type Guard = (
  change: PortableChange,
  origin: ChangeOrigin,
) => string | Message | undefined | void;

export type Command<Result = void> = (tx: Transaction) => Result;

let lastRevision = 0;

/** A project, and the one way to write to it: whole changes that keep its links and pass its guards. */
export class ProjectDocument {
  /** Names the project's current state: equal revisions serialise to equal text. */
  revision = 0;
  readonly components: ComponentRegistry;
  #project = new Project();
  readonly #guards = new Set<{ guard: Guard }>();
  readonly #removedTemplates = new Map<string, NodeRecord>();
  /** The templates that the file gave without their lists, as they were read. */
  #incomplete: NodeRecord[] = [];
  /** What the innermost running `attempt` has written. */
  #written: ChangeBuilder[] | undefined;
  #isGuarding = false;

  constructor(components: ComponentRegistry) {
    this.components = components;
  }

  get project(): Project {
    return this.#project;
  }

  /** Whether an edit is under way, so that subscribers have not yet heard of all that changed. */
  get busy(): boolean {
    return this.#written !== undefined || this.#isGuarding;
  }

  /** Whether a command that runs now is part of a larger edit. */
  get isEditing(): boolean {
    return this.#written !== undefined && !this.#isGuarding;
  }

  checkIdle(): void {
    if (this.busy) throw new ProjectError('refused.busy');
  }

  /** It edits that very project from now on. */
  open(project: Project): void {
    this.#project = project;
    this.#removedTemplates.clear();
    this.#incomplete = [...project.templates.values()].filter(
      ({ layout }) => completeLayout(layout) !== layout,
    );
    this.advance();
  }

  advance(): void {
    this.revision = ++lastRevision;
  }

  guard(guard: Guard): () => void {
    const entry = { guard };
    this.#guards.add(entry);
    return () => void this.#guards.delete(entry);
  }

  /** Gathers all that `edit` writes into one change. If it throws, nothing is written. */
  attempt<Result>(edit: () => Result): [Result, ChangeBuilder] {
    const outer = this.#written;
    const written: ChangeBuilder[] = (this.#written = []);
    const total = (): ChangeBuilder =>
      written.reduce((sum, part) => sum.add(part), written.shift() ?? new ChangeBuilder());
    try {
      const result = edit();
      const change = total();
      outer?.push(change);
      return [result, change];
    } catch (error) {
      rollBack(this.#project, total());
      throw error;
    } finally {
      this.#written = outer;
    }
  }

  /** Runs a command and the link pass, inside an `attempt`. */
  run<Result>(command: Command<Result>): Result {
    return this.#write((tx) => {
      const [first] = this.#incomplete;
      const isAsRead = first && tx.project.templates.get(first.id) === first;
      const result = command(tx);
      keepLinks(tx);
      if (!tx.mayAddDamage) refuseBreakingChange(tx.project, tx.components, tx.seal());
      if (isAsRead && !isEmptyChange(tx.seal())) this.#completeTemplates(tx);
      return result;
    });
  }

  /** Makes a change that was made to another version of the project, inside an `attempt`. */
  merge(change: ChangeJson, isUndo = false): void {
    this.#write((tx) =>
      applyChange(tx, change, { isUndo, removedTemplates: this.#removedTemplates }),
    );
  }

  /** Writes a change's records as they are, inside an `attempt`. */
  mirror(change: Change): void {
    this.#write((tx) => writeChange(tx, change));
  }

  /** What a command would change, as `read` sees it while it is made. Nothing changes. */
  tryOut<Result>(command: Command<unknown>, read: (change: Change) => Result): Result {
    const tx = new Transaction(this.#project, this.components);
    try {
      command(tx);
      keepLinks(tx);
      return read(tx.seal());
    } finally {
      rollBack(this.#project, tx.seal());
    }
  }

  /** Describes writes that have just been made, for the history and for other writers. */
  describe(written: Change, origin: ChangeOrigin): PortableChange {
    for (const [id, { before, after }] of written.records.get(null) ?? []) {
      if (after) this.#removedTemplates.delete(id);
      else this.#removedTemplates.set(id, before!);
    }
    // Undo brings back references as they were, and another writer's link pass must not improve on them.
    const project = this.#project;
    const isRestored = origin === 'undo' || origin === 'redo';
    const holders = isRestored
      ? astrayHolders(project, new ProjectBefore(project, written), this.components, written)
      : [];
    return new PortableChange(written, knownRecords(project, written, holders));
  }

  /** Throws when a guard refuses. The caller then takes the change back. */
  check(change: PortableChange, origin: ChangeOrigin): void {
    this.#isGuarding = true;
    try {
      for (const { guard } of this.#guards) {
        const reason = guard(change, origin);
        if (reason) throw new ProjectError('refused.guard', { reason });
      }
    } finally {
      this.#isGuarding = false;
    }
  }

  #write<Result>(write: Command<Result>): Result {
    const tx = new Transaction(this.#project, this.components);
    try {
      return write(tx);
    } finally {
      this.#written!.push(tx.seal());
    }
  }

  /** An unedited project saves as it was read, but an edited one must load in dacha. */
  #completeTemplates(tx: Transaction): void {
    for (const { id } of this.#incomplete) {
      const template = tx.project.templates.get(id);
      if (template) tx.put(null, { ...template, layout: completeLayout(template.layout) });
    }
  }
}
