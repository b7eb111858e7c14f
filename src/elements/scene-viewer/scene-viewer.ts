import { html, LitElement, nothing, type PropertyDeclarations, type PropertyValues } from 'lit';
import type { Extension } from '../../core/extensions/extension.js';
import type { ProjectHost } from '../../core/extensions/project-host.js';
import { formatMessage } from '../../core/messages/format.js';
import { ProjectError } from '../../core/project-error.js';
import { causeText } from '../../core/thrown.js';
import type { ExportOptions } from '../../render/export-options.js';
import type { Camera } from '../../render/scene-display.js';
import type { PlayState } from '../../runtime/player.js';
import { viewerStrings } from '../strings/viewer.js';
import { renderControls, type ViewerKey } from './controls.js';
import { describePicture } from './describe-picture.js';
import { listenToKeys } from './keys.js';
import { Notes } from './notes.js';
import { PageWatch } from './page-watch.js';
import { actorAt, listenToPointers } from './pointers.js';
import { viewerStyles } from './scene-viewer.styles.js';
import { openShared, type Source } from './shared-projects.js';
import { Showing } from './showing.js';
import { isSameSource, sourceOf } from './source.js';
import { ViewerExtensions } from './viewer-extensions.js';
import { readCamera } from './viewpoint.js';

const forAllViewers = new ViewerExtensions();

/** One attempt to show a scene or template. A later one replaces it whole. */
interface Load {
  readonly life: AbortController;
  readonly source: Source | undefined;
  /** Settles when the project is open, or when the attempt is replaced. */
  opened?: Promise<void>;
  drawn?: Promise<void>;
  showing?: Showing;
  isDrawn?: boolean;
  error?: Error;
}

/**
 * Shows a scene or a template as a picture, which can pan, zoom and play. It has none of the editor.
 * It fills its container's width, at 16 by 9 unless the page sizes it.
 *
 * @tagname scene-viewer
 * @slot - Notes, each with `data-actor` set to an actor's name or id, and inline JSON.
 * @fires {Event} load - The project is open.
 * @fires {CustomEvent<ProjectError>} error - It could not be shown. The viewer shows why.
 * @fires {CustomEvent<ActorClickDetail>} actor-click - An actor was clicked. It bubbles.
 * @csspart canvas - The picture, which takes the focus when there are controls.
 * @csspart poster - The image shown until the scene is drawn.
 * @csspart controls - The bar of buttons.
 * @csspart button - Each button.
 * @csspart error - Why the scene could not be shown or played.
 */
export class SceneViewer extends LitElement {
  static override properties: PropertyDeclarations = {
    src: {},
    assets: {},
    scene: {},
    template: {},
    alt: {},
    poster: {},
    loading: {},
    crossOrigin: { attribute: 'crossorigin' },
    camera: { noAccessor: true },
    frame: {},
    controls: { type: Boolean, reflect: true },
    autoplay: { type: Boolean, reflect: true },
    strings: { attribute: false },
  };
  static override styles = viewerStyles;
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', slotAssignment: 'manual' };

  /** The URL of the project. Without it, a child `<script type="application/json">` gives it. */
  declare src: string | null | undefined;
  /** The URL of the assets folder. By default it is `assets/` beside `src`. */
  declare assets: string | null | undefined;
  /** The name or id of the scene to show. By default it is the start scene. */
  declare scene: string | null | undefined;
  /** The name or id of a template to show alone, in place of a scene. */
  declare template: string | null | undefined;
  /** What the picture shows, for those who cannot see it. Empty marks it as decoration. */
  declare alt: string | null | undefined;
  /** The URL of an image to show until the scene is drawn. */
  declare poster: string | null | undefined;
  /** `lazy` fetches nothing but the poster until the viewer is near the screen. */
  declare loading: 'eager' | 'lazy' | null | undefined;
  /** As on `<img>`. With `use-credentials`, requests to other origins carry their cookies. */
  declare crossOrigin: '' | 'anonymous' | 'use-credentials' | null | undefined;
  /** The name or id of an actor that the view starts around. */
  declare frame: string | null | undefined;
  /** Lets the reader pan, zoom, reset and play. */
  declare controls: boolean;
  /** Plays once it is drawn, unless the reader prefers reduced motion. */
  declare autoplay: boolean;
  /** Wordings that replace the English ones, by key. */
  declare strings: Readonly<Record<string, string>> | undefined;

