import { ContextProvider } from '@lit/context';
import { html, nothing, type CSSResultGroup, type PropertyDeclarations } from 'lit';
import type { AssetProvider, CrossOrigin } from '../../core/assets/asset-library.js';
import { Editor } from '../../core/editor/editor.js';
import type { EditorEvent } from '../../core/editor/events.js';
import type { MessageTable } from '../../core/messages/format.js';
import { editorContext } from '../context.js';
import { defaultExtensions } from '../shared/default-extensions.js';
import { EditorElement } from '../shared/editor-element.js';
import { Opener } from '../shared/files/opener.js';
import { ProjectFile } from '../shared/files/project-file.js';
import { RecentFolders } from '../shared/files/recent-folders.js';
import { followWindow, serveRequests } from '../shared/files/requests.js';
import { Saver } from '../shared/files/saver.js';
import { rememberView } from '../shared/memory/remember-view.js';
import { ViewMemory } from '../shared/memory/view-memory.js';
import { Strings } from '../strings/strings.js';
import { Banners } from './banners.js';
import { DockLayout } from './docks/dock-layout.js';
import { dockLayoutStyles } from './docks/dock-layout.styles.js';
import { DraftShelf } from './draft-shelf.js';
import { Drafts } from './drafts/drafts.js';
import type { ListenerMethod } from './events.js';
import { acceptDrops } from './file-drops.js';
import { FormAssociation } from './form-association.js';
import { limitAuthor } from './limit-author.js';
import { mergeLatest } from './merge-latest.js';
import { offerSave } from './saving.js';
import { Presence } from './presence.js';
import { sceneEditorStyles } from './scene-editor.styles.js';
import { Sources } from './sources.js';
import { ValueBinding } from './value-binding.js';

const names = (list?: string | null): string[] | undefined =>
  list?.split(/[\s,]+/).filter((name) => name);

/** Reads the attribute as `<img>` does: any other text means `anonymous`. */
function corsMode(attribute: string | null | undefined): CrossOrigin | undefined {
  if (attribute == null) return undefined;
  return attribute.toLowerCase() === 'use-credentials' ? 'use-credentials' : 'anonymous';
}

/**
 * Loads a project and provides its `Editor` to the panels. Without children it shows the whole
 * editor; with children, the page arranges them. With a `name` it is a form control.
 * The built-in panels' CSS parts can be styled through it.
 *
 * @tagname scene-editor
 * @fires {Event} input - The project changed by an edit, undo or redo, or the user opened another. A drag fires once, at its end.
 * @fires {Event} change - Follows each `input`.
 * @fires {Event} load - The project from `src`, `value` or inline JSON is open.
 * @fires {CustomEvent<ProjectError>} error - The project or the component definitions could not be loaded. The open project stays.
 * @fires {CustomEvent<SaveDetail>} save - The user is saving. Pass a promise to `detail.waitUntil` to store `detail.text` yourself. Cancelable.
 * @slot - Panels and anything else, in place of the built-in layout. A `<script type="application/json">` gives the project.
 * @slot toolbar - More items for the built-in layout's toolbar.
 * @csspart toolbar - The built-in `<scene-toolbar>`.
 * @csspart explorer - The built-in `<template-explorer>`.
 * @csspart viewport - The built-in `<scene-viewport>`.
 * @csspart assets - The built-in `<asset-browser>`.
 * @csspart inspector - The built-in `<actor-inspector>`.
 * @csspart changes - The built-in `<scene-changes>`.
 * @csspart splitter - Each line between two panels.
 * @csspart progress - The cover that shows while a project loads.
 * @csspart banner - A load error, a slow save, a draft on offer, or a note on the open project.
 * @csspart button - Buttons, in the built-in panels too.
 * @csspart popup - Menus and pickers.
 * @csspart dialog - Dialogs.
 * @csspart notice - Short messages.
 * @cssprop --scene-surface - The background of panels.
 * @cssprop --scene-canvas - The background of the viewport, where the project sets none.
 * @cssprop --scene-text - Text.
 * @cssprop --scene-muted - Labels and icons.
 * @cssprop --scene-border - Lines.
 * @cssprop --scene-accent - Selection and focus.
 * @cssprop --scene-instance - Marks instances and overrides.
 * @cssprop --scene-danger - Errors and destructive actions.
 * @cssprop --scene-warning - Problems.
 * @cssprop [--scene-radius=5px] - The corners of controls.
 * @cssprop --scene-font - A `font` shorthand for all text.
 */
