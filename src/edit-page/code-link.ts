import { causeText, ProjectError, type Editor } from '../core/index.js';
import { playOnDacha, type DachaGame, type GameClass } from '../extensions/dacha/index.js';
import type { Role } from './declarations.js';
import { gameExtension } from './game-extension.js';
import { loadCode, type GameCode } from './load-code.js';
import { API, describeError, type CodeError, type GameModule } from './protocol.js';
import { post } from './server.js';
import { strings } from './strings.js';

/** Keeps the editor's forms, and what Play runs, in step with the game's code. */
export class CodeLink {
  /** What stops the newest code from compiling. */
  compileErrors: readonly CodeError[] = [];
  readonly #editor: Editor;
  readonly #changed: () => void;
  readonly #errors = new Map<string, CodeError>();
  #code: GameCode | undefined;
  #loading: Promise<void> = Promise.resolve();
  #removeForms: (() => void) | undefined;

  constructor(editor: Editor, changed: () => void) {
    this.#editor = editor;
    this.#changed = changed;
  }

  get errors(): CodeError[] {
    return [...this.compileErrors, ...this.#errors.values()];
  }

  get classCount(): number {
    return this.#code?.scripts.length ?? 0;
  }

  get lacksEngine(): boolean {
    return !!this.#code && !this.#code.engine;
  }

  /** Versions load in turn. The forms of the last one stay if this one fails. */
  load(version: number): Promise<void> {
    return (this.#loading = this.#loading.then(async () => {
      this.#errors.clear();
      try {
        const url = new URL(`${API}game.js?${version}`, document.baseURI).href;
        this.#use(await loadCode((await import(url)) as GameModule));
      } catch (error) {
        this.#report({ text: causeText(error) });
      }
      this.#changed();
    }));
  }

  #use(code: GameCode): void {
    const editor = this.#editor;
    for (const error of code.errors) this.#report(error);
    // The new forms come first, so that nothing is unknown in between.
    const remove = editor.use(gameExtension(editor, code, (error) => this.#report(error)));
    this.#removeForms?.();
    this.#removeForms = remove;
    if (code.engine && !this.#code?.engine) editor.use(playOnDacha(() => this.#game()));
    this.#code = code;
  }

  #report(error: CodeError): void {
    const key = describeError(error);
    if (this.#errors.has(key)) return;
    this.#errors.set(key, error);
    this.#changed();
  }

  /** Playing older code would pass for a test of the new. */
  async #game(): Promise<DachaGame> {
    await this.#loading;
    const { engine, scripts } = this.#code!;
    const [error] = this.compileErrors;
    if (error)
      throw new ProjectError('edit.cannotPlay', { cause: describeError(error) }, { strings });
    if (!engine) throw new ProjectError('edit.noEngine', {}, { strings });
    const classes = (role: Role): GameClass[] =>
      scripts.filter(({ declaration }) => declaration.role === role).map(({ Class }) => Class);
    return {
      dacha: (await engine()) as DachaGame['dacha'],
      components: classes('components'),
      systems: classes('systems'),
      behaviors: classes('behaviors'),
      shaders: classes('shaders'),
      filterEffects: classes('filterEffects'),
      assets: classes('assets'),
      locate: async (stack) => (await (await post('locate', { stack })).json()).place,
    };
  }
}