  readonly #picture = document.createElement('div');
  readonly #notes = new Notes(this, () => (this.#load?.isDrawn ? this.#load.showing : undefined));
  readonly #extensions = new ViewerExtensions();
  /** While it is in a page. */
  #stay: { readonly life: AbortController; readonly watch: PageWatch } | undefined;
  #load: Load | undefined;
  #input: AbortController | undefined;
  #startCamera: Camera | undefined;
  #isPlayWanted = false;

  /** As `use`, for every viewer of the page, now and later. */
  static use(extension: Extension<ProjectHost>): () => void {
    return forAllViewers.add(extension);
  }

  constructor() {
    super();
    this.controls = this.autoplay = false;
    this.#picture.className = 'picture';
    this.#picture.part.add('canvas');
    this.#picture.addEventListener('click', (event) => this.#clicked(event));
    // Inline JSON may arrive or change at any time.
    new MutationObserver(() => this.requestUpdate()).observe(this, {
      childList: true,
      subtree: true,
      characterData: true,
    });
  }

  /**
   * `x` and `y` are the point of the world at the centre. One that you set is where the view starts
   * and resets to. As an attribute it is `x y zoom`.
   */
  get camera(): Camera {
    return this.#load?.showing?.camera ?? this.#startCamera ?? { x: 0, y: 0, zoom: 1 };
  }

  set camera(value: Camera | string | null | undefined) {
    const camera = value ? readCamera(value) : undefined;
    if (value && !camera) {
      console.warn('<scene-viewer>: A camera is an x, a y and a zoom above 0, not', value);
      return;
    }
    this.#startCamera = camera;
    this.#aim();
  }

