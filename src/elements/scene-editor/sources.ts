import { parseJson } from '../../core/file/parse-json.js';
import type { ImportReport } from '../../core/model/project.js';
import type { EditorElement } from '../shared/editor-element.js';
import { Loading } from './loading.js';
import { ProjectFile } from './project-file.js';
import { fetchText } from './read-text.js';
import { Saving } from './saving.js';
import { ValueBinding } from './value-binding.js';

interface SourceElement extends EditorElement {
  readonly src?: string | null;
  readonly assets?: string | null;
  readonly scene?: string | null;
  readonly components?: string | null;
}

/** Follows what the page says to show: `src`, `value` or inline JSON, and what goes with them. */
export class Sources {
  readonly loading: Loading;
  readonly value: ValueBinding;
  readonly components: { error: unknown; complete?: Promise<void>; abort?: AbortController } = {
    error: undefined,
  };
  /** The report on a converted project, until the user closes it. */
  imported: ImportReport | undefined;
  /** Which gave the latest project. */
  kind: 'src' | 'value' | 'inline' | undefined;
  readonly #element: SourceElement;
  readonly #wanted: () => Promise<void>;
  /** The `src` that last opened. One that fails must not take the open project's assets away. */
  #home: URL | undefined;
  #inline: string | undefined;

  /** `wanted` resolves when the element may fetch. */
  constructor(element: SourceElement, wanted: () => Promise<void>, changed: () => void) {
    const { editor } = element;
    this.#element = element;
    this.#wanted = wanted;
    this.loading = new Loading(editor, {
      changed,
      opened: () => this.#opened(),
      failed: (error) => this.#fail(error),
    });
    this.value = new ValueBinding(editor, this.loading, element);
    editor.subscribe(({ type }) => {
      if (type !== 'open') return;
      const { given } = editor.service(ProjectFile).origin;
      this.imported = given ? editor.project.imported : undefined;
      if (!given) return;
      if (this.kind === 'src') this.#home = this.#resolve(element.src);
      this.followAssets();
      this.followScene();
    });
  }

  get complete(): Promise<void> {
    const { complete } = this.loading;
    return this.components.complete?.then(() => this.loading.complete) ?? complete;
  }

  followSrc(): void {
    const { src } = this.#element;
    if (!src) {
      if (this.kind === 'src') this.loading.cancel();
      return;
    }
    this.kind = 'src';
    this.loading.load(async (signal, progress) => {
      await this.#wanted();
      return fetchText(src, signal, progress);
    });
  }

  /** A framework's empty value leaves `src` and inline JSON to give the project. */
  setValue(text: string | null | undefined): void {
    if (text && typeof text !== 'string') throw new TypeError('value takes the text of a project.');
    if (text) this.kind = 'value';
    if ((this.kind ?? 'value') === 'value') this.value.set(text || '');
  }

  followInline(isLazy: boolean): void {
    const script = this.#element.querySelector(':scope > script[type="application/json"]');
    const text = script?.textContent;
    if (!text?.trim() || text === this.#inline || (this.kind ?? 'inline') !== 'inline') return;
    this.#inline = text;
    this.kind = 'inline';
    this.loading.load(isLazy ? () => this.#wanted().then(() => text) : text);
  }

  followAssets(): void {
    const { editor, assets, src } = this.#element;
    const home = this.#home ?? this.#resolve(src);
    editor.assets.base = (assets ? this.#resolve(assets) : home && this.#resolve('assets/', home))
      ?.href;
  }

  /** Returns false when `scene` names none of the project's. */
  followScene(): boolean {
    const { editor, scene } = this.#element;
    if (!scene) return true;
    const exists = !!editor.project.scenes.get(scene);
    if (exists) editor.showScene(scene);
    return exists;
  }

  followComponents(): void {
    const state = this.components;
    const { editor, components: url } = this.#element;
    state.abort?.abort();
    const { signal } = (state.abort = new AbortController());
    const define = async (url: string): Promise<void> => {
      try {
        await this.#wanted();
        const json = parseJson(await fetchText(url, signal));
        if (!signal.aborted) editor.components.defineFromJson(json);
      } catch (error) {
        if (signal.aborted) return state.complete;
        this.#fail((state.error = error));
        throw error;
      }
    };
    state.error = undefined;
    state.complete = url ? define(url) : undefined;
    state.complete?.catch(() => this.#element.requestUpdate());
  }

  #opened(): void {
    const element = this.#element;
    const { editor, scene } = element;
    editor.service(Saving).defaultName =
      /[\w.-]+\.json$/.exec(this.#home?.pathname ?? '')?.[0] ?? 'data.json';
    if (!this.followScene())
      editor.notify({ key: 'load.noScene', params: { id: scene! } }, 'error');
    element.dispatchEvent(new Event('load'));
  }

  #fail(error: unknown): void {
    this.#element.dispatchEvent(new CustomEvent('error', { detail: error }));
  }

  #resolve(url?: string | null, base: string | URL = this.#element.baseURI): URL | undefined {
    return url && URL.canParse(url, base) ? new URL(url, base) : undefined;
  }
}
