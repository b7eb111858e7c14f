import { parseProject } from '../../../core/file/parse-project.js';
import { serializeProject } from '../../../core/file/serialize-project.js';
import type { Change } from '../../../core/model/change.js';
import type { Project } from '../../../core/model/project.js';
import { wholeDraft, type Draft, type DraftFacts } from './draft.js';
import { replayEdits, UnstoredEdits } from './record-edits.js';

/** The stored format of a draft in parts. Each part is a text with a number, and is never changed. */
export interface DraftHead extends Omit<DraftFacts, 'base'> {
  readonly version: 3;
  /** The pieces of the text that the project was read from. */
  readonly source: readonly number[];
  /** Lists of the edits since, the oldest first. */
  readonly edits: readonly number[];
  /** The pieces of the text that was stored when the edits began, or else its fingerprint. */
  readonly base: readonly number[] | string;
}

export function partsOf({ source, edits, base }: DraftHead): Set<number> {
  return new Set([...source, ...edits, ...(typeof base === 'string' ? [] : base)]);
}

export function joinParts(head: DraftHead, parts: ReadonlyMap<number, string>): Draft {
  const { key, id, time, name, folder, files, source, edits, base } = head;
  const textOf = (numbers: readonly number[]): string => numbers.map((n) => parts.get(n)).join('');
  const project = parseProject(textOf(source));
  for (const number of edits) replayEdits(project, parts.get(number)!);
  const known = typeof base === 'string' ? { fingerprint: base } : { text: textOf(base) };
  return wholeDraft({ key, id, time, name, folder, files, base: known }, serializeProject(project));
}

/** Characters of a text in one part. */
const PIECE_LENGTH = 500_000;
/** A list ends after this many steps of finding edits, or once it has this many characters. */
const LIST_STEPS = 5000;
const LIST_LENGTH = 100_000;
/** What a part costs to keep beside its text, in characters. */
const PART_COST = 1000;
/** The lists are made anew when they cost twice what they first did, and this much more. */
const SLACK = 500_000;

interface CutText {
  readonly text: string;
  readonly parts: number[];
}

/** Cuts a project's draft into parts, a little at a time, and each only once. */
export class PartCutter {
  readonly #project: Project;
  readonly #put: (text: string) => number;
  readonly #source: CutText;
  #base: CutText;
  #unstored: UnstoredEdits;
  #lists: number[] = [];
  #cost = 0;
  /** What the lists cost when they first held all edits. */
  #firstCost: number | undefined;

  /** `put` takes a new part and returns its number. */
  constructor(project: Project, put: (text: string) => number) {
    this.#project = project;
    this.#put = put;
    this.#source = this.#base = { text: project.source, parts: [] };
    this.#unstored = new UnstoredEdits(project);
  }

  note(change: Change): void {
    this.#unstored.note(change);
  }

  /** Starts the lists anew if they mostly hold records that have been edited again since. */
  compact(): void {
    if (this.#firstCost === undefined || this.#cost <= 2 * this.#firstCost + SLACK) return;
    this.#unstored = new UnstoredEdits(this.#project);
    this.#lists = [];
    this.#cost = 0;
    this.#firstCost = undefined;
  }

  /** Does a few milliseconds of work. Returns the head once the parts hold the project as it is now. */
  step({ base, ...facts }: DraftFacts): DraftHead | undefined {
    if ('text' in base) {
      const parts = base.text === this.#base.text ? this.#base.parts : [];
      this.#base = { text: base.text, parts };
    }
    if (this.#cutPiece(this.#source) || this.#cutPiece(this.#base) || this.#cutList()) return;
    this.#firstCost ??= this.#cost;
    return {
      version: 3,
      ...facts,
      source: this.#source.parts,
      edits: [...this.#lists],
      base: 'text' in base ? this.#base.parts : base.fingerprint,
    };
  }

  /** Returns whether one was left. */
  #cutPiece({ text, parts }: CutText): boolean {
    const start = parts.length * PIECE_LENGTH;
    if (start < text.length) parts.push(this.#put(text.slice(start, start + PIECE_LENGTH)));
    return start < text.length;
  }

  /** Returns whether more edits may be left. */
  #cutList(): boolean {
    let list = '';
    let steps = 0;
    let isFull = false;
    for (const edit of this.#unstored.take()) {
      if (edit) list += (list ? ',' : '') + edit;
      isFull = ++steps >= LIST_STEPS || list.length >= LIST_LENGTH;
      if (isFull) break;
    }
    if (list) {
      this.#lists.push(this.#put(`[${list}]`));
      this.#cost += list.length + PART_COST;
    }
    return isFull;
  }
}
