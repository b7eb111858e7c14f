import type { Node } from 'konva/lib/Node.js';
import type { ComponentDefinition, Stored } from '../core/components/define-component.js';
import type { Config } from '../core/model/record.js';
import type { Asset, AssetCache } from './assets/asset-cache.js';
import type { View } from './views/view.js';

/** A Konva node, or a light `View` that is painted in batches. */
export type RenderedObject = Node | View;

/** A component's config, typed by its definition where that is known. */
export type ConfigOf<Definition extends ComponentDefinition> =
  string extends keyof Definition['fields'] ? Config : Readonly<Stored<Definition>>;

/** The project's images and fonts, and a cache for what views cut from them. */
export type ViewAssets = Pick<AssetCache, 'image' | 'texture' | 'font' | 'bitmaps'>;

/** What a view template is told about the actor that it draws: `ViewContext<typeof Table>`. */
export type ViewContext<Definition extends ComponentDefinition = ComponentDefinition> =
  ViewContextWith<ConfigOf<Definition>>;

/** Generic in the values themselves, which lets a subclass's `getInstance` narrow them. */
interface ViewContextWith<Values> {
  readonly id: string;
  readonly name: string;
  /** The fields of the component that the template draws, with its definition's defaults. */
  readonly config: Values;
  /** The same without defaults, for a view that must fill gaps as a game does. */
  readonly stored: Config;
  /** Whether the actor is one of a running world, or is shown in a pose. */
  readonly isLive: boolean;
  /** The scene is painted again whenever one of these arrives. */
  readonly assets: ViewAssets;
  /** Another of the actor's components. */
  component(name: string): Config | undefined;
  /** An image of the project, or undefined until it loads, when the template is asked again. */
  image(path: string): HTMLImageElement | undefined;
  /** Has the template asked again whenever the asset arrives or fails. */
  need<Value>(asset: Asset<Value>): Asset<Value>;
}

/** Makes the visual of an actor. */
export abstract class ViewTemplate {
  /** The layer that its visuals sort in, unless the config has a `sortingLayer`. */
  sortingLayer = 'default';

  /**
   * Set it if the template returns a `View` that does not depend on `id`, `name` or `component`.
   * The instances of a template then share one, unless they override something that is drawn.
   */
  shared = false;

  /**
   * Returns a new node or `View`, drawn with its origin at the actor's, or undefined to draw
   * nothing. It is asked again when the actor's name or a component other than Transform changes,
   * and the old node is then destroyed.
   */
  abstract getInstance(context: ViewContext): RenderedObject | undefined;
}
