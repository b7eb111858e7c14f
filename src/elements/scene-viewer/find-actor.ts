import type { SceneSource } from '../../core/resolve/scene-source.js';

/** The id of the actor with that id, or else of the first with that name, from the roots down. */
export function findActor(source: SceneSource, nameOrId: string): string | undefined {
  if (source.node(nameOrId)) return nameOrId;
  const queue = [...source.children(null)];
  for (const { id, name } of queue) {
    if (name === nameOrId) return id;
    for (const child of source.children(id)) queue.push(child);
  }
  // A template that plays alone is spawned, and its parts get new ids.
  return queue.find(({ templateId }) => templateId === nameOrId)?.id;
}
