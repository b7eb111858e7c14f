import type { ProjectHost } from '../core/extensions/project-host.js';
import { ProjectError } from '../core/project-error.js';
import type { Point } from '../core/resolve/matrix.js';
import { PosedSource } from '../core/resolve/posed-source.js';
import type { SceneDelta, SceneNode, SceneSource } from '../core/resolve/scene-source.js';
import { WorkQueue } from '../core/work-queue.js';
import { AssetCache, type Asset } from './assets/asset-cache.js';
import { Poses } from './poses.js';
import { RenderHelper, type HelperContainer } from './render-helper.js';
import { Backlog } from './scene/backlog.js';
import { ExtraHelper, type ExtraOptions } from './scene/extra.js';
import { LookBuilder } from './scene/look-builder.js';
import { NO_LOOK, type Look } from './scene/look.js';
import { SceneIndex, type Damage } from './scene/scene-index.js';
import type { RenderedObject, ViewTemplate } from './view-template.js';
import { ViewTemplates } from './view-templates.js';

/** Whoever draws a scene helper's picture. */
export interface SceneObserver {
  /** There is something for `update` to take in. */
  changed(): void;
  damage: Damage;
  /** The whole picture must be painted again. */
  invalidate(): void;
}

/** How many instances follow their template in a step of the background's work. */
const STEP = 32;
/** A view of no more actors than this is quick to paint. */
export const FEW_ACTORS = 4000;

const NOBODY: SceneObserver = { changed() {}, damage() {}, invalidate() {} };

/** Keeps a render helper for each actor of a scene, and for each extra. */
export class SceneHelper implements HelperContainer {
  /** @internal The actors. */
  index: SceneIndex;
  /** @internal Apart from the actors, as extras are never picked or marked. */
  readonly extraIndex: SceneIndex;
  /** @internal By actor id. Call `update` first. */
  readonly helpers = new Map<string, RenderHelper>();
  readonly #host: ProjectHost;
  readonly #observer: SceneObserver;
  readonly #extras = new Map<string, ExtraHelper>();
  /** Helpers whose looks depend on a file. */
  readonly #waiting = new Set<RenderHelper>();
  readonly #staleIds = new Set<string>();
  readonly #staleTemplates = new Set<string>();
  readonly #backlog = new Backlog();
  readonly #background = new WorkQueue(() => this.#observer.changed());
  readonly #touched = new Set<RenderHelper>();
  readonly #subscriptions: (() => void)[];
  readonly #poses: Poses;
  #source: SceneSource | undefined;
  #posed: PosedSource | undefined;
  #unsubscribe: (() => void) | undefined;
  /** Undefined while every helper has yet to be prepared. */
  #looks: LookBuilder | undefined;
  readonly #extraLooks: LookBuilder;
  #hidden: ReadonlySet<string> = new Set();
  #extraCount = 0;
  #isUpdating = false;
  /** The helper whose children are being prepared. */
  #parent: RenderHelper | undefined;
  /** How many helpers show something other than plain sprites. */
  #otherLooks = 0;
  #isSpriteCrowd = false;

