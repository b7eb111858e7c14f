import type { PasteDestination } from '../commands/clipboard.js';
import type { Editor } from '../editor/editor.js';
import type { Project } from '../model/project.js';
import type { Target } from '../model/target.js';
import type { Point } from '../resolve/matrix.js';

export interface ImportContext {
  readonly editor: Editor;
  /** All the files that were opened or dropped together. */
  readonly files: readonly File[];
  /** The one of `files` that a path in the imported file names, such as a map's tileset. */
  sibling(path: string): File | undefined;
  /** The templates, for a drop or paste on the explorer. Otherwise the open scene or template. */
  readonly destination: PasteDestination;
  /** Where in the world the files were dropped, if it was on a viewport. */
  readonly point: Point | undefined;
  /** Aborts when the result is no longer wanted. */
  readonly signal: AbortSignal;
}

export type Imported =
  /** A project to open in place of the present one, and its asset files by path. */
  | { readonly project: Project; readonly assets?: ReadonlyMap<string, File> }
  /** Commands to run on the open project. Those of all the files become one undo step, and what they return is selected. */
  | { edit(): readonly Target[] | void }
  /** Work that asks questions or takes long, and so edits the project and makes its undo step itself. */
  | { run(): Promise<void> };

/** Reads one kind of file that users open or drop: `editor.use({ importers: [importer] })`. */
export interface Importer {
  readonly id: string;
  /** Endings and media types, as in the `accept` of an `<input>`: `.tmx`, `image/*`. */
  readonly accept: readonly string[];
  /** Tells its own files from others that `accept` lets through, such as other JSON. */
  recognizes?(file: File): boolean | Promise<boolean>;
  /** It may store assets, but must leave the project to `edit`. What it throws is shown to the user. */
  read(file: File, context: ImportContext): Imported | Promise<Imported>;
}

declare module '../extensions/extension.js' {
  interface Contributions {
    importers: Importer;
  }
}
