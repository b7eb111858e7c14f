// What the server of `scene-elements edit` and its page agree on.

/** Where the server's own routes are, beside the page. No asset can have such a name. */
export const API = '.editor/';

export const CLASS_KINDS = ['component', 'system', 'behavior'] as const;
export type ClassKind = (typeof CLASS_KINDS)[number];
export const CLASS_NAME = /^[A-Z][A-Za-z\d]*$/;

export interface CodeError {
  readonly text: string;
  /** From the game's folder. */
  readonly file?: string;
  readonly line?: number;
}

export const placeOf = ({ file = '', line }: Omit<CodeError, 'text'>): string =>
  line ? `${file}:${line}` : file;

export const describeError = (error: CodeError): string =>
  error.file ? `${placeOf(error)}: ${error.text}` : error.text;

/** The server sends it whole, at first and after each change. */
export interface GameState {
  readonly folder: string;
  readonly name: string;
  readonly projectFile: string;
  /** Absent when the config has no autosave. */
  readonly autoSaveSeconds?: number;
  /** How often each part has changed. `code` is 0 until the code has compiled. */
  readonly counts: Readonly<Record<'project' | 'assets' | 'code', number>>;
  readonly errors: readonly CodeError[];
}

export interface SourceFile {
  /** A path from the game's folder, or a package's name. */
  readonly file: string;
  load(): Promise<Record<string, unknown>>;
}

/** The exports of the game's compiled code. */
export interface GameModule {
  /** Absent where dacha is not installed. */
  readonly engine?: () => Promise<unknown>;
  /** The files whose default export is a class. */
  readonly classes: readonly SourceFile[];
  readonly libraries: readonly SourceFile[];
  readonly events: readonly SourceFile[];
}
