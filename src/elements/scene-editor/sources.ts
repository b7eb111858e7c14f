import type { Editor } from '../../core/editor/editor.js';
import { createProject } from '../../core/file/empty-project.js';
import { parseJson } from '../../core/file/parse-json.js';
import { ProjectError } from '../../core/project-error.js';
import { IDLE, isGiven } from '../shared/files/file-state.js';
import { readProjectText } from '../shared/files/merging.js';
import { ProjectFile } from '../shared/files/project-file.js';
import { fetchFile } from '../shared/files/read-text.js';
import { Loader, type Reader } from './loader.js';
import type { Presence } from './presence.js';
import { isSameContent } from '../shared/files/same-content.js';
import { ServerCopy } from './server-copy.js';
import type { ValueBinding } from './value-binding.js';

/** What `Sources` reads of its element. */
interface SourceElement extends HTMLElement {
  readonly editor: Editor;
  readonly src: string | null | undefined;
  readonly assets: string | null | undefined;
  readonly scene: string | null | undefined;
  readonly components: string | null | undefined;
}

/** Follows what the page says to show: `src`, `value` or inline JSON, and what goes with them. */
export class Sources {
  readonly server = new ServerCopy({
    url: () => (this.isFetched && this.#element.src) || undefined,
    credentials: () => this.#element.editor.assets.credentials,
    adopted: (text) => (this.#given = text),
  });
  readonly #element: SourceElement;
  readonly #file: ProjectFile;
  readonly #presence: Presence;
  readonly #value: ValueBinding;
  readonly #project: Loader;
  readonly #components: Loader;
  /** Which gave the latest project. */
  #kind: 'src' | 'value' | 'inline' | undefined;
  /** The text that last opened, which a form's reset returns to. */
  #given: string | undefined;
  /** The `src` that last opened. One that fails must not take the open project's assets away. */
  #home: URL | undefined;
  #inline: string | undefined;

  constructor(element: SourceElement, presence: Presence, value: ValueBinding) {
    const file = element.editor.service(ProjectFile);
    const failed = (detail: unknown): void =>
      void element.dispatchEvent(new CustomEvent('error', { detail }));
    this.#element = element;
    this.#file = file;
    this.#presence = presence;
    this.#value = value;
    this.#project = new Loader(file, 'project', failed);
    this.#components = new Loader(file, 'components', failed);
    file.subscribe(({ type }) => type === 'opened' && this.#followOpening());
  }

  get isFetched(): boolean {
    return this.#kind === 'src';
  }

  /** The name of the file at `src`. */
  get fileName(): string | undefined {
    return /[\w.-]+\.json$/.exec(this.#home?.pathname ?? '')?.[0];
  }

  /** Whether the server now gives this text at `src`. Undefined when there is no `src` to ask. */
  async isStored(text: string): Promise<boolean | undefined> {
    const stored = await this.server.latest().catch(() => ({ text: '' }));
    return stored && isSameContent(stored.text, text);
  }

  followSrc(): void {
    const { src } = this.#element;
    if (src) {
      this.#kind = 'src';
      let etag: string | undefined;
      const read = this.#fetcher(src, (tag) => (etag = tag));
      this.#load(read, () => etag);
    } else if (this.#kind === 'src') {
      this.#project.cancel();
    }
  }

  /** A framework's empty value leaves `src` and inline JSON to give the project. */
  setValue(text: string): void {
    if (typeof text !== 'string') throw new TypeError('value takes the text of a project.');
    if (text) this.#kind = 'value';
    if ((this.#kind ?? 'value') !== 'value') return;
    if (this.#value.returnTo(text)) this.#project.cancel();
    else this.#load(text, () => undefined);
  }

  /** Takes the project from the element's children, once the parser has given them all. */
  followMarkup(): void {
    const { isParsing } = this.#presence;
    if (!isParsing) this.#followInline();
    this.#file.send({
      type: 'load',
      part: 'markup',
      load: isParsing ? { phase: 'loading' } : IDLE,
    });
  }

  followAssets(): void {
    const { editor, assets, src } = this.#element;
    const home = this.#home ?? this.#resolve(src);
    const base = assets ? this.#resolve(assets) : home && this.#resolve('assets/', home);
    editor.assets.base = base?.href;
  }

  followScene(): void {
    const { editor, scene } = this.#element;
    if (scene && editor.project.scenes.get(scene)) editor.showScene(scene);
  }

  followComponents(): void {
    const { editor, components: url } = this.#element;
    if (!url) return this.#components.cancel();
    this.#components.load(this.#fetcher(url), (text) =>
      editor.components.defineFromJson(parseJson(text)),
    );
  }

  /**
   * Goes back to what the page last gave, as one undo step. Returns false when that cannot be done,
   * because another document is open or this one takes no such edit.
   */
  revert(): boolean {
    const { editor, state } = this.#file;
    if (state.origin.kind === 'user' || state.origin.kind === 'script') return false;
    // An empty project is made with new ids each time, so its own first text is the one to go to.
    const isEmptyStart = !this.#given && state.origin.draftBase === undefined;
    const text = isEmptyStart ? editor.project.source : this.#given;
    try {
      this.#value.silently(() => editor.revertTo(text ? readProjectText(text) : createProject()));
    } catch (error) {
      if (error instanceof ProjectError) return false;
      throw error;
    }
    editor.markSaved();
    return true;
  }

  /** Opens what the page last gave, with a new history. */
  reopen(): void {
    const isAwaited = this.isFetched ? !!this.#element.src : !!this.#kind;
    if (this.#given !== undefined || !isAwaited) return this.#load(this.#given ?? '');
    // The page's project is still missing, and this empty one only stands in for it.
    this.#file.open(createProject(), { kind: 'stand-in', text: '' });
  }

  #followOpening(): void {
    const { state } = this.#file;
    if (state.origin.kind === 'stand-in') return;
    // What the user or a script opened wins over what is still on its way.
    if (!isGiven(state)) this.#project.cancel();
    else if (this.isFetched) this.#home = this.#resolve(this.#element.src);
    // A script's project, such as a shared one, is still the page's to give assets and a scene.
    if (!isGiven(state) && state.origin.kind !== 'script') return;
    this.followAssets();
    this.followScene();
  }

  #followInline(): void {
    const presence = this.#presence;
    const script = this.#element.querySelector(':scope > script[type="application/json"]');
    const text = script?.textContent;
    if (!text?.trim() || text === this.#inline || (this.#kind ?? 'inline') !== 'inline') return;
    this.#inline = text;
    this.#kind = 'inline';
    this.#load(presence.isLazy ? () => presence.wanted().then(() => text) : text);
  }

  /** An empty `source` is an empty project. One that fails changes nothing. */
  #load(source: string | Reader, etagOf = (): string | undefined => this.server.etag): void {
    const element = this.#element;
    const open = (text: string): void => {
      const project = source ? readProjectText(text) : createProject();
      this.server.adopt({ text, etag: etagOf() });
      this.#file.open(project, { kind: 'page', text });
    };
    this.#project.load(source, open, () => {
      const { editor, scene: id } = element;
      if (id && !editor.project.scenes.get(id)) {
        editor.notify({ key: 'load.noScene', params: { id } }, 'error');
      }
      element.dispatchEvent(new Event('load'));
    });
  }

  #fetcher(url: string, tagged?: (etag: string | undefined) => void): Reader {
    return async (signal, progress) => {
      await this.#presence.wanted();
      const { credentials } = this.#element.editor.assets;
      const { text, etag } = await fetchFile(url, { signal, credentials }, progress);
      tagged?.(etag);
      return text;
    };
  }

  #resolve(url?: string | null, base: string | URL = this.#element.baseURI): URL | undefined {
    return url && URL.canParse(url, base) ? new URL(url, base) : undefined;
  }
}
