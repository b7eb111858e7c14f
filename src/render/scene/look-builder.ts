import { modernConfig } from '../../core/components/spellings.js';
import type { ProjectHost } from '../../core/extensions/project-host.js';
import { dataOf } from '../../core/model/extension-data.js';
import { NO_CONFIG, type Config, type NodeRecord } from '../../core/model/record.js';
import { targetIn } from '../../core/model/target.js';
import { ProjectError } from '../../core/project-error.js';
import type { PosedSource } from '../../core/resolve/posed-source.js';
import { templateChain } from '../../core/resolve/lineage.js';
import { SceneResolver } from '../../core/resolve/scene-resolver.js';
import type { SceneNode, SceneSource } from '../../core/resolve/scene-source.js';
import { describeCause } from '../../core/thrown.js';
import { AssetCache, type Asset } from '../assets/asset-cache.js';
import type { RenderHelper } from '../render-helper.js';
import type { RenderedObject, ViewContext, ViewTemplate } from '../view-template.js';
import { ViewTemplates } from '../view-templates.js';
import { PLACEHOLDER } from '../views/built-in-templates.js';
import { textOr, type View } from '../views/view.js';
import { withDefaults } from '../with-defaults.js';
import { Look } from './look.js';

/** What a host has set on one helper, in place of what its components draw. */
export interface HelperVisual {
  readonly template?: ViewTemplate | undefined;
  readonly instance?: RenderedObject;
}

/** Components that only overlays show. */
const MARKED = ['Collider', 'Camera', 'EditorMarker'];

function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

function personalInputs(source: SceneSource | undefined, node: SceneNode): unknown[] {
  const inputs: unknown[] = [node.name];
  for (const [name, config] of source?.components(node) ?? []) {
    if (name !== 'Transform') inputs.push(config);
  }
  return inputs;
}

/** By its shape, since it may come from another copy of this package. */
function isView(made: RenderedObject): made is View {
  return 'paint' in made && 'box' in made;
}

/** Makes the looks of one source's actors, and as few as it can. */
export class LookBuilder {
  readonly #host: ProjectHost;
  readonly #source: SceneSource | undefined;
  readonly #lookChanged: (look: Look) => void;
  readonly #assets: AssetCache;
  readonly #templates: ViewTemplates;
  /** The drawn components, then the marked ones. */
  readonly #names: readonly string[];
  /** Whether nodes are records, which tell without building whether they override anything. */
  readonly #hasRecords: boolean;
  readonly #byTemplate = new Map<string | undefined, Look>();
  /** By component, the actor that its report names. */
  readonly #failedOn = new Map<string, string>();

  /** Extras have no source. `lookChanged` is told of a look that has lost a view. */
  constructor(host: ProjectHost, source?: SceneSource, lookChanged = (_look: Look): void => {}) {
    this.#host = host;
    this.#lookChanged = lookChanged;
    this.#source = source;
    this.#assets = host.service(AssetCache);
    this.#templates = host.service(ViewTemplates);
    this.#names = [...this.#templates.names, ...MARKED];
    this.#hasRecords = source instanceof SceneResolver;
  }

  /** The template was edited. */
  forget(templateId: string): void {
    this.#byTemplate.delete(templateId);
  }

