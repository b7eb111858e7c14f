/** The stored format. Every later release must read it. */
export interface Draft {
  readonly version: 1;
  /** Names the document: the `draft` attribute, or a form control's place. */
  readonly key: string;
  /** One per run of edits, so that tabs never write to the same record. */
  readonly id: string;
  readonly time: number;
  /** The user's name for the file. The page's own project has none. */
  readonly name?: string;
  /** The fingerprint of the text that the edits were made to. */
  readonly base: string;
  readonly text: string;
  /** The folder that the user opened, where the browser can find it again. */
  readonly folder?: FileSystemDirectoryHandle;
}

/** Somewhere to keep drafts. */
export interface DraftStore {
  /** Whether it is meant to outlive a crash, and so is written to while the user edits. */
  readonly isLasting: boolean;
  /** Stores the draft and marks it as in use. It must begin at once, as the page may be closing. */
  write(draft: Draft): Promise<void>;
  /** Lets editors offer the draft. */
  release(id: string): Promise<void>;
  delete(draft: Pick<Draft, 'key' | 'id'>): Promise<void>;
  /** The drafts under a key that no editor is working on. Those of a later format are left alone. */
  abandoned(key: string): Promise<Draft[]>;
}
