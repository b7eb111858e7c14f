import { ChangeBuilder } from '../changes/change-builder.js';
import { serializeProject } from '../file/serialize-project.js';
import type { Change } from '../model/change.js';
import { NumberLiterals } from '../model/number-literals.js';
import { Project } from '../model/project.js';
import { ProjectError } from '../project-error.js';
import { noteEdit, SCENES, treeIn, type AnyScope } from '../versions/scopes.js';
import { FORMAT_KEY, FORMAT_VERSION } from './cell-keys.js';
import type { Cells, CellWrites } from './cell-store.js';
import { ChangeSharer } from './change-sharer.js';
import { Derivation, type Rescue } from './derivation.js';
import { sharingMessages } from './messages.js';
import { STYLE, styleOf } from './project-values.js';
import { StoredProject } from './stored-project.js';

const refusal = (key: keyof typeof sharingMessages, params = {}): ProjectError =>
  new ProjectError(key, params, { strings: sharingMessages });

/** The change that gives `from` the very records and settings of `to`. */
export function changeTo(from: Project, to: Project): Change {
  const change = new ChangeBuilder();
  for (const scope of new Set<AnyScope>([SCENES, null, ...from.sceneIds, ...to.sceneIds])) {
    const [old, now] = [treeIn(from, scope), treeIn(to, scope)];
    for (const after of now.values()) {
      noteEdit(change, scope, after.id, { before: old.get(after.id), after });
    }
    for (const before of old.values()) {
      if (!now.has(before.id)) noteEdit(change, scope, before.id, { before, after: undefined });
    }
  }
  change.editSettings(from.settings, to.settings);
  return change;
}

/**
 * A project that is kept in a map of texts which several writers share. The map needs only to end up
 * the same for all of them. If a method throws, make a new object.
 */
export class SharedProject {
  readonly #cells: Cells;
  readonly #stored: StoredProject;
  readonly #derivation: Derivation;

  /** Whether anybody has put a project there. */
  static isIn(cells: Cells): boolean {
    return cells.get(FORMAT_KEY) !== undefined;
  }

  /** The cells that hold a project. */
  static cellsOf(project: Project): CellWrites {
    const stored = new StoredProject(new Map(), project.numbers);
    stored.store.write(FORMAT_KEY, String(FORMAT_VERSION));
    stored.values.replace(STYLE, styleOf(project.source));
    new ChangeSharer(stored, new Derivation(stored), changeTo(new Project(), project)).run();
    return stored.store.takeWrites();
  }

  /** Throws a `ProjectError` if there is no project that this version can read. */
  constructor(cells: Cells, { like }: { like?: Project } = {}) {
    this.#cells = cells;
    this.#checkFormat();
    this.#stored = new StoredProject(cells, like?.numbers ?? new NumberLiterals());
    this.#derivation = new Derivation(this.#stored);
    this.#derivation.update();
  }

  /** It is live: `clone()` it for a snapshot. */
  get project(): Project {
    return this.#derivation.project;
  }

  /** Whether another project saves as the same text. */
  equals(other: Project): boolean {
    const { project } = this;
    const isAlike = other.numbers === project.numbers && other.actorCount === project.actorCount;
    return isAlike && serializeProject(other) === serializeProject(project);
  }

  /** Takes the keys of the cells that others have written or deleted. */
  receive(keys: Iterable<string>): { change: Change; rescues: readonly Rescue[] } {
    this.#checkFormat();
    this.#stored.note(keys);
    return this.#derivation.update();
  }

  /**
   * Takes a change that an editor made to this project, and gives the cells to write, at once and
   * together. That editor must then mirror `correction`, which is nearly always empty.
   */
  share(change: Change): { writes: CellWrites; correction: Change } {
    const correction = new ChangeSharer(this.#stored, this.#derivation, change).run();
    return { writes: this.#stored.store.takeWrites(), correction };
  }

  #checkFormat(): void {
    const format = this.#cells.get(FORMAT_KEY);
    if (format === undefined) throw refusal('shared.empty');
    if (format !== String(FORMAT_VERSION))
      throw refusal('shared.format', { known: FORMAT_VERSION });
  }
}