export class SceneEditor extends EditorElement {
  /** @internal */
  static formAssociated = true;
  static override styles: CSSResultGroup = [
    EditorElement.styles,
    sceneEditorStyles,
    dockLayoutStyles,
  ];
  static override properties: PropertyDeclarations = {
    src: { reflect: true },
    value: { noAccessor: true },
    assets: { reflect: true },
    scene: { reflect: true },
    components: { reflect: true },
    loading: { reflect: true },
    crossOrigin: { attribute: 'crossorigin', reflect: true },
    readonly: { type: Boolean, reflect: true },
    draft: { reflect: true },
    ephemeral: { type: Boolean, reflect: true },
    name: { reflect: true },
    etagName: { attribute: 'etag-name' },
    disabled: { type: Boolean, reflect: true },
    required: { type: Boolean, reflect: true },
    tools: {},
    tabs: {},
    editableComponents: { attribute: 'editable-components' },
    allowedEdits: { attribute: 'allowed-edits' },
    assetProvider: { attribute: false },
    strings: { attribute: false },
  };

  /** @internal */
  static override get observedAttributes(): string[] {
    return super.observedAttributes.concat('id');
  }

  /** @ignore */
  declare addEventListener: ListenerMethod<this, AddEventListenerOptions>;
  /** @ignore */
  declare removeEventListener: ListenerMethod<this, EventListenerOptions>;

  /** The URL of the project file. Setting it replaces the open project without asking. */
  declare src: string | null | undefined;
  /** The URL of the assets folder, by default `assets/` beside `src`. A project can load nothing outside it. */
  declare assets: string | null | undefined;
  /** The id of the scene to show, by default the start scene. */
  declare scene: string | null | undefined;
  /** The URL of a JSON list of component definitions. */
  declare components: string | null | undefined;
  /** With `lazy`, nothing loads until the element is on screen. Form controls always load. */
  declare loading: 'eager' | 'lazy' | null | undefined;
  /** As on `<img>`, for every request. `use-credentials` sends cookies to other origins. */
  declare crossOrigin: '' | 'anonymous' | 'use-credentials' | null | undefined;
  /** Makes it a viewer that pans, zooms and inspects. */
  declare readonly: boolean;
  /** A key under which unsaved edits are kept in the browser and offered back. Use one per document. */
  declare draft: string | null | undefined;
  /** Leaving the page or the project never asks about unsaved edits, and the view is not remembered. */
  declare ephemeral: boolean;
  /** The name of the project's text in the form's data. */
  declare name: string | null | undefined;
  /** The name of the project's ETag in the form's data. With it, a submit first merges what the server has now. */
  declare etagName: string | null | undefined;
  /** Takes no input, and is left out of the form's data. */
  declare disabled: boolean;
  /** The form cannot be submitted while there is no project and nothing has been made. */
  declare required: boolean;
  /** The tools on offer, separated by spaces: `hand`, `pointer`, `zoom`, `template` and the host's own. By default all. */
  declare tools: string | null | undefined;
  /** The explorer's tabs, and `assets` for that panel, separated by spaces. By default all. */
  declare tabs: string | null | undefined;
  /** The components that users can edit, add and remove, separated by spaces. By default all. */
  declare editableComponents: string | null | undefined;
  /** What else users may do, separated by spaces, such as `place delete rename`. By default all, or `place` with `editable-components`. */
  declare allowedEdits: string | null | undefined;
  /** Hooks that resolve, list and store assets, and allow URLs outside `assets`. */
  declare assetProvider: AssetProvider | undefined;
  /** Replacements for any of `defaultStrings`. */
  declare strings: MessageTable | undefined;

