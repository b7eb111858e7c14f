import type { Node } from 'konva/lib/Node.js';
import type { ComponentDefinition, Stored } from '../core/components/define-component.js';
import type { Config } from '../core/model/record.js';
import type { View } from './views/view.js';

/** A Konva node, or the light record that a built-in template makes in place of one. */
export type RenderedObject = Node | View;

/** A component's config, typed by its definition where that is known. */
export type ConfigOf<Definition extends ComponentDefinition> =
  string extends keyof Definition['fields'] ? Config : Readonly<Stored<Definition>>;

/** What a view template is told about the actor that it draws. */
export interface ViewContext {
  readonly id: string;
  readonly name: string;
  /** The config of the component that the template is registered for. */
  readonly config: Config;
  /** Another of the actor's components. */
  component(name: string): Config | undefined;
  /** An image of the project, or undefined until it loads, when the template is asked again. */
  image(path: string): HTMLImageElement | undefined;
}

/** Makes the visual of an actor. */
export abstract class ViewTemplate {
  /** The layer that its visuals sort in, unless the config has a `sortingLayer`. */
  sortingLayer = 'default';

  /**
   * Returns a new node, drawn with its origin at the actor's, or undefined to draw nothing. It is
   * asked again when the actor's name or a component other than Transform changes, and the old
   * node is then destroyed.
   */
  abstract getInstance(context: ViewContext): RenderedObject | undefined;
}
