import type { Editor } from '../../../core/editor/editor.js';
import { serializeProject } from '../../../core/file/serialize-project.js';
import type { MessageParams } from '../../../core/messages/format.js';
import type { Project } from '../../../core/model/project.js';
import { openDialog, type DialogButton } from '../dialog.js';
import type { EditorElement } from '../editor-element.js';
import { Notices } from '../notices.js';
import type { StringKey } from '../../strings/strings.js';
import type { AssetFolder } from '../../scene-editor/asset-folder.js';
import type { Loading } from '../../scene-editor/loading.js';
import type { SceneEditor } from '../../scene-editor/scene-editor.js';

/** Where the open project came from, and so where it may be saved. */
export interface Origin {
  /** What is stored there, as far as we know. */
  text: string;
  /** The user's name for it. The page's own project has none. */
  readonly name?: string;
  readonly handle?: FileSystemFileHandle;
  readonly folder?: AssetFolder;
  /** The open project is a converted copy, and `text` must never be replaced. */
  readonly converted?: boolean;
  /** The page put this very project here, so it needs no telling. */
  readonly given?: boolean;
}

/** One editor's project as a file: `editor.service(ProjectFile)`. */
export class ProjectFile {
  /** The editor that bare panels share has none. */
  element: SceneEditor | undefined;
  /** The empty project that stands in for one that has not loaded, whatever is made in it. */
  standIn: Project | undefined;
  /** Gets the page's project. */
  loading: Loading | undefined;
  /** The name to download the page's project under. */
  defaultName: string | undefined;
  /** The file that the user picked last. */
  picked: File | undefined;
  /** The last save that the page left to us. */
  writing: Promise<unknown> | undefined;
  #project: Project | undefined;
  #origin: Origin | undefined;
  #next: Origin | undefined;
  #cached: { revision: number; text: string } | undefined;

  constructor(readonly editor: Editor) {}

  /** A project that the host passed straight to `editor.open` has nothing of the last one's. */
  get origin(): Origin {
    const { project } = this.editor;
    if (project !== this.#project) {
      this.#project = project;
      this.#origin = this.#next ?? { text: project.source, converted: !!project.imported };
      this.#next = undefined;
    }
    return this.#origin!;
  }

  /** The element to open dialogs on. */
  get host(): EditorElement | undefined {
    return this.editor.service(Notices).host;
  }

  /** Storing it would replace the real project with an empty one, or with the one before. */
  get isStandIn(): boolean {
    return this.loading?.isPending || this.standIn === this.editor.project;
  }

  /** The page's project is of an older dacha, so neither its form nor its `save` event gets ours. */
  get protectsOriginal(): boolean {
    return !!this.origin.converted && this.origin.name === undefined;
  }

  /** Serialises at most once per revision. */
  get text(): string {
    const { revision, project } = this.editor;
    if (this.#cached?.revision !== revision) {
      this.#cached = { revision, text: serializeProject(project) };
    }
    return this.#cached.text;
  }

  /** Whether the project is known to be this text. It never serialises to find out. */
  isKnownText(text: string): boolean {
    return this.#cached?.revision === this.editor.revision && this.#cached.text === text;
  }

  /** Resolves once no project is on its way. */
  async settled(): Promise<void> {
    await this.element?.loadComplete.catch(() => {});
  }

  /** Has fields store what is being typed in them. */
  flush(): void {
    this.editor.request({ action: 'flush' });
  }

  /** A converted copy is unsaved from the start, but holds no work until it is edited. */
  get hasUnsavedEdits(): boolean {
    const { dirty, project, canUndo } = this.editor;
    return dirty && (!project.imported || canUndo);
  }

  /** Whether to ask before the project is left. */
  wouldLoseWork(): boolean {
    this.flush();
    return !this.element?.ephemeral && this.hasUnsavedEdits;
  }

  /** A dialog with the strings `key` and `keyBody`. Resolves to the key of the chosen button. */
  async ask<Answer extends StringKey>(
    key: 'load.failed' | 'open.unsaved' | 'save.changed' | 'save.failed',
    params?: MessageParams,
    ...buttons: [key: Answer, kind?: DialogButton<Answer>['kind']][]
  ): Promise<Answer | undefined> {
    const { host } = this;
    return (
      host &&
      openDialog(host, {
        title: host.t(key),
        body: host.t(`${key}Body`, params),
        buttons: buttons.map(([answer, kind]) => ({ answer, label: host.t(answer), kind })),
      })
    );
  }

  replace(project: Project, origin: Origin): void {
    const { editor } = this;
    const { folder } = this.origin;
    this.#next = { ...origin, converted: origin.converted || !!project.imported };
    this.#cached = undefined;
    try {
      editor.open(project);
      editor.assets.folder = this.origin.folder;
      // A subscriber may already have edited it, or opened another.
      if (!project.imported && !editor.canUndo && editor.project.source === project.source) {
        this.#cached = { revision: editor.revision, text: project.source };
      }
    } finally {
      this.#next = undefined;
    }
    if (folder !== origin.folder) folder?.close();
  }
}