  readonly #editor = new Editor();
  readonly #file = this.#editor.service(ProjectFile);
  readonly #internals = this.attachInternals();
  readonly #layout = new DockLayout(this);
  readonly #presence: Presence = new Presence(this, () => this.#followChildren());
  readonly #value = new ValueBinding(this);
  readonly #sources: Sources = new Sources(this, this.#presence, this.#value);
  readonly #saver: Saver = new Saver(this.#file, {
    offer: (text, revision) =>
      offerSave(this, text, revision, (sent) => this.#sources.isStored(sent), this.#sources.server),
    form: () => (this.name && this.form) || undefined,
    fileName: () => this.#sources.fileName,
  });
  readonly #opener: Opener = new Opener(this.#file, this.#saver, () => this.ephemeral);
  readonly #recentFolders = new RecentFolders(this.#file, this.#opener);
  readonly #drafts = new Drafts(this.#file, this.#opener, () => this.requestUpdate());
  readonly #banners = new Banners(this, this.#sources, this.#drafts, this.#saver);
  readonly #shelf: DraftShelf = new DraftShelf(this, this.#internals, this.#drafts);
  readonly #association: FormAssociation = new FormAssociation(this, {
    internals: this.#internals,
    sources: this.#sources,
    opener: this.#opener,
    shelf: this.#shelf,
  });
  #liftLimits: (() => void) | undefined;

  constructor() {
    super();
    this.readonly = this.ephemeral = this.disabled = this.required = false;
    this.#internals.role = 'group';
    new ContextProvider(this, { context: editorContext, initialValue: this.#editor });
    serveRequests(this.#editor, this.#saver, this.#opener, this);
    acceptDrops(this, this.#opener);
    rememberView(this.#editor, this);
    for (const extension of defaultExtensions) this.#editor.use(extension);
    this.#file.subscribe(({ type }) => {
      if (type === 'opened') this.#shelf.follow();
      this.#refresh();
    });
  }

  /** The project, its commands and its history. It is the same object for the element's life. */
  get editor(): Editor {
    return this.#editor;
  }

  /** The file's text, made when it is read. Setting a text that was read keeps the history. */
  get value(): string {
    return this.#value.get();
  }

  set value(text: string | null | undefined) {
    this.#sources.setValue(text || '');
  }

  /** Resolves when the latest `src`, `value` or inline JSON is open. Rejects with a `ProjectError`. */
  get loadComplete(): Promise<void> {
    this.#followChildren();
    const complete = this.#file.settled().then(({ loads }) => {
      for (const load of Object.values(loads)) if (load.phase === 'failed') throw load.error;
    });
    // The element shows the failure, so the page need not handle it.
    complete.catch(() => {});
    return complete;
  }

  /** Whether there are unsaved edits. CSS can ask with `:state(dirty)`. */
  get dirty(): boolean {
    return this.#editor.dirty;
  }

  /**
   * The built-in `<scene-viewport>`, or the first among the children. It is null until the element
   * is in the page and, if it is lazy, has been on screen.
   */
  get viewport(): HTMLElementTagNameMap['scene-viewport'] | null {
    if (this.#presence.isArranged) return this.querySelector('scene-viewport');
    if (!this.isConnected) return null;
    // A script should not have to await an update first.
    if (!this.shadowRoot?.querySelector('scene-viewport')) this.performUpdate();
    return this.shadowRoot?.querySelector('scene-viewport') ?? null;
  }

  /** The form that it belongs to. */
  get form(): HTMLFormElement | null {
    return this.#internals.form;
  }

  /** Its `<label>` elements. */
  get labels(): NodeList {
    return this.#internals.labels;
  }

  /** As on `<input>`. A project that has not loaded is invalid. */
  get validity(): ValidityState {
    return this.#internals.validity;
  }

  /** As on `<input>`. */
  get validationMessage(): string {
    return this.#internals.validationMessage;
  }

  /** As on `<input>`. */
  get willValidate(): boolean {
    return this.#internals.willValidate;
  }

  /** As on `<input>`. */
  checkValidity(): boolean {
    return this.#internals.checkValidity();
  }

  /** As on `<input>`. */
  reportValidity(): boolean {
    return this.#internals.reportValidity();
  }

  /** Does what the Save button does, and resolves to whether the project was stored. */
  save(): Promise<boolean> {
    return this.#saver.save();
  }

  /** For autosave: fires `save` if there are edits, and shows nothing. Resolves to false if it has to wait, and rejects if storing fails. */
  saveQuietly(): Promise<boolean> {
    return this.#saver.saveQuietly();
  }

  /** Fetches `src` again, and merges it with the unsaved edits. Rejects if that cannot be done. */
  mergeLatest(): Promise<void> {
    return mergeLatest(this.#file, this.#sources.server);
  }

  /** Lets the user pick a project file, and resolves to whether it opened. Call it from a click. */
  open(): Promise<boolean> {
    return this.#opener.pickFiles();
  }

  /** As `open`, for a folder that holds a project and its assets. */
  openFolder(): Promise<boolean> {
    return this.#opener.pickFolder();
  }

  /** Does what dropping these files does, and resolves to whether they were opened or added. */
  openFiles(files: Iterable<File>): Promise<boolean> {
    return this.#opener.openFiles(Array.from(files, (file) => ({ path: file.name, file })));
  }

  /** Focuses the viewport. */
  override focus(options?: FocusOptions): void {
    (this.viewport ?? this.#status)?.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const signal = this.whileConnected;
    // Lit applies properties that were set before the upgrade in its first update.
    if (!this.hasUpdated) this.performUpdate();
    this.#presence.watch(signal);
    followWindow(this.#editor, this.#opener, signal);
    if (!this.readonly) this.#recentFolders.load();
    this.#shelf.watch(signal);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#drafts.recorder.pause();
    this.#editor.service(ViewMemory).flush();
    this.#tellPanels();
  }

  /** @internal */
  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    super.attributeChangedCallback(name, old, value);
    if (name === 'id') this.#tellPanels();
  }

  /** @internal */
  formAssociatedCallback(form: HTMLFormElement | null): void {
    this.#association.moveTo(form);
    this.#shelf.follow();
    this.#presence.check();
  }

  /** @internal */
  formDisabledCallback(): void {
    this.#followReadonly();
  }

  /** @internal */
  formResetCallback(): void {
    void this.attempt(() => this.#association.reset());
  }

  /** @internal */
  formStateRestoreCallback(state: string): void {
    this.#shelf.restoreFormState(state);
  }

  /** @internal Properties take effect as they are set, so that scripts need not await an update. */
  override requestUpdate(...args: Parameters<EditorElement['requestUpdate']>): void {
    super.requestUpdate(...args);
    const [name, old] = args;
    if (!name) return;
    const editor = this.#editor;
    const sources = this.#sources;
    if (name === 'src') sources.followSrc();
    if (old === this[name as keyof this]) return;
    if (name === 'assets') sources.followAssets();
    if (name === 'scene') sources.followScene();
    if (name === 'components') sources.followComponents();
    if (name === 'readonly') this.#followReadonly();
    if (name === 'draft' || name === 'name' || name === 'ephemeral') this.#shelf.follow();
    if (name === 'crossOrigin') editor.assets.crossOrigin = corsMode(this.crossOrigin);
    if (name === 'assetProvider') editor.assets.provider = this.assetProvider ?? {};
    if (name === 'strings') editor.service(Strings).use(this.strings ?? {});
    if (name === 'allowedEdits' || name === 'editableComponents') {
      this.#liftLimits?.();
      this.#liftLimits = limitAuthor(
        editor,
        names(this.allowedEdits),
        names(this.editableComponents),
      );
    }
    if (name === 'tools' || name === 'tabs' || name === 'editableComponents') {
      const key = name === 'editableComponents' ? 'components' : name;
      editor.view.set({ allowed: { ...editor.view.state.allowed, [key]: names(this[name]) } });
    }
    this.#presence.check();
    this.#refresh();
  }

  protected override onEditorEvent(event: EditorEvent): void {
    if (['change', 'status', 'open', 'assets'].includes(event.type)) this.#refresh();
  }

  protected override render(): unknown {
    const { isArranged, isShown } = this.#presence;
    const { project, file } = this.#file.state.loads;
    const load = file.phase === 'loading' ? file : project;
    const isLoading = load.phase === 'loading';
    const isInert = this.matches(':disabled');
    return html`<div class="status" tabindex="-1">
        ${
          isLoading && isShown
            ? html`<label class="progress" part="progress">
                ${this.t('load.loading')}<progress value=${load.progress ?? nothing}></progress>
              </label>`
            : nothing
        }
        ${this.#banners.render()}
      </div>
      ${
        isArranged
          ? html`<slot ?inert=${isInert}></slot>`
          : html`<div class="frame" ?inert=${isInert || isLoading}>
              ${isShown ? this.#layout.render() : nothing}
            </div>`
      }`;
  }

  protected override updated(): void {
    this.#association.validate(this.#status);
  }

  get #status(): HTMLElement | undefined {
    return this.shadowRoot?.querySelector<HTMLElement>('.status') ?? undefined;
  }

  /** Has every panel look for its editor again, since a `for` may now name another. */
  #tellPanels(): void {
    this.ownerDocument.dispatchEvent(new Event('context-provider'));
  }

  #followChildren(): void {
    this.#sources.followMarkup();
  }

  #followReadonly(): void {
    this.#editor.readonly = this.readonly || this.matches(':disabled');
    this.requestUpdate();
  }

  #refresh(): void {
    const { states } = this.#internals;
    states[this.dirty ? 'add' : 'delete']('dirty');
    states[this.#file.state.save === 'idle' ? 'delete' : 'add']('saving');
    states[this.#presence.isArranged ? 'add' : 'delete']('arranged');
    this.#association.validate(this.#status);
    this.requestUpdate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'scene-editor': SceneEditor;
  }
}
