import type { ProjectDocument } from '../document/project-document.js';
import type { Change } from '../model/change.js';
import type { Scope } from '../model/target.js';
import { SceneResolver } from '../resolve/scene-resolver.js';

/** The live views that have been asked for of one document. */
export class Resolvers {
  readonly #document: ProjectDocument;
  readonly #resolvers = new Map<string, SceneResolver>();

  constructor(document: ProjectDocument) {
    this.#document = document;
  }

  get(scope: Scope, rootId?: string): SceneResolver {
    const key = JSON.stringify([scope, rootId]);
    let resolver = this.#resolvers.get(key);
    if (!resolver) {
      const document = this.#document;
      resolver = new SceneResolver(document.project, scope, rootId, () => document.busy);
      this.#resolvers.set(key, resolver);
    }
    return resolver;
  }

  update(change: Change): void {
    for (const resolver of this.#resolvers.values()) resolver.update(change);
  }

  clear(): void {
    this.#resolvers.clear();
  }
}
