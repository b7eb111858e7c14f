import type { Editor } from '../../../core/editor/editor.js';
import { Listeners } from '../../../core/listeners.js';
import { ownValue, type Json, type JsonObject } from '../../../core/model/json.js';
import type { Project } from '../../../core/model/project.js';
import { ProjectFile } from '../files/project-file.js';
import { readView, writeView } from './stored-views.js';

const PAUSE_MS = 500;
/** Enough to know a project again after any of its scenes were deleted. */
const SCENES_NAMED = 20;

/**
 * What the browser remembers of how the open project was last looked at: `editor.service(ViewMemory)`.
 * A project that cannot be told from others, and one that is only viewed, has no memory.
 */
export class ViewMemory {
  static readonly serviceKey = 'scene-elements/ViewMemory';
  /** @internal Names where the open project came from. Undefined remembers nothing of it. */
  locate: () => string | undefined = () => undefined;
  readonly #editor: Editor;
  readonly #listeners = new Listeners<void>();
  #open: { readonly place: string; readonly project: Project } | undefined;
  #values: JsonObject = {};
  #unwritten: JsonObject = {};
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.service(ProjectFile).subscribe(({ type }) => type === 'opened' && this.#recall());
  }

  /** Anything may have been stored under a name, so check what it gives. */
  get(name: string): Json | undefined {
    return ownValue(this.#values, name);
  }

  set(name: string, value: Json): void {
    if (!this.#open || this.#editor.readonly) return;
    this.#values = { ...this.#values, [name]: value };
    this.#unwritten = { ...this.#unwritten, [name]: value };
    this.#timer ??= setTimeout(() => this.flush(), PAUSE_MS);
  }

  /** Tells when a project has opened and `get` speaks of that one. Returns a function that ends that. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  /** @internal */
  flush(): void {
    if (this.#timer === undefined) return;
    const { place, project } = this.#open!;
    clearTimeout(this.#timer);
    writeView({ place, scenes: project.sceneIds.slice(0, SCENES_NAMED) }, this.#unwritten);
    this.#timer = undefined;
    this.#unwritten = {};
  }

  #recall(): void {
    this.flush();
    const { project, readonly } = this.#editor;
    const place = readonly ? undefined : this.locate();
    this.#open = place === undefined ? undefined : { place, project };
    this.#values = place === undefined ? {} : readView({ place, scenes: project.sceneIds });
    this.#listeners.emit();
  }
}
