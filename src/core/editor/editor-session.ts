import { AssetLibrary } from '../assets/asset-library.js';
import { requireRecord, requireScene } from '../commands/lookup.js';
import type { ComponentDefinition } from '../components/define-component.js';
import { ComponentRegistry } from '../components/registry.js';
import type { Contributions, Extension } from '../extensions/extension.js';
import { Extensions, type ServiceClass } from '../extensions/extensions.js';
import type { Registry } from '../extensions/registry.js';
import { createProject } from '../file/empty-project.js';
import { Listeners } from '../listeners.js';
import type { Message } from '../messages/format.js';
import type { Change } from '../model/change.js';
import type { Project } from '../model/project.js';
import type { Scope, Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { SceneResolver } from '../resolve/scene-resolver.js';
import type { SceneSource } from '../resolve/scene-source.js';
import type { Editor } from './editor.js';
import type { ChangeOrigin, EditorEvent, EditorRequest, NoticeLevel, Report } from './events.js';
import { TargetSet } from './target-set.js';
import { Timeline, type Place } from './timeline.js';
import { staleViewValues, ViewState } from './view-state.js';

export interface EditorOptions {
  readonly components?: readonly ComponentDefinition[];
}

/** The part of `Editor` that panels share: view state, resolvers, services and events. */
export class EditorSession extends Timeline {
  readonly #listeners = new Listeners<EditorEvent>();
  readonly view = new ViewState((keys) => this.#listeners.emit({ type: 'view', keys }));
  readonly #extensions = new Extensions(this as unknown as Editor);
  readonly components = new ComponentRegistry(this.registry('components'));
  readonly assets = new AssetLibrary(() => this.#listeners.emit({ type: 'assets' }));
  readonly #resolvers = new Map<string, SceneResolver>();
  readonly #reports = new Map<string, Report>();
  #savedRevision: number | null = null;
  #readonly = false;

  /** Edits a copy, so `project` stays as it is. Without one, starts an empty project. */
  constructor(project: Project = createProject(), { components = [] }: EditorOptions = {}) {
    super();
    this.registry('components').subscribe(() => this.#listeners.emit({ type: 'components' }));
    this.use({ components });
    this.open(project);
  }

  /** Replaces the project and clears the history. Definitions, services and subscribers stay. */
  override open(project: Project): void {
    super.open(project);
    this.#savedRevision = project.imported ? null : this.revision;
    this.#resolvers.clear();
    this.#reports.clear();
    const state = { ...this.view.state, cut: TargetSet.empty, live: undefined };
    this.#listeners.hold(() => {
      this.#listeners.emit({ type: 'open' });
      this.components.adaptTo(this.project);
      this.view.set({ ...state, ...staleViewValues(state, this.project) });
    });
  }

  /** Returns a function that ends the subscription. A listener that throws harms no other. */
  subscribe(listener: (event: EditorEvent) => void): () => void {
    return this.#listeners.add(listener);
  }

  /** This editor's one instance of a class, made on first use. Other layers keep their state so. */
  service<Service>(Class: ServiceClass<Service>): Service {
    return this.#extensions.service(Class);
  }

  /** Adds all that an extension brings. Returns a function that removes it again. */
  use(extension: Extension): () => void {
    return this.#extensions.use(extension);
  }

  /** All that extensions have brought of one kind, the built-in ones included. */
  registry<Kind extends keyof Contributions>(kind: Kind): Registry<Contributions[Kind]> {
    return this.#extensions.registry(kind);
  }

  /** While true, commands, undo and redo are refused. `open` still works. */
  get readonly(): boolean {
    return this.#readonly;
  }

  set readonly(value: boolean) {
    if (value === this.#readonly) return;
    this.endGesture('cancel');
    this.#readonly = value;
    this.#listeners.emit({ type: 'status' });
  }

  /** False when read-only and in play mode. */
  get editable(): boolean {
    return !this.#readonly && !this.view.state.live;
  }

  get dirty(): boolean {
    return this.revision !== this.#savedRevision;
  }

  /** Notes which revision is stored. Null says that none is. */
  markSaved(revision: number | null = this.revision): void {
    this.#savedRevision = revision;
    this.#listeners.emit({ type: 'status' });
  }

  get selection(): TargetSet {
    return this.view.state.selection;
  }

  select(targets: Iterable<Target>): void {
    const selection = targets instanceof TargetSet ? targets : new TargetSet(targets);
    if (selection.size || this.selection.size) this.view.set({ selection });
  }

  /** Shows a scene, closing any open template. */
  showScene(sceneId: string): void {
    requireScene(this.project, sceneId);
    if (sceneId === this.scope) return;
    this.view.set({ sceneId, templateId: undefined, selection: TargetSet.empty });
  }

  /** Shows a template's branch alone, and selects the template. */
  openTemplate(id: string): void {
    const template = requireRecord(this.project, null, id);
    const root = this.project.templates.rootOf(template);
    this.view.set({ templateId: root.id, selection: new TargetSet([{ template: id }]) });
  }

  /** The tree that `stage` shows: a scene's id, null for an open template, undefined for none. */
  get scope(): Scope | undefined {
    const { live, templateId, sceneId } = this.view.state;
    return templateId !== undefined && !live ? null : sceneId;
  }

  /** What the viewport shows: the running world, the open template, or the scene. */
  get stage(): SceneSource | undefined {
    const { live, templateId, sceneId } = this.view.state;
    if (live) return live;
    if (templateId !== undefined) return this.resolver(null, templateId);
    return sceneId === undefined ? undefined : this.resolver(sceneId);
  }

  /** A live view of a scene, or of the templates, or of one branch. It lasts until `open`. */
  resolver(scope: Scope, rootId?: string): SceneSource {
    const key = JSON.stringify([scope, rootId]);
    let resolver = this.#resolvers.get(key);
    if (!resolver) {
      resolver = new SceneResolver(this.project, scope, rootId, () => this.busy);
      this.#resolvers.set(key, resolver);
    }
    return resolver;
  }

  /** Faults met outside the document, by key, for the problems list. `open` clears them. */
  get reports(): ReadonlyMap<string, Report> {
    return this.#reports;
  }

  /** Undefined withdraws the report. */
  report(key: string, report: Report | undefined): void {
    if (report) this.#reports.set(key, report);
    else if (!this.#reports.delete(key)) return;
    this.#listeners.emit({ type: 'reports' });
  }

  request(request: EditorRequest): void {
    this.#listeners.emit({ type: 'request', ...request });
  }

  /** Tells the user something, through whichever panel shows notices. */
  notify(message: Message, level: NoticeLevel = 'info'): void {
    this.#listeners.emit({ type: 'notice', message, level });
  }

  protected checkEditable(): void {
    if (!this.editable)
      throw new ProjectError(this.#readonly ? 'refused.readonly' : 'refused.playing');
  }

  protected changed(change: Change, origin: ChangeOrigin, label: string, place?: Place): void {
    // Subscribers hear nothing until the resolvers and the view state agree with the project.
    this.#listeners.hold(() => {
      this.#listeners.emit({ type: 'change', change, origin, label });
      const state = { ...this.view.state, ...place };
      this.view.set({ ...place, ...staleViewValues(state, this.project, change) });
      if (origin !== 'commit')
        for (const resolver of this.#resolvers.values()) resolver.update(change);
    });
  }
}
