import { Listeners } from '../core/listeners.js';
import { ProjectError } from '../core/project-error.js';
import { LiveActor } from './actor.js';
import type { AssetHandles } from './assets.js';
import { ChildList } from './child-list.js';

/** Sees every way in which a world can change. */
export interface TreeObserver {
  /** What `getComponent` gives in place of the built value. */
  handOut(actor: LiveActor, index: number): object;
  /** The actor joined, left or moved in the tree, alone or with an ancestor. */
  restructured(actor: LiveActor): void;
}

export interface TreeEvent {
  readonly type: 'added' | 'removed';
  readonly actor: LiveActor;
}

/** The tree of a world's actors, with its indexes. */
export class ActorTree {
  readonly roots = new ChildList<LiveActor>();
  readonly actors = new Map<string, LiveActor>();
  readonly events = new Listeners<TreeEvent>();
  /** The events that actors have been sent since the last step began. */
  readonly dispatched: [actor: LiveActor, event: string][] = [];
  observer: TreeObserver | undefined;
  /** How many spawns are being built. One may yet fail, so the world must not change meanwhile. */
  building = 0;
  /** By component name, each made when it is first asked for. */
  readonly #indexes = new Map<string, Set<LiveActor>>();
  #order = 0;

  constructor(readonly assets: AssetHandles) {}

  having(name: string): ReadonlySet<LiveActor> {
    let index = this.#indexes.get(name);
    if (!index) {
      this.#indexes.set(name, (index = new Set()));
      for (const actor of this.actors.values()) if (actor.indexOf(name) >= 0) index.add(actor);
    }
    return index;
  }

  /** Puts an actor last under `parent`, or among the roots, with no check and no event. */
  link(child: LiveActor, parent: LiveActor | undefined): void {
    child.siblings?.delete(child);
    child.parent = parent;
    child.order = this.#order++;
    (child.siblings = parent ? parent.childList : this.roots).add(child);
  }

  append(child: LiveActor, parent: LiveActor | undefined): void {
    if (!(child instanceof LiveActor)) throw new ProjectError('world.notActor');
    const stranger = parent?.removed ? parent : !child.isIn(this) && child;
    if (stranger) throw new ProjectError('world.removed', { name: stranger.name });
    for (let at = parent; at; at = at.parent) {
      if (at === child) throw new ProjectError('world.loop', { name: child.name });
    }
    const inWorld = parent?.inWorld ?? true;
    this.#refuseWhileBuilding(inWorld || child.inWorld);
    this.link(child, parent);
    if (inWorld || child.inWorld) this.#place(child.branch(), inWorld);
  }

  remove(root: LiveActor): void {
    if (root.removed) return;
    this.#refuseWhileBuilding(root.inWorld);
    root.siblings?.delete(root);
    root.parent = root.siblings = undefined;
    const branch = root.branch();
    for (const actor of branch) actor.removed = true;
    if (root.inWorld) this.#place(branch, false);
    for (const actor of branch) actor.handles?.forEach((handle) => this.assets.release(handle));
  }

  #refuseWhileBuilding(changesWorld: boolean): void {
    if (changesWorld && this.building) throw new ProjectError('world.building');
  }

  #place(branch: readonly LiveActor[], inWorld: boolean): void {
    for (const actor of branch) this.observer?.restructured(actor);
    if (branch[0]!.inWorld === inWorld) return;
    for (const actor of branch) {
      actor.inWorld = inWorld;
      if (inWorld) this.actors.set(actor.id, actor);
      else this.actors.delete(actor.id);
      for (const { name } of actor.recipes) {
        this.#indexes.get(name)?.[inWorld ? 'add' : 'delete'](actor);
      }
    }
    this.events.hold(() => {
      for (const actor of branch) this.events.emit({ type: inWorld ? 'added' : 'removed', actor });
    });
  }
}
