import { createProject } from '../../core/file/empty-project.js';
import { parseJson } from '../../core/file/parse-json.js';
import { parseProject } from '../../core/file/parse-project.js';
import type { ImportReport, Project } from '../../core/model/project.js';
import { Loading, type Reader } from './loading.js';
import type { Placement } from './placement.js';
import { ProjectFile } from '../shared/files/project-file.js';
import { fetchText } from './read-text.js';
import type { SceneEditor } from './scene-editor.js';
import { ValueBinding } from './value-binding.js';

/** Follows what the page says to show: `src`, `value` or inline JSON, and what goes with them. */
export class Sources {
  readonly loading: Loading;
  readonly components: Loading;
  readonly value: ValueBinding;
  /** The report on a converted project, until the user closes it. */
  imported: ImportReport | undefined;
  /** Which gave the latest project. */
  kind: 'src' | 'value' | 'inline' | undefined;
  readonly #element: SceneEditor;
  readonly #file: ProjectFile;
  readonly #placement: Placement;
  readonly #changed: () => void;
  #standIn: Project;
  /** What a form's reset returns to. */
  #given: string | undefined;
  /** The `src` that last opened. One that fails must not take the open project's assets away. */
  #home: URL | undefined;
  #inline: string | undefined;

  constructor(element: SceneEditor, placement: Placement, changed: () => void) {
    const { editor } = element;
    const file = (this.#file = editor.service(ProjectFile));
    this.#element = element;
    this.#placement = placement;
    this.#changed = changed;
    this.#standIn = editor.project;
    this.loading = file.loading = new Loading(element, changed);
    this.components = new Loading(element, changed);
    editor.subscribe(({ type }) => {
      if (type !== 'open') return;
      const { given } = file.origin;
      this.imported = given ? editor.project.imported : undefined;
      if (!given) return this.#cancel();
      if (this.kind === 'src') this.#home = this.#resolve(element.src);
      file.defaultName = /[\w.-]+\.json$/.exec(this.#home?.pathname ?? '')?.[0];
      this.followAssets();
      this.followScene();
    });
    this.value = new ValueBinding(element);
  }

  get complete(): Promise<void> {
    const { loading, components } = this;
    return this.#element.components
      ? components.complete.then(() => loading.complete)
      : loading.complete;
  }

  followSrc(): void {
    const { src } = this.#element;
    if (src) {
      this.kind = 'src';
      this.#load(this.#fetcher(src));
    } else if (this.kind === 'src') {
      this.#cancel();
    }
  }

  /** A framework's empty value leaves `src` and inline JSON to give the project. */
  setValue(text: string): void {
    if (typeof text !== 'string') throw new TypeError('value takes the text of a project.');
    if (text) this.kind = 'value';
    if ((this.kind ?? 'value') !== 'value') return;
    if (this.value.returnTo(text)) this.#cancel();
    else this.#load(text);
  }

  followInline(): void {
    const placement = this.#placement;
    const script = this.#element.querySelector(':scope > script[type="application/json"]');
    const text = script?.textContent;
    if (!text?.trim() || text === this.#inline || (this.kind ?? 'inline') !== 'inline') return;
    this.#inline = text;
    this.kind = 'inline';
    this.#load(placement.isLazy ? () => placement.wanted().then(() => text) : text);
  }

  followAssets(): void {
    const { editor, assets, src } = this.#element;
    const home = this.#home ?? this.#resolve(src);
    editor.assets.base = (assets ? this.#resolve(assets) : home && this.#resolve('assets/', home))
      ?.href;
  }

  followScene(): void {
    const { editor, scene } = this.#element;
    if (scene && editor.project.scenes.get(scene)) editor.showScene(scene);
  }

  followComponents(): void {
    const { editor, components: url } = this.#element;
    if (!url) return this.components.cancel();
    this.components.load(this.#fetcher(url), (text) =>
      editor.components.defineFromJson(parseJson(text)),
    );
  }

  /** Goes back to what the page last gave, unless more is on its way. */
  reset(): void {
    const file = this.#file;
    const { editor } = file;
    if (this.loading.isPending) return;
    const hasFailed = this.#given === undefined && file.standIn;
    editor.markSaved();
    this.#load(this.#given ?? '');
    if (!hasFailed) return;
    // The page's project is still missing, and this empty one only stands in for it.
    this.#given = undefined;
    file.standIn = this.#standIn = editor.project;
    this.#changed();
  }

  /** An empty `source` is an empty project. One that fails changes nothing. */
  #load(source: string | Reader): void {
    const element = this.#element;
    const open = (text: string): void => {
      const project = source ? parseProject(text) : createProject();
      this.#given = text;
      this.#file.replace(project, { text, given: true });
    };
    this.#file.standIn = this.#standIn;
    this.loading.load(source, open, () => {
      const { editor, scene: id } = element;
      if (id && !editor.project.scenes.get(id)) {
        editor.notify({ key: 'load.noScene', params: { id } }, 'error');
      }
      element.dispatchEvent(new Event('load'));
    });
  }

  /** Keeps the open project, which then stands in for no other. */
  #cancel(): void {
    const file = this.#file;
    if (file.standIn === file.editor.project) file.standIn = undefined;
    this.loading.cancel();
  }

  #fetcher(url: string): Reader {
    return (signal, progress) =>
      this.#placement.wanted().then(() => fetchText(url, signal, progress));
  }

  #resolve(url?: string | null, base: string | URL = this.#element.baseURI): URL | undefined {
    return url && URL.canParse(url, base) ? new URL(url, base) : undefined;
  }
}
