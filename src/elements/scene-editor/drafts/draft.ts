import { fingerprint } from '../../../core/fingerprint.js';
import type { Change } from '../../../core/model/change.js';
import type { Project } from '../../../core/model/project.js';

/** A draft as one whole. It is a stored format too, which every later release must read. */
export interface Draft {
  /** Only a draft that has `files` is version 2, so that a release which would drop them skips it. */
  readonly version: 1 | 2;
  /** Names the document: the `draft` attribute, or a form control's place. */
  readonly key: string;
  /** One per run of edits, so that tabs never write to the same record. */
  readonly id: string;
  readonly time: number;
  /** The user's name for the file. The page's own project has none. */
  readonly name?: string;
  /** The fingerprint of the text that the edits were made to. */
  readonly base: string;
  /** That text itself, for merging with a file that has changed since. Older drafts lack it. */
  readonly baseText?: string;
  readonly text: string;
  /** The folder that the user opened, where the browser can find it again. */
  readonly folder?: FileSystemDirectoryHandle;
  /** The asset files that were held in the page, each with its path. */
  readonly files?: readonly (readonly [path: string, file: Blob])[];
}

export const isKnownVersion = (version: number): boolean => version === 1 || version === 2;

/** All of a draft but the project. */
export interface DraftFacts extends Pick<
  Draft,
  'key' | 'id' | 'time' | 'name' | 'folder' | 'files'
> {
  /** The text that the edits were made to, or else its fingerprint. */
  readonly base: { readonly text: string } | { readonly fingerprint: string };
}

export function wholeDraft({ base, ...facts }: DraftFacts, text: string): Draft {
  return {
    version: facts.files ? 2 : 1,
    ...facts,
    base: 'text' in base ? fingerprint(base.text) : base.fingerprint,
    baseText: ('text' in base && base.text) || undefined,
    text,
  };
}

/** Writes the draft of one project, again and again as it is edited. */
export interface DraftWriter {
  /** Hears of each change to the project. */
  note?(change: Change): void;
  /**
   * Stores the draft and marks it as in use. With `isUrgent` the page may be closing, so all of it
   * must be under way when this task ends.
   */
  write(facts: DraftFacts, isUrgent: boolean): Promise<void>;
  /** Gives up any write that is under way. */
  stop?(): void;
}

/** Somewhere to keep drafts. */
export interface DraftStore {
  /** Whether it is meant to outlive a crash, and so is written to while the user edits. */
  readonly isLasting: boolean;
  /** Hears of files ahead of the write that will hold them, which has no time to read them. */
  prepare?(files: Iterable<Blob>): void;
  writerOf(project: Project): DraftWriter;
  /** Lets editors offer the draft. */
  release(id: string): Promise<void>;
  delete(draft: Pick<Draft, 'key' | 'id'>): Promise<void>;
  /** The drafts under a key that no editor is working on. Those of a later format are left alone. */
  abandoned(key: string): Promise<Draft[]>;
}
