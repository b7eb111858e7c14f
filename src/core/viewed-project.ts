import { AssetLibrary } from './assets/asset-library.js';
import { ComponentRegistry } from './components/registry.js';
import type { EditorEvent, Report } from './editor/events.js';
import { ViewState } from './editor/view-state.js';
import type { Contributions, Extension } from './extensions/extension.js';
import { Extensions, type ServiceClass } from './extensions/extensions.js';
import type { ProjectHost } from './extensions/project-host.js';
import type { Registry } from './extensions/registry.js';
import { Listeners } from './listeners.js';
import type { Project } from './model/project.js';
import { SceneResolver } from './resolve/scene-resolver.js';
import type { SceneSource } from './resolve/scene-source.js';

/** A project that is shown and played but never edited, so any number of these can share one. */
export class ViewedProject implements ProjectHost {
  readonly #listeners = new Listeners<EditorEvent>();
  readonly #extensions = new Extensions<ProjectHost>(this);
  readonly #resolvers = new Map<string, SceneResolver>();
  readonly #reported: (report: Report) => void;
  #components: ComponentRegistry | undefined;
  readonly assets: AssetLibrary;
  readonly view = new ViewState(
    () => this.project,
    (keys) => this.#listeners.emit({ type: 'view', keys }),
  );

  /** `reported` hears of each fault, such as a missing image. */
  constructor(
    readonly project: Project,
    reported: (report: Report) => void,
    assets?: AssetLibrary,
  ) {
    this.#reported = reported;
    this.assets = assets ?? new AssetLibrary(() => this.#listeners.emit({ type: 'assets' }));
    this.registry('components').subscribe(() => this.#listeners.emit({ type: 'components' }));
  }

  /** A plain picture never asks, and finding the project's dacha version reads all of it. */
  get components(): ComponentRegistry {
    return this.#defineBuiltIns();
  }

  get stage(): SceneSource | undefined {
    const { live, templateId, sceneId } = this.view.state;
    const scope = templateId === undefined ? sceneId : null;
    if (live || scope === undefined) return live;
    const key = JSON.stringify([scope, templateId]);
    if (!this.#resolvers.has(key)) {
      this.#resolvers.set(key, new SceneResolver(this.project, scope, templateId));
    }
    return this.#resolvers.get(key);
  }

  subscribe(listener: (event: EditorEvent) => void): () => void {
    return this.#listeners.add(listener);
  }

  service<Service>(Class: ServiceClass<Service, ProjectHost>): Service {
    return this.#extensions.service(Class);
  }

  /** Adds all that an extension brings. Returns a function that removes it again. */
  use(extension: Extension<ProjectHost>): () => void {
    // Its views may ask for definitions, which must not arrive in the middle of a frame.
    this.#defineBuiltIns();
    return this.#extensions.use(extension);
  }

  registry<Kind extends keyof Contributions>(kind: Kind): Registry<Contributions[Kind]> {
    return this.#extensions.registry(kind);
  }

  report(_key: string, report: Report | undefined): void {
    if (report) this.#reported(report);
  }

  #defineBuiltIns(): ComponentRegistry {
    if (!this.#components) {
      this.#components = new ComponentRegistry(this.registry('components'));
      this.#components.adaptTo(this.project);
    }
    return this.#components;
  }
}
