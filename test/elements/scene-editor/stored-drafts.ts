import { entries } from 'idb-keyval';
import { database } from '../../../src/elements/scene-editor/drafts/database.js';
import { joinParts } from '../../../src/elements/scene-editor/drafts/draft-parts.js';

/** What is in IndexedDB now, whether or not an editor is using it. */
export async function storedDrafts() {
  const all = await entries<any, any>(database);
  const partsOf = (id: string) =>
    new Map<number, string>(
      all.filter(([name]) => name[1] === id).map(([name, v]) => [name[2], v]),
    );
  return all
    .filter(([name]) => name.length === 2)
    .map(([, head]) => (head.version === 3 ? joinParts(head, partsOf(head.id)) : head));
}

export const storedTexts = async () => (await storedDrafts()).map(({ text }) => text).sort();
