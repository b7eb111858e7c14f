import type { Node } from 'konva/lib/Node.js';
import type { ComponentDefinition } from '../core/components/define-component.js';
import type { ProjectHost } from '../core/extensions/project-host.js';
import type { Registry } from '../core/extensions/registry.js';
import type { Config } from '../core/model/record.js';
import { ProjectError } from '../core/project-error.js';
import { Surface, type Framing } from './paint/surface.js';
import type { ViewTemplate } from './view-template.js';
import { builtInTemplates } from './views/built-in-templates.js';
import type { View } from './views/view.js';

/** What it takes to draw Konva nodes among the views. Without it, drawing imports no Konva. */
export interface NodeSupport {
  createSurface(framing: Framing): Surface;
  /** Without `isOurs`, the node is the host's to keep. `changed` hears of each change to it. */
  viewOf(config: Config, node: Node, isOurs: boolean, changed: () => void): View;
}

declare module '../core/extensions/extension.js' {
  interface Contributions {
    /** By the name of the component that each draws. */
    views: ViewTemplate;
    /** Under the key `konva`. The extension `konvaNodes` brings it, and so does a viewport. */
    nodeSupport: NodeSupport;
  }
}

/** Which view template draws which component, in one editor: `editor.service(ViewTemplates)`. */
export class ViewTemplates {
  static readonly serviceKey = 'scene-elements/ViewTemplates';
  readonly #templates: Registry<ViewTemplate>;
  readonly #nodeSupport: Registry<NodeSupport>;

  constructor(host: ProjectHost) {
    this.#templates = host.registry('views');
    this.#nodeSupport = host.registry('nodeSupport');
    this.#templates.addBuiltIn(builtInTemplates());
  }

  /**
   * Draws every actor that has the component with `template`, from the next frame on. Returns a
   * function that takes it back.
   */
  register(component: string | ComponentDefinition, template: ViewTemplate): () => void {
    const name = typeof component === 'string' ? component : component.name;
    return this.#templates.add([[name, template]]);
  }

  get(component: string): ViewTemplate | undefined {
    return this.#templates.get(component);
  }

  /** The components that are drawn. */
  get names(): string[] {
    return [...this.#templates.items.keys()];
  }

  /** Returns a function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    const ends = [this.#templates.subscribe(listener), this.#nodeSupport.subscribe(listener)];
    return () => ends.forEach((end) => end());
  }

  /** @internal A new canvas that every view can paint on, with its picture begun. */
  createSurface(framing: Framing): Surface {
    return this.#nodeSupport.get('konva')?.createSurface(framing) ?? Surface.create(framing);
  }

  /** @internal */
  viewOf(config: Config, node: Node, isOurs: boolean, changed: () => void): View {
    const support = this.#nodeSupport.get('konva');
    if (!support) throw new ProjectError('render.noKonva');
    return support.viewOf(config, node, isOurs, changed);
  }
}
