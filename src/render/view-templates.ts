import { Listeners } from '../core/listeners.js';
import type { ViewTemplate } from './view-template.js';
import { builtInTemplates } from './views/built-in-templates.js';

/** Which view template draws which component, in one editor: `editor.service(ViewTemplates)`. */
export class ViewTemplates {
  static readonly serviceKey = 'scene-elements/ViewTemplates';
  readonly #templates = new Map(builtInTemplates());
  readonly #listeners = new Listeners<void>();

  /** Draws every actor that has the component with `template`, from the next frame on. */
  register(component: string, template: ViewTemplate): void {
    this.#templates.set(component, template);
    this.#listeners.emit();
  }

  get(component: string): ViewTemplate | undefined {
    return this.#templates.get(component);
  }

  /** The components that are drawn. */
  get names(): string[] {
    return [...this.#templates.keys()];
  }

  /** Returns a function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }
}
