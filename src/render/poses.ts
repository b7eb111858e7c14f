import { Listeners } from '../core/listeners.js';
import type { Scope } from '../core/model/target.js';
import type { ActorPose, Pose } from '../core/resolve/posed-source.js';
import type { SceneSource } from '../core/resolve/scene-source.js';

/** Actors of one scene, or templates, drawn with other values than they store. */
export interface Posing {
  readonly scope: Scope;
  readonly pose: Pose;
  /** Faint copies of an actor's branch in other poses, drawn over the scene. */
  readonly ghosts?: readonly { readonly id: string; readonly pose: Pose }[];
}

/** Previews that change only the picture: `editor.service(Poses)`. A running game is never posed. */
export class Poses {
  static readonly serviceKey = 'scene-elements/Poses';
  readonly #shown = new Map<string, Posing>();
  readonly #listeners = new Listeners<ReadonlyMap<string, boolean>>();

  /** Replaces what was shown under the name. Where two pose one actor, the name that came later wins. */
  show(name: string, posing: Posing | undefined): void {
    const before = this.#shown.get(name);
    if (posing === before) return;
    if (posing) this.#shown.set(name, posing);
    else this.#shown.delete(name);
    const changed = new Map<string, boolean>();
    for (const id of [...(before?.pose.keys() ?? []), ...(posing?.pose.keys() ?? [])]) {
      const [was, is] = [before?.pose.get(id), posing?.pose.get(id)];
      if (was !== is) changed.set(id, !!(was?.Transform ?? is?.Transform));
    }
    if (changed.size || before?.ghosts || posing?.ghosts) this.#listeners.emit(changed);
  }

  /** @internal What applies to a source, the one that wins first. */
  on(source: SceneSource | undefined): Posing[] {
    // Only an edited tree has a scope. Its class may be that of another copy of the package.
    if (!this.#shown.size || !source || !('scope' in source)) return [];
    return [...this.#shown.values()].filter(({ scope }) => scope === source.scope).reverse();
  }

  /** @internal */
  poseOf(source: SceneSource | undefined, id: string): ActorPose | undefined {
    return this.on(source)
      .find(({ pose }) => pose.has(id))
      ?.pose.get(id);
  }

  /** @internal Tells of the actors whose pose changed, and for each whether it may have moved. */
  subscribe(listener: (changed: ReadonlyMap<string, boolean>) => void): () => void {
    return this.#listeners.add(listener);
  }
}
