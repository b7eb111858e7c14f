import type { AssetLibrary } from '../assets/asset-library.js';
import type { ComponentRegistry } from '../components/registry.js';
import type { EditorEvent, Report } from '../editor/events.js';
import type { ViewState } from '../editor/view-state.js';
import type { Project } from '../model/project.js';
import type { SceneSource } from '../resolve/scene-source.js';
import type { Contributions } from './extension.js';
import type { ServiceClass } from './extensions.js';
import type { Registry } from './registry.js';

/**
 * All that drawing and playing need of whoever holds a project. An `Editor` is one, and so is what
 * stands behind a `<scene-viewer>`, which has no commands and no history.
 */
export interface ProjectHost {
  readonly project: Project;
  readonly components: ComponentRegistry;
  readonly assets: AssetLibrary;
  readonly view: ViewState;
  /** What is shown: the running world, the open template, or the scene. */
  readonly stage: SceneSource | undefined;
  subscribe(listener: (event: EditorEvent) => void): () => void;
  service<Service>(Class: ServiceClass<Service, ProjectHost>): Service;
  registry<Kind extends keyof Contributions>(kind: Kind): Registry<Contributions[Kind]>;
  /** Notes a fault met outside the document. Undefined withdraws it. */
  report(key: string, report: Report | undefined): void;
}