  /** Resolves when the latest `src` or inline JSON is open. Rejects with a `ProjectError`. */
  get loadComplete(): Promise<void> {
    const complete = this.#latest('opened').then((load) => {
      if (load?.error) throw load.error;
    });
    // The element shows the failure, so the page need not handle it.
    complete.catch(() => {});
    return complete;
  }

  /** Resolves once images have loaded and the full-quality frame is drawn, or the load has failed. */
  get drawComplete(): Promise<void> {
    return this.#latest('drawn').then((load) => {
      this.#place();
      return load?.showing?.display.drawComplete;
    });
  }

  /** `stopped`, `playing` or `paused`. */
  get playState(): PlayState {
    return this.#load?.showing?.player.state ?? 'stopped';
  }

  /** Plays the scene, or the template alone, once it is drawn. */
  async play(): Promise<void> {
    this.#isPlayWanted = true;
    const load = await this.#latest('drawn');
    if (this.#isPlayWanted) load?.showing?.player.play();
  }

  /** Holds the scene as it is. */
  pause(): void {
    this.#isPlayWanted = false;
    this.#load?.showing?.player.pause();
  }

  /** Goes back to the starting view and the start of the scene. */
  reset(): void {
    this.#load?.showing?.reset();
  }

  /** Adds view templates, components or game code. Returns a function that removes them again. */
  use(extension: Extension<ProjectHost>): () => void {
    return this.#extensions.add(extension);
  }

  /** The view, a scene, an area or a template as a PNG. */
  async toBlob(options?: ExportOptions): Promise<Blob> {
    await this.loadComplete;
    await this.drawComplete;
    const showing = this.#load?.showing;
    if (!showing) throw new ProjectError('render.nothing');
    return showing.display.toBlob(options);
  }

  /** Gives the picture the keys and the wheel, when it has controls. */
  override focus(options?: FocusOptions): void {
    this.#picture.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.#stay) return;
    const life = new AbortController();
    const watch = new PageWatch(this, this.#picture, life.signal, () => this.#place());
    this.#stay = { life, watch };
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A viewer that is only being moved keeps what it shows.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#stay?.life.abort();
      this.#load?.life.abort();
      this.#stay = this.#load = undefined;
    });
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.#stay) return;
    const source = sourceOf(this);
    const isOther = changed.has('scene') || changed.has('template');
    const isReleased = changed.has('loading') && !this.#load?.showing;
    if (!this.#load || isOther || isReleased || !isSameSource(source, this.#load.source)) {
      this.#begin(source);
    }
    if (changed.has('frame')) this.#aim();
    if (changed.has('controls')) this.#listen();
    if (changed.has('autoplay') && this.#load?.isDrawn) this.#autoplay();
    this.#notes.place();
    const isGame = !!this.#load?.showing?.isGame;
    this.#picture.classList.toggle('game', isGame);
    describePicture(this.#picture, { alt: this.alt, controls: this.controls, isGame }, this.#t);
  }

  protected override render(): unknown {
    const { showing, isDrawn, error = showing?.player.error } = this.#load ?? {};
    return [
      this.#picture,
      this.poster && !isDrawn
        ? html`<img
            class="poster"
            part="poster"
            alt=""
            loading=${this.loading ?? nothing}
            crossorigin=${this.crossOrigin ?? nothing}
            src=${this.poster}
          />`
        : nothing,
      this.#notes.layer,
      error
        ? html`<div class="error" part="error" role="alert">
            <strong>${this.#t(showing ? 'viewer.playFailed' : 'viewer.failed')}</strong>
            ${this.#causeOf(error)}
          </div>`
        : nothing,
      this.controls && showing ? renderControls(showing, this.#picture, this.#t) : nothing,
    ];
  }

  #begin(source: Source | undefined): void {
    const before = this.#load;
    const load: Load = { life: new AbortController(), source };
    const ended = new Promise<void>((resolve) =>
      load.life.signal.addEventListener('abort', () => resolve()),
    );
    this.#load = load;
    const opening = this.#open(load).catch((cause: unknown) => this.#fail(load, cause));
    load.opened = Promise.race([opening, ended]);
    load.drawn = Promise.race([opening.then(() => this.#draw(load)), ended]);
    // Only now, so that a project that both show is not fetched again.
    before?.life.abort();
  }

  async #open(load: Load): Promise<void> {
    const { signal } = load.life;
    const { watch } = this.#stay!;
    if (watch.parsed && load.source?.url === undefined) await watch.parsed;
    if (this.loading === 'lazy' && !watch.hasApproached) await watch.approached;
    if (!load.source || signal.aborted) return;
    const host = await openShared(load.source, signal);
    if (signal.aborted) return;

    for (const extensions of [forAllViewers, this.#extensions]) extensions.applyTo(host, signal);
    const canvas = document.createElement('canvas');
    const showing = new Showing(host, canvas, () => this.#notes.place());
    signal.addEventListener('abort', () => {
      showing.destroy();
      canvas.remove();
      this.#input?.abort();
    });
    showing.show(this.scene, this.template);
    showing.player.subscribe(() => this.requestUpdate());
    load.showing = showing;
    this.#picture.append(canvas);
    this.#aim();
    this.#place();
    this.#listen();
    this.requestUpdate();
    this.dispatchEvent(new Event('load'));
  }

  async #draw(load: Load): Promise<void> {
    if (!load.showing || load !== this.#load) return;
    await load.showing.start();
    if (load !== this.#load) return;
    load.isDrawn = true;
    this.#autoplay();
    this.requestUpdate();
  }

  #fail(load: Load, cause: unknown): void {
    if (load !== this.#load) return;
    const error = cause instanceof Error ? cause : new Error(causeText(cause), { cause });
    load.error = error;
    this.requestUpdate();
    this.dispatchEvent(new CustomEvent('error', { detail: error }));
  }

  /** The load that is the latest once it has come so far, and the element shows that. */
  async #latest(stage: 'opened' | 'drawn'): Promise<Load | undefined> {
    // Children that changed in this task have not been heard of yet.
    this.requestUpdate();
    await this.updateComplete;
    let load: Load | undefined;
    do {
      load = this.#load;
      await load?.[stage];
      await this.updateComplete;
    } while (load !== this.#load);
    return load;
  }

  #aim(): void {
    this.#load?.showing?.aim({ camera: this.#startCamera, frame: this.frame || undefined });
  }

  #place(): void {
    const watch = this.#stay?.watch;
    if (watch) this.#load?.showing?.place(watch.size, watch.isOnScreen);
  }

  #listen(): void {
    const showing = this.#load?.showing;
    this.#input?.abort();
    if (!showing || !this.controls) return;
    const { signal } = (this.#input = new AbortController());
    listenToPointers(this.#picture, showing, signal);
    listenToKeys(this.#picture, showing, signal);
  }

  #autoplay(): void {
    const isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches;
    if (this.autoplay && !isCalm) this.#load?.showing?.player.play();
  }

  #clicked(event: MouseEvent): void {
    const showing = this.#load?.showing;
    const detail = showing && actorAt(event, this.#picture, showing);
    if (!detail) return;
    this.dispatchEvent(new CustomEvent('actor-click', { detail, bubbles: true, composed: true }));
  }

  readonly #t = (key: ViewerKey): string => this.strings?.[key] ?? viewerStrings[key];

  #causeOf(error: Error): string {
    const isWorded = error instanceof ProjectError && this.strings?.[error.key];
    return isWorded ? formatMessage(this.strings!, error) : error.message;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'scene-viewer': SceneViewer;
  }
}
