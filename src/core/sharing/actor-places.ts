import { checkLimit } from '../limits.js';
import { deriveId } from '../model/ids.js';
import type { RecordTree } from '../model/record-tree.js';
import { loopBreaker } from './derived-record.js';
import type { Stored, StoredTree } from './stored-tree.js';

/** Where a stored actor ends up. */
export interface Place {
  readonly parentId: string | null;
  /** The parents that are gone between it and that one, nearest first. */
  readonly lost: readonly Stored[];
  /** Who goes to the top, when the actor's parents lead back to it. */
  readonly breaker: Stored | undefined;
}

/** Tells which of a scene's stored actors are there, and under what. It keeps no state of its own. */
export class ActorPlaces {
  isSceneThere = false;
  readonly #stored: StoredTree;
  readonly #templates: RecordTree;

  constructor(stored: StoredTree, templates: RecordTree) {
    this.#stored = stored;
    this.#templates = templates;
  }

  /** Whether deletions leave the actor. What went with a parent comes back with it. */
  survives(actor: Stored): boolean {
    if (actor.isFirm || !this.isSceneThere) return this.isSceneThere;
    const line = [actor, ...this.#ancestors(actor)];
    const decider = line.find(({ isFirm, deleted }) => isFirm || deleted === 'alone');
    return decider ? decider.isFirm : line.at(-1)!.parentId === null;
  }

  /** A stand-in that has nothing of its own is there only while its parent's template has that child. */
  isThere(actor: Stored): boolean {
    if (!this.survives(actor)) return false;
    if (actor.isFirm || !actor.isImplied) return true;
    const parent = this.#stored.get(actor.parentId);
    const template = this.#templates.get(actor.templateId);
    return (
      !!parent &&
      template?.parentId === (parent.templateId ?? '') &&
      actor.id === deriveId(parent.id, template.id) &&
      this.isThere(parent)
    );
  }

  placeOf(actor: Stored): Place {
    const ancestors = this.#ancestors(actor);
    const isInLoop = (ancestors.at(-1) ?? actor).parentId === actor.id;
    const members = isInLoop ? [actor, ...ancestors] : [];
    const breaker = loopBreaker(members.filter(({ isFirm }) => isFirm));
    if (breaker === actor) return { parentId: null, lost: [], breaker };
    const nearest = ancestors.findIndex((ancestor) => this.isThere(ancestor));
    const lost = nearest < 0 ? ancestors : ancestors.slice(0, nearest);
    return { parentId: ancestors[nearest]?.id ?? null, lost, breaker };
  }

  /** Each of them once, nearest first. */
  #ancestors(actor: Stored): Stored[] {
    const ancestors: Stored[] = [];
    let at = this.#stored.get(actor.parentId);
    for (; at && at !== actor && !ancestors.includes(at); at = this.#stored.get(at.parentId)) {
      checkLimit('nesting', ancestors.push(at));
    }
    return ancestors;
  }
}
