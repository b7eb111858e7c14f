import { createStore, del, promisifyRequest } from 'idb-keyval';
import { isKnownVersion, type Draft, type DraftStore } from './draft.js';

const store = createStore('scene-elements', 'drafts');
const lockName = (id: string): string => `scene-elements.draft.${id}`;
/** Ends each lock that this page holds. A lock tells other editors that a draft is in use. */
const releases = new Map<string, () => Promise<unknown>>();
let queue: Promise<unknown> = Promise.resolve();

function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  return (queue = queue.then(task, task)) as Promise<Result>;
}

/** Pages on plain http have no locks. There a draft in use is offered too, which harms nothing. */
const locks = (): LockManager | undefined => navigator.locks;

/** It neither waits its turn nor leaves the commit to a later task, as the page may be closing. */
function writeDraft(draft: Draft): Promise<void> {
  if (!releases.has(draft.id)) {
    let release: () => void;
    const held = new Promise<void>((resolve) => (release = resolve));
    const ended = locks()
      ?.request(lockName(draft.id), () => held)
      .catch(() => {});
    releases.set(draft.id, async () => (release(), ended));
  }
  return store('readwrite', (all) => {
    all.put(draft, [draft.key, draft.id]);
    all.transaction.commit();
    return promisifyRequest(all.transaction);
  });
}

function releaseDraft(id: string): Promise<void> {
  return inTurn(async () => {
    await releases.get(id)?.();
    releases.delete(id);
  });
}

function deleteDraft({ key, id }: Pick<Draft, 'key' | 'id'>): Promise<void> {
  const deleted = inTurn(() => del([key, id], store));
  void releaseDraft(id);
  return deleted;
}

function abandonedDrafts(key: string): Promise<Draft[]> {
  return inTurn(async () => {
    const range = IDBKeyRange.bound([key], [key, []]);
    const drafts = await store('readonly', (all) => promisifyRequest<Draft[]>(all.getAll(range)));
    const held = (await locks()?.query())?.held ?? [];
    return drafts.filter(
      ({ version, id }) =>
        isKnownVersion(version) &&
        !releases.has(id) &&
        !held.some(({ name }) => name === lockName(id)),
    );
  });
}

/** Drafts in IndexedDB, which any tab is offered on a later visit. */
export const lastingStore: DraftStore = {
  isLasting: true,
  write: writeDraft,
  release: releaseDraft,
  delete: deleteDraft,
  abandoned: abandonedDrafts,
};
