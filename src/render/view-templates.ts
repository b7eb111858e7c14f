import type { ComponentDefinition } from '../core/components/define-component.js';
import type { ProjectHost } from '../core/extensions/project-host.js';
import type { Registry } from '../core/extensions/registry.js';
import type { ViewTemplate } from './view-template.js';
import { builtInTemplates } from './views/built-in-templates.js';

declare module '../core/extensions/extension.js' {
  interface Contributions {
    /** By the name of the component that each draws. */
    views: ViewTemplate;
  }
}

/** Which view template draws which component, in one editor: `editor.service(ViewTemplates)`. */
export class ViewTemplates {
  static readonly serviceKey = 'scene-elements/ViewTemplates';
  readonly #templates: Registry<ViewTemplate>;

  constructor(host: ProjectHost) {
    this.#templates = host.registry('views');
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
    return this.#templates.subscribe(listener);
  }
}
