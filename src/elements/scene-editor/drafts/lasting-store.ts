import { promisifyRequest } from 'idb-keyval';
import type { Project } from '../../../core/model/project.js';
import { database, rangeOf, type DraftName } from './database.js';
import { joinParts, partsOf, type DraftHead } from './draft-parts.js';
import { isKnownVersion, type Draft, type DraftStore, type DraftWriter } from './draft.js';
import { PartWriter } from './part-writer.js';

const lockName = (id: string): string => `scene-elements.draft.${id}`;
/** Ends each lock that this page holds. A lock tells other editors that a draft is in use. */
const releases = new Map<string, () => Promise<unknown>>();
let queue: Promise<unknown> = Promise.resolve();

function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  return (queue = queue.then(task, task)) as Promise<Result>;
}

/** Pages on plain http have no locks. There a draft in use is offered too, and may be deleted. */
const locks = (): LockManager | undefined => navigator.locks;

function hold(id: string): void {
  if (releases.has(id)) return;
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  const ended = locks()
    ?.request(lockName(id), () => held)
    .catch(() => {});
  releases.set(id, async () => (release(), ended));
}

function writerOf(project: Project): DraftWriter {
  const writer = new PartWriter(project);
  return {
    note: (change) => writer.note(change),
    stop: () => writer.stop(),
    write(facts, isUrgent) {
      // A closing page cannot wait to hear whether another editor has deleted the parts.
      if (isUrgent && !(locks() && releases.has(facts.id))) writer.startOver();
      hold(facts.id);
      return isUrgent ? writer.writeAtOnce(facts) : writer.writeInSlices(facts);
    },
  };
}

function releaseDraft(id: string): Promise<void> {
  return inTurn(async () => {
    await releases.get(id)?.();
    releases.delete(id);
  });
}

function deleteRecords(draft: DraftName): Promise<void> {
  return database('readwrite', (store) => {
    store.delete(rangeOf(draft));
    return promisifyRequest(store.transaction);
  });
}

function deleteDraft(draft: DraftName): Promise<void> {
  const deleted = inTurn(() => deleteRecords(draft));
  void releaseDraft(draft.id);
  return deleted;
}

type RecordKey = [key: string, id: string, part?: number];

/** Undefined for one of a later format, and for the remains of one, which it deletes. */
async function readDraft(name: DraftName): Promise<Draft | undefined> {
  const [keys, values] = await database('readonly', (store) =>
    Promise.all([
      promisifyRequest(store.getAllKeys(rangeOf(name))),
      promisifyRequest<unknown[]>(store.getAll(rangeOf(name))),
    ]),
  );
  const records = new Map((keys as RecordKey[]).map(([, , part], index) => [part, values[index]]));
  const head = records.get(undefined) as Draft | DraftHead | undefined;
  if (head && head.version !== 3) return isKnownVersion(head.version) ? head : undefined;
  if (head && [...partsOf(head)].every((part) => records.has(part))) {
    return joinParts(head, records as Map<number, string>);
  }
  await deleteRecords(name);
  return undefined;
}

function abandonedDrafts(key: string): Promise<Draft[]> {
  return inTurn(async () => {
    const range = IDBKeyRange.bound([key], [key, []]);
    const keys = await database('readonly', (store) => promisifyRequest(store.getAllKeys(range)));
    const held = (await locks()?.query())?.held ?? [];
    const drafts: Draft[] = [];
    for (const id of new Set((keys as RecordKey[]).map(([, id]) => id))) {
      const isInUse = releases.has(id) || held.some(({ name }) => name === lockName(id));
      const draft = isInUse ? undefined : await readDraft({ key, id });
      if (draft) drafts.push(draft);
    }
    return drafts;
  });
}

/** Drafts in IndexedDB, which any tab is offered on a later visit. */
export const lastingStore: DraftStore = {
  isLasting: true,
  writerOf,
  release: releaseDraft,
  delete: deleteDraft,
  abandoned: abandonedDrafts,
};
