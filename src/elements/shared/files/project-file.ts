import type { Editor } from '../../../core/editor/editor.js';
import { serializeProject } from '../../../core/file/serialize-project.js';
import { Listeners } from '../../../core/listeners.js';
import { hasConflictMarkers } from '../../../core/merge/conflict-markers.js';
import type { Project } from '../../../core/model/project.js';
import {
  firstState,
  isGiven,
  isLoading,
  nextState,
  type FileEvent,
  type FileState,
  type Origin,
} from './file-state.js';

/**
 * One editor's project as a file: `editor.service(ProjectFile)`. It holds the state of loading and
 * saving. Those who load, open and save read `state` and `send` what happened.
 */
export class ProjectFile {
  static readonly serviceKey = 'scene-elements/ProjectFile';
  readonly editor: Editor;
  readonly #listeners = new Listeners<FileEvent>();
  #state: FileState;
  /** The project that `#state` describes. */
  #project: Project;
  /** The origin of the project that `open` is opening. */
  #arriving: Origin | undefined;
  #cached: { revision: number; text: string } | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
    this.#project = editor.project;
    this.#state = firstState({ kind: 'blank', text: editor.project.source });
    editor.subscribe(({ type }) => {
      if (type !== 'open') return;
      const { origin } = this.state;
      editor.assets.folder = origin.folder;
      editor.assets.held.set(origin.files ?? []);
      this.#listeners.emit({ type: 'opened', origin });
    });
  }

  get state(): FileState {
    // Anyone may call `editor.open`, and its event can come late. The state must not lag behind.
    const { project } = this.editor;
    if (project !== this.#project) {
      const origin = this.#arriving ?? { kind: 'script', text: project.source };
      const isConverted = origin.isConverted || !!project.imported;
      this.#project = project;
      this.#arriving = undefined;
      this.#step({ type: 'opened', origin: { ...origin, isConverted } });
    }
    return this.#state;
  }

  /** Serialises at most once per revision. */
  get text(): string {
    const { revision, project } = this.editor;
    if (this.#cached?.revision !== revision) {
      this.#cached = { revision, text: serializeProject(project) };
    }
    return this.#cached.text;
  }

  /** A converted copy is unsaved from the start, but holds no work until it is edited. Held files are work. */
  get hasUnsavedEdits(): boolean {
    const { dirty, project, canUndo, assets } = this.editor;
    return (dirty && (!project.imported || canUndo)) || assets.held.unsaved.length > 0;
  }

  /** Whether the project is known to be this text. It never serialises to find out. */
  isKnownText(text: string): boolean {
    return this.#cached?.revision === this.editor.revision && this.#cached.text === text;
  }

  send(event: Exclude<FileEvent, { type: 'opened' }>): void {
    this.#step(event);
    if (event.type === 'located') this.editor.assets.folder = event.place.folder;
    this.#listeners.emit(event);
  }

  /** Tells of each event, once `state` has followed it. Returns a function that ends that. */
  subscribe(listener: (event: FileEvent) => void): () => void {
    return this.#listeners.add(listener);
  }

  /** Resolves to the first state in which nothing is on its way from the page. */
  settled(): Promise<FileState> {
    return new Promise((resolve) => {
      const test = (): void => {
        if (isLoading(this.state)) return;
        stop();
        resolve(this.state);
      };
      const stop = this.subscribe(test);
      test();
    });
  }

  /** Has fields store what is being typed in them. */
  flush(): void {
    this.editor.request({ action: 'flush' });
  }

  /** Replaces the project without asking, and edits that very one. */
  open(project: Project, origin: Origin): void {
    const { editor } = this;
    const { opening } = this.state;
    this.#arriving = origin;
    try {
      const fromPage = origin.kind === 'stand-in' || isGiven({ origin });
      editor.open(project, { copy: false, fromPage });
      // A subscriber may already have edited it, or opened another.
      const isUntouched = this.state.opening === opening + 1 && !editor.canUndo;
      if (isUntouched && !project.imported) {
        this.#cached = { revision: editor.revision, text: project.source };
      }
      // What was merged from git's markers is stored nowhere yet.
      if (isUntouched && hasConflictMarkers(origin.text)) editor.markSaved(null);
    } finally {
      this.#arriving = undefined;
    }
  }

  #step(event: FileEvent): void {
    const before = this.state;
    this.#state = nextState(before, event);
    if (before.origin.folder !== this.#state.origin.folder) before.origin.folder?.close();
  }
}
