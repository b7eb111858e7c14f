import { serializeProject } from '../../../core/file/serialize-project.js';
import type { Project } from '../../../core/model/project.js';
import { draftFromText, draftToText, encodeFile } from './draft-text.js';
import {
  isKnownVersion,
  wholeDraft,
  type Draft,
  type DraftStore,
  type DraftWriter,
} from './draft.js';

const PREFIX = 'scene-elements.draft:';
const itemName = ({ key, id }: Pick<Draft, 'key' | 'id'>): string => `${PREFIX}${key}:${id}`;

/** Storage that is blocked or full is no fault here, since the form's state takes over. */
function tryStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/**
 * A form control's drafts, which end with the tab. They are in `sessionStorage`, which survives a
 * reload and a detour to a sign-in page. One that is too large for it is kept as the control's
 * state, which the browser gives back on Back as it does a textarea's.
 */
export class TabStore implements DraftStore {
  readonly isLasting = false;
  readonly #internals: ElementInternals;
  readonly #inUse = new Set<string>();
  #inFormState: Draft | undefined;

  constructor(internals: ElementInternals) {
    this.#internals = internals;
  }

  /** Takes what the browser passed to `formStateRestoreCallback`. */
  restoreFormState(state: string): void {
    this.#setFormState(draftFromText(state));
  }

  prepare(files: Iterable<Blob>): void {
    for (const file of files) encodeFile(file);
  }

  writerOf(project: Project): DraftWriter {
    return {
      write: async (facts) =>
        this.#write(wholeDraft({ ...facts, folder: undefined }, serializeProject(project))),
    };
  }

  async release(id: string): Promise<void> {
    this.#inUse.delete(id);
  }

  async delete(draft: Pick<Draft, 'key' | 'id'>): Promise<void> {
    this.#inUse.delete(draft.id);
    this.#remove(draft);
  }

  async abandoned(key: string): Promise<Draft[]> {
    const stored = tryStorage((storage) =>
      Object.keys(storage)
        .filter((name) => name.startsWith(itemName({ key, id: '' })))
        .map((name) => draftFromText(storage.getItem(name)!)),
    );
    return [...(stored ?? []), ...(this.#inFormState ? [this.#inFormState] : [])].filter(
      (draft) => isKnownVersion(draft.version) && draft.key === key && !this.#inUse.has(draft.id),
    );
  }

  #write(draft: Draft): void {
    this.#inUse.add(draft.id);
    this.#remove(draft);
    const isStored = tryStorage((storage) => {
      storage.setItem(itemName(draft), draftToText(draft));
      return true;
    });
    if (!isStored) this.#setFormState(draft);
  }

  #remove(draft: Pick<Draft, 'key' | 'id'>): void {
    tryStorage((storage) => storage.removeItem(itemName(draft)));
    if (this.#inFormState?.id === draft.id) this.#setFormState(undefined);
  }

  #setFormState(draft: Draft | undefined): void {
    this.#inFormState = draft;
    this.#internals.setFormValue(null, draft ? draftToText(draft) : null);
  }
}
