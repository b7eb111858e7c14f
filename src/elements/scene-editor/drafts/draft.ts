/** The stored format. Every later release must read it. */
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

/** Somewhere to keep drafts. */
export interface DraftStore {
  /** Whether it is meant to outlive a crash, and so is written to while the user edits. */
  readonly isLasting: boolean;
  /** Hears of files ahead of the `write` that will hold them, which has no time to read them. */
  prepare?(files: Iterable<Blob>): void;
  /** Stores the draft and marks it as in use. It must begin at once, as the page may be closing. */
  write(draft: Draft): Promise<void>;
  /** Lets editors offer the draft. */
  release(id: string): Promise<void>;
  delete(draft: Pick<Draft, 'key' | 'id'>): Promise<void>;
  /** The drafts under a key that no editor is working on. Those of a later format are left alone. */
  abandoned(key: string): Promise<Draft[]>;
}
