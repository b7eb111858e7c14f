import type { Drafts } from './drafts/drafts.js';
import { lastingStore } from './drafts/lasting-store.js';
import type { Shelf } from './drafts/recorder.js';
import { TabStore } from './drafts/tab-store.js';
import { placeOfControl, type Control } from './form-control.js';

interface Owner extends Control {
  readonly draft: string | null | undefined;
  readonly ephemeral: boolean;
  readonly form: HTMLFormElement | null;
}

/** Chooses where an element's drafts are kept, by its attributes and its form. */
export class DraftShelf {
  readonly #owner: Owner;
  readonly #drafts: Drafts;
  readonly #tabStore: TabStore;

  constructor(owner: Owner, internals: ElementInternals, drafts: Drafts) {
    this.#owner = owner;
    this.#drafts = drafts;
    this.#tabStore = new TabStore(internals);
  }

  /** Writes the draft whenever the page may be about to go. */
  watch(signal: AbortSignal): void {
    for (const type of ['beforeunload', 'pagehide', 'visibilitychange']) {
      addEventListener(type, () => this.#write(), { signal });
    }
    this.follow();
  }

  /** A control keeps its shelf while it is out of the page, where it has no form. */
  follow(): void {
    if (this.#owner.isConnected) this.#drafts.use(this.#choose());
  }

  /** The form has been submitted, which may yet fail. */
  sent(): void {
    this.#write();
    this.#drafts.recorder.sent();
  }

  drop(): void {
    this.#drafts.recorder.drop();
  }

  restoreFormState(state: string): void {
    this.#tabStore.restoreFormState(state);
    void this.#drafts.search();
  }

  #write(): void {
    // A tab's key holds the page's address, which a script may have changed.
    if (!this.#owner.draft) this.follow();
    void this.#drafts.recorder.write();
  }

  #choose(): Shelf | undefined {
    const { draft, name, form, ephemeral } = this.#owner;
    if (draft) return { store: lastingStore, key: draft };
    if (!name || !form || ephemeral) return undefined;
    return { store: this.#tabStore, key: placeOfControl(this.#owner, form) };
  }
}
