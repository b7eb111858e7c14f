import { CodeLink } from './code-link.js';
import { DiskLink } from './disk-link.js';
import { GameBar } from './game-bar.js';
import { newClassActions } from './new-class.js';
import type { GameState } from './protocol.js';
import { assetProvider, PROJECT_URL } from './server.js';
import { StartScreen } from './start-screen.js';
import { strings } from './strings.js';

/** The editor on one game, following what the server says of it. */
export class GamePage {
  readonly #element = document.createElement('scene-editor');
  readonly #bar = new GameBar();
  readonly #code = new CodeLink(this.#element.editor, () => this.#show());
  readonly #disk = new DiskLink(this.#element, () => this.#show());
  #state: GameState | undefined;
  #isOffline = false;

  constructor() {
    const { editor } = this.#element;
    this.#bar.editor = editor;
    editor.use({ strings, actions: newClassActions(this.#bar) });
    // This page is the game's, so it opens no other project.
    editor.use({
      actions: { new: null, open: null, 'open-folder': null },
      importers: { project: null, zip: null },
    });
    editor.subscribe(() => this.#showTitle());
  }

  async follow(state: GameState): Promise<void> {
    const before = this.#state?.counts;
    const { counts } = (this.#state = state);
    this.#isOffline = false;
    this.#code.compileErrors = state.errors;
    this.#disk.autosaveEvery(state.autoSaveSeconds);
    this.#show();

    if (before && counts.assets !== before.assets) void this.#element.editor.assets.refresh();
    if (counts.code !== (before?.code ?? 0)) await this.#code.load(counts.code);
    if (!this.#element.isConnected) await this.#open(state);
    else if (counts.project !== before?.project) await this.#disk.pull();
  }

  goOffline(): void {
    this.#isOffline = true;
    this.#show();
  }

  async #open(state: GameState): Promise<void> {
    const element = this.#element;
    const { status } = await fetch(PROJECT_URL, { method: 'HEAD' });
    if (element.isConnected) return;
    if (status === 404) {
      const start = Object.assign(new StartScreen(), { state, editor: element.editor });
      return document.body.replaceChildren(start);
    }
    const draft = `${state.folder}/${state.projectFile}`;
    Object.assign(element, { assets: './', assetProvider, draft, src: PROJECT_URL });
    document.body.replaceChildren(element, this.#bar);
  }

  #show(): void {
    if (!this.#state) return;
    const { errors, classCount, lacksEngine } = this.#code;
    this.#bar.status = {
      state: this.#state,
      isOffline: this.#isOffline,
      trouble: this.#disk.trouble,
      errors,
      classCount,
      lacksEngine,
    };
    this.#showTitle();
  }

  #showTitle(): void {
    const title = `${this.#element.dirty ? '• ' : ''}${this.#state?.name} – scene-elements`;
    if (document.title !== title) document.title = title;
  }
}