  /** The helper's look, which is the one that it has if that still holds. `posed` is for an actor in a pose. */
  lookOf(helper: RenderHelper, posed?: PosedSource): Look {
    const source = posed ?? this.#source;
    const { node, override, look: current } = helper;
    const isPlain = !override && !posed && this.#isPlainInstance(node);
    let shared = override ? undefined : this.#byTemplate.get(node.templateId);
    if (shared?.isStale) shared = undefined;
    if (isPlain && shared) return shared;

    const configs = this.#names.map((name) => source?.component(node, name));
    const holds = (look: Look): boolean =>
      !look.isStale &&
      (!override || !!look.personal) &&
      sameItems(look.configs, configs) &&
      (!look.personal || sameItems(look.personal, personalInputs(source, node)));
    const look = holds(current)
      ? current
      : shared && holds(shared)
        ? shared
        : this.#build(helper, configs, source);
    if (!look.personal && (isPlain || !this.#hasRecords)) {
      this.#byTemplate.set(node.templateId, look);
    }
    return look;
  }

  #isPlainInstance(node: SceneNode): boolean {
    if (!this.#hasRecords || (this.#source as SceneResolver).scope === null) return false;
    for (const { name } of (node as NodeRecord).components) {
      if (name !== 'Transform' && this.#names.includes(name)) return false;
    }
    return true;
  }

  #build(
    helper: RenderHelper,
    configs: (Config | undefined)[],
    source: SceneSource | undefined,
  ): Look {
    const { node, override } = helper;
    const look = new Look(configs);
    look.isDerived = templateChain(this.#host.project, node.templateId).some((it) =>
      dataOf(it, 'derived'),
    );
    const enabled = this.#names.map((name, i) => {
      const config = configs[i];
      return config && !config.disabled ? modernConfig(name, config) : undefined;
    });
    [look.collider, look.camera, look.marker] = enabled.splice(-MARKED.length);
    if (override) {
      // It takes the place of the actor's views, and the top one's place in the order.
      const top = enabled.findLastIndex(Boolean);
      const name = this.#names[top] ?? node.name;
      const template = override.template ?? this.#templates.get(name) ?? look.template;
      this.#addView(look, helper, name, enabled[top] ?? NO_CONFIG, template, source);
      look.template = template;
      look.personal = personalInputs(source, node);
    } else {
      enabled.forEach((config, i) => {
        const name = this.#names[i]!;
        if (config) this.#addView(look, helper, name, config, this.#templates.get(name)!, source);
      });
    }
    look.measure();
    return look;
  }

  #addView(
    look: Look,
    helper: RenderHelper,
    name: string,
    config: Config,
    template: ViewTemplate,
    source: SceneSource | undefined,
  ): void {
    const { node } = helper;
    const instance = helper.override?.instance;
    const makePersonal = (): void => void (look.personal ??= personalInputs(source, node));
    const changed = (): void => helper.container?.touch(helper);
    if (!template.shared) makePersonal();
    try {
      const made =
        instance ?? template.getInstance(this.#contextOf(look, node, name, config, source));
      if (this.#failedOn.get(name) === node.id) {
        this.#failedOn.delete(name);
        this.#host.report(`view:${name}`, undefined);
      }
      if (!made || made === PLACEHOLDER) return;
      // A Konva node has one parent, so it cannot be shared.
      if (!isView(made)) makePersonal();
      const view = isView(made) ? made : this.#templates.viewOf(config, made, !instance, changed);
      view.sortingLayer = textOr(config.sortingLayer, template.sortingLayer);
      view.failed = (error) => {
        if (!look.views.includes(view)) return;
        this.#report(name, node, error);
        look.drop(view);
        this.#lookChanged(look);
      };
      look.views = look.views.concat(view);
      look.isPlainSprite &&= !!view.isPlainSprite;
      look.template = template;
    } catch (error) {
      this.#report(name, node, error);
    }
  }

  #contextOf(
    look: Look,
    node: SceneNode,
    name: string,
    stored: Config,
    source: SceneSource | undefined,
  ): ViewContext {
    const host = this.#host;
    const need = <Value>(asset: Asset<Value>): Asset<Value> => {
      (look.needs ??= []).push(asset);
      return asset;
    };
    let config: Config | undefined;
    return {
      id: node.id,
      name: node.name,
      get config() {
        return (config ??= withDefaults(host.components.get(name)?.fields, stored));
      },
      stored,
      isLive: !(source instanceof SceneResolver),
      assets: this.#assets,
      component: (other) => source?.component(node, other),
      image: (path) => need(this.#assets.image(path)).value,
      need,
    };
  }

  #report(component: string, node: SceneNode, error: unknown): void {
    const params = { component, actor: node.name || node.id, cause: describeCause(error) };
    const message = new ProjectError('render.viewFailed', params, { cause: error });
    this.#failedOn.set(component, node.id);
    const target = this.#hasRecords
      ? targetIn((this.#source as SceneResolver).scope, node.id)
      : undefined;
    this.#host.report(`view:${component}`, { message, target });
  }
}