  /** @internal */
  constructor(host: ProjectHost, observer = NOBODY) {
    this.#host = host;
    this.#observer = observer;
    this.index = new SceneIndex(observer.damage);
    this.extraIndex = new SceneIndex(observer.damage);
    this.#extraLooks = new LookBuilder(host, undefined, (look) => this.#touchWearers(look));
    this.#poses = host.service(Poses);
    this.#subscriptions = [
      this.#poses.subscribe((changed) => this.#notePoses(changed)),
      host.service(AssetCache).subscribe((asset) => this.#assetArrived(asset)),
      host.service(ViewTemplates).subscribe(() => this.#forgetLooks()),
      // Views are given their definitions' defaults.
      host.registry('components').subscribe(() => this.#forgetLooks()),
    ];
  }

  /** What it shows. Setting it prepares new helpers, and detaches the extras. */
  get source(): SceneSource | undefined {
    return this.#source;
  }

  set source(source: SceneSource | undefined) {
    if (source === this.#source) return;
    this.#unsubscribe?.();
    this.#source = source;
    this.#posed = source && new PosedSource(source, (id) => this.#poses.poseOf(source, id));
    this.#unsubscribe = source?.subscribe((delta) => this.#note(delta));
    for (const helper of this.helpers.values()) this.#release(helper);
    this.helpers.clear();
    this.#backlog.clear();
    this.#background.clear();
    this.index = new SceneIndex(this.#observer.damage);
    for (const extra of this.#extras.values()) extra.attachment = undefined;
    this.#looks = undefined;
    this.#observer.changed();
  }

  /** Ids of actors that are neither drawn nor picked, along with all under them. */
  get hidden(): ReadonlySet<string> {
    return this.#hidden;
  }

  set hidden(hidden: ReadonlySet<string>) {
    const before = this.#hidden;
    if (hidden === before) return;
    this.#hidden = hidden;
    const changed = new Set(
      [...before, ...hidden].filter((id) => before.has(id) !== hidden.has(id)),
    );
    for (const id of changed) {
      if (!this.#source?.node(id)) continue;
      this.#staleIds.add(id);
      for (const child of this.#source.children(id)) changed.add(child.id);
    }
    if (changed.size) this.#observer.changed();
  }

  helper(actorId: string): RenderHelper | undefined {
    this.update();
    return this.helpers.get(actorId);
  }

  extra(name: string): RenderHelper | undefined {
    return this.#extras.get(name);
  }

  /** Shows a visual that is no actor, in place of any by that name. It is never picked or saved. */
  setExtra(
    name: string,
    visual: RenderedObject | ViewTemplate,
    options: ExtraOptions = {},
  ): RenderHelper {
    this.removeExtra(name);
    const extra = new ExtraHelper(name, this.#extraCount++, options);
    extra.override = 'getInstance' in visual ? { template: visual } : { instance: visual };
    this.#extras.set(name, extra);
    extra.addTo(this);
    this.#observer.changed();
    return extra;
  }

  removeExtra(name: string): void {
    this.#remove(name, this.#extras, this.extraIndex);
    this.#observer.changed();
  }

  /** Keeps an extra at `offset` from an actor's origin, until detached or either is removed. */
  attach(
    name: string,
    actor: string | { readonly id: string },
    offset: Point = { x: 0, y: 0 },
  ): void {
    const actorId = typeof actor === 'string' ? actor : actor.id;
    const extra = this.#extras.get(name);
    if (!extra) throw new ProjectError('render.noExtra', { name });
    if (!this.#source?.node(actorId)) throw new ProjectError('render.noActor', { id: actorId });
    extra.attachment = { actorId, offset };
    this.touch(extra);
  }

  /** Leaves an extra where it is. */
  detach(name: string): void {
    this.update();
    const extra = this.#extras.get(name);
    if (extra) extra.attachment = undefined;
  }

  /** @internal Whether instances have yet to follow an edit of their template. */
  get isBehind(): boolean {
    return !this.#backlog.isEmpty;
  }

  /** @internal Whether the actors are many, and nearly all of them plain sprites. */
  get isSpriteCrowd(): boolean {
    return this.#isSpriteCrowd;
  }

  /** @internal Has the helpers that changed set their location. */
  update(): void {
    this.#update(Infinity);
  }

  /** @internal As `update`, but of very many instances only a few follow. True while it `isBehind`. */
  catchUp(): boolean {
    this.#update(STEP);
    if (this.isBehind && !this.#background.busy) this.#background.repeat(() => this.catchUp());
    return this.isBehind;
  }

  /** @internal Has these follow their templates ahead of the other instances. */
  hurry(helpers: readonly RenderHelper[]): void {
    for (const { node } of helpers) {
      if (this.#backlog.has(node.templateId)) this.#staleIds.add(node.id);
    }
    this.catchUp();
  }

  /** @internal */
  touch(helper: RenderHelper): void {
    this.#touched.add(helper);
    this.#observer.changed();
  }

  /** @internal */
  locate(helper: RenderHelper): void {
    if (helper instanceof ExtraHelper) {
      this.#dress(helper, this.#extraLooks.lookOf(helper));
      this.extraIndex.show(helper);
    } else if (this.#isUpdating) {
      const source = this.#poses.on(this.#source).length ? this.#posed : this.#source;
      const parent = this.#parent?.id === helper.node.parentId ? this.#parent : undefined;
      helper.matrix = source!.worldMatrix(helper.node, parent?.matrix);
      this.#restyle(helper);
    } else {
      // Its node may be out of date until the waiting edits are in.
      this.touch(helper);
      this.update();
    }
  }

  /** @internal */
  destroy(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    for (const name of this.#extras.keys()) this.removeExtra(name);
    this.source = undefined;
  }

  /** `instances` is how many follow their template, when very many have to. */
  #update(instances: number): void {
    if (this.#isUpdating) return;
    this.#isUpdating = true;
    try {
      if (!this.#looks) this.#prepareAll();
      for (const id of this.#staleIds) {
        const node = this.#source?.node(id);
        if (node) this.#refresh(node);
        else this.#remove(id);
      }
      this.#followTemplates(instances);
      for (const extra of this.#extras.values()) this.#follow(extra);
      for (const helper of this.#touched) {
        helper.setLocation();
        helper.look.measure();
        helper.setLocation();
      }
      this.#weighLooks();
    } finally {
      for (const pending of [this.#staleIds, this.#staleTemplates, this.#touched]) {
        if (pending.size) pending.clear();
      }
      this.#isUpdating = false;
    }
  }

  #followTemplates(count: number): void {
    const backlog = this.#backlog;
    for (const id of this.#staleTemplates) backlog.set(id, this.#source?.instancesOf(id) ?? []);
    if (backlog.isEmpty) return;
    const isQuick = this.#staleTemplates.size > 0 && !backlog.isLong;
    backlog.take(isQuick ? Infinity : count, (id) => {
      const helper = this.helpers.get(id);
      if (helper) this.#restyle(helper);
    });
  }

  #weighLooks(): void {
    const { size } = this.helpers;
    const isCrowd = size > FEW_ACTORS && this.#otherLooks < size / 10;
    // A crowd is painted with another brush.
    if (isCrowd !== this.#isSpriteCrowd) this.#observer.invalidate();
    this.#isSpriteCrowd = isCrowd;
  }

  #note({ nodes, templates, settings }: SceneDelta): void {
    for (const id of nodes) this.#staleIds.add(id);
    for (const id of templates) {
      this.#staleTemplates.add(id);
      this.#looks?.forget(id);
    }
    for (const extra of this.#extras.values()) {
      const actorId = extra.attachment?.actorId;
      if (actorId && nodes.has(actorId) && !this.#source!.node(actorId))
        extra.attachment = undefined;
    }
    if (settings) this.#observer.invalidate();
    this.#observer.changed();
  }

  #notePoses(changed: ReadonlyMap<string, boolean>): void {
    const moved = new Set<string>();
    for (const [id, hasMoved] of changed) (hasMoved ? moved : this.#staleIds).add(id);
    for (const id of moved) {
      this.#staleIds.add(id);
      for (const child of this.#source?.children(id) ?? []) moved.add(child.id);
    }
    this.#observer.changed();
  }

  #forgetLooks(): void {
    for (const { look } of this.helpers.values()) look.isStale = true;
    this.#looks = undefined;
    this.#observer.changed();
  }

  #touchWearers(look: Look): void {
    for (const helpers of [this.helpers, this.#extras]) {
      for (const helper of helpers.values()) if (helper.look === look) this.touch(helper);
    }
  }

  #assetArrived(asset: Asset): void {
    for (const helper of this.#waiting) {
      if (!helper.look.needs?.includes(asset)) continue;
      helper.look.isStale = true;
      this.#touched.add(helper);
    }
    this.#observer.invalidate();
    this.#observer.changed();
  }

  #prepareAll(): void {
    const source = this.#source;
    this.#looks = new LookBuilder(this.#host, source, (look) => this.#touchWearers(look));
    this.#observer.invalidate();
    const isFirstTime = !this.helpers.size;
    const prepare = (parent?: RenderHelper): void => {
      for (const node of source?.children(parent?.id ?? null) ?? []) {
        this.#parent = parent;
        prepare(isFirstTime ? this.#add(node) : this.#refresh(node));
      }
    };
    prepare();
    this.#parent = undefined;
  }

  #add(node: SceneNode): RenderHelper {
    const helper = new RenderHelper(node);
    this.helpers.set(node.id, helper);
    helper.addTo(this);
    return helper;
  }

  #refresh(node: SceneNode): RenderHelper {
    const helper = this.helpers.get(node.id);
    if (!helper) return this.#add(node);
    helper.node = node;
    helper.path = undefined;
    helper.setLocation();
    return helper;
  }

  #restyle(helper: RenderHelper): void {
    const posed = this.#poses.poseOf(this.#source, helper.node.id) && this.#posed;
    this.#dress(helper, this.#looks!.lookOf(helper, posed));
    if (this.#isHidden(helper.node)) this.index.hide(helper);
    else this.index.show(helper);
  }

  #dress(helper: RenderHelper, look: Look): void {
    const before = helper.look;
    if (look === before) return;
    before.destroy();
    helper.look = look;
    this.#otherLooks += Number(before.isPlainSprite) - Number(look.isPlainSprite);
    if (look.needs) this.#waiting.add(helper);
    else if (before.needs) this.#waiting.delete(helper);
  }

  #isHidden(node: SceneNode | undefined): boolean {
    if (!node || !this.#hidden.size) return false;
    if (this.#hidden.has(node.id)) return true;
    return node.parentId !== null && this.#isHidden(this.#source!.node(node.parentId));
  }

  #follow(extra: ExtraHelper): void {
    const { attachment, matrix } = extra;
    const actor = attachment && this.helpers.get(attachment.actorId);
    if (!actor) return;
    const x = actor.matrix[4] + attachment.offset.x;
    const y = actor.matrix[5] + attachment.offset.y;
    if (x === matrix[4] && y === matrix[5]) return;
    extra.matrix = [1, 0, 0, 1, x, y];
    extra.setLocation();
  }

  #remove(id: string, helpers: Map<string, RenderHelper> = this.helpers, index = this.index): void {
    const helper = helpers.get(id);
    if (!helper) return;
    helpers.delete(id);
    index.remove(helper);
    this.#release(helper);
  }

  #release(helper: RenderHelper): void {
    this.#dress(helper, NO_LOOK);
    helper.container = undefined;
  }
}
