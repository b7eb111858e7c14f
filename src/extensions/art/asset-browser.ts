import { html, nothing, type CSSResultGroup, type PropertyDeclarations } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import { ChevronRight, ImageOff, Images, Music, Search, Type } from 'lucide';
import { AssetRenames, AssetUses, type EditorEvent } from '../../core/index.js';
import { Actions } from '../../elements/shared/actions/actions.js';
import { icon } from '../../elements/shared/icon.js';
import { Panel } from '../../elements/shared/panel.js';
import { addFiles } from './add-files.js';
import { assetBrowserStyles } from './asset-browser.styles.js';
import { Catalogue } from './catalogue.js';
import { renderDetails } from './details.js';
import { dragOut } from './drag-out.js';
import { folderOf, kindOf, nameOf, stemOf } from './kinds.js';
import { rowsOf, type Row } from './rows.js';
import { offersArt } from './sprites.js';

const ROWS_PER_PAGE = 200;
const KIND_ICONS = { image: ImageOff, sound: Music, font: Type };

/**
 * Lists a project's images, sounds and fonts by folder, with previews and their uses.
 *
 * @tagname asset-browser
 * @csspart search - The search field.
 * @csspart button - A button.
 * @csspart list - The scrolling list.
 * @csspart row - A file or a folder.
 * @csspart selected-row - The row that is selected.
 */
export class AssetBrowser extends Panel {
  static override styles: CSSResultGroup = [Panel.styles, assetBrowserStyles];
  static override properties: PropertyDeclarations = { onlyUnused: { attribute: false } };

  /** Lists only the files that the project does not name. */
  declare onlyUnused: boolean;

  #catalogue = new Catalogue(this.editor, () => this.requestUpdate());
  readonly #openFolders = new Map<string, boolean>();
  /** Behind another tab, it neither lists files nor reads the project. */
  readonly #resizes = new ResizeObserver(() => this.requestUpdate());
  #stopRechecks: (() => void) | undefined;
  #rows: readonly Row[] = [];
  #activePath: string | undefined;
  #query = '';
  #limit = ROWS_PER_PAGE;
  #isRenaming = false;
  #mustScroll = false;

  constructor() {
    super();
    this.onlyUnused = false;
    this.addEventListener('dragover', (event) => this.#takesFiles(event) && event.preventDefault());
    this.addEventListener('drop', (event) => this.#onDrop(event));
  }

  /** The path of the selected file. */
  get selected(): string | undefined {
    const row = this.#active;
    return row?.type === 'file' ? row.path : undefined;
  }

  /** @internal */
  isUsed(path: string): boolean {
    return this.#catalogue.isUsed(path);
  }

  /** @internal Stores files, by default in the folder of the selected row, and shows the last. */
  async add(files: readonly File[], folder = this.#folderOf(this.#active)): Promise<void> {
    const last = (await addFiles(this.editor, files, folder)).at(-1);
    if (last !== undefined) this.#reveal(last);
  }

  /** @internal */
  startRenaming(): void {
    this.#isRenaming = true;
    this.requestUpdate();
  }

  /** Focuses the list, or else the search field. */
  override focus(options?: FocusOptions): void {
    this.performUpdate();
    (this.#find('.list') ?? this.#find('input'))?.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
    this.#start();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#stopRechecks?.();
  }

  protected override onEditorEvent(event: EditorEvent): void {
    if (event.type === 'open') this.#start();
    if (event.type === 'assets') this.#catalogue.invalidate(event.paths);
    const isPassing = event.type === 'change' && event.origin === 'preview';
    if (!isPassing) super.onEditorEvent(event);
  }

  protected override render(): unknown {
    if (!this.offsetWidth) return nothing;
    const catalogue = this.#catalogue;
    const query = this.#query.trim().toLowerCase();
    const { paths } = catalogue;
    const found = paths.filter(
      (path) => path.toLowerCase().includes(query) && !(this.onlyUnused && catalogue.isUsed(path)),
    );
    this.#rows = rowsOf(found, (folder) => !!query || this.#openFolders.get(folder));
    const { selected } = this;
    return html`<div class="panel">
      <div class="row tools">
        <label class="search-box row grow">
          ${icon(Search)}
          <input
            class="grow"
            part="search"
            type="search"
            aria-label=${this.t('common.search')}
            placeholder=${this.t('common.search')}
            spellcheck="false"
            .value=${this.#query}
            @input=${this.#onSearch}
          />
        </label>
        ${this.actionButtons('assets-bar')}
      </div>
      ${found.length ? this.#renderList() : this.#renderEmpty(paths.length > 0)}
      ${selected === undefined ? nothing : renderDetails(this, catalogue, selected)}
    </div>`;
  }

  protected override updated(): void {
    const row = this.#mustScroll ? this.#find('[aria-selected=true]') : null;
    if (row) {
      this.#mustScroll = false;
      const list = this.#find('.list')!;
      const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
      list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
    }
    const field = this.#find('.rename') as HTMLInputElement | null;
    if (!field || field.matches(':focus')) return;
    const start = field.value.lastIndexOf('/') + 1;
    field.focus({ preventScroll: true });
    field.setSelectionRange(start, start + stemOf(field.value).length);
  }

  get #active(): Row | undefined {
    return this.#rows.find(({ path }) => path === this.#activePath);
  }

  #find(selector: string): HTMLElement | null {
    return this.renderRoot.querySelector(selector);
  }

  #start(): void {
    const catalogue = (this.#catalogue = new Catalogue(this.editor, () => this.requestUpdate()));
    this.#activePath = undefined;
    this.#isRenaming = false;
    this.#stopRechecks?.();
    this.#stopRechecks = this.editor.assets.onRefresh(async () => catalogue.invalidate());
  }

  #folderOf(row: Row | undefined): string | undefined {
    return row && (row.type === 'folder' ? row.path : folderOf(row.path));
  }

  #select(path: string | undefined): void {
    this.#activePath = path;
    this.#mustScroll = true;
    this.requestUpdate();
  }

  #reveal(path: string): void {
    this.#query = '';
    this.#openFolders.set(folderOf(path), true);
    this.#select(path);
  }

  #setOpen(folder: string, isOpen: boolean): void {
    this.#openFolders.set(folder, isOpen);
    this.#select(folder);
  }

  /** Places an image, and folds or unfolds a folder. */
  #activate(row: Row): void {
    if (row.type === 'folder') this.#setOpen(row.path, !row.isOpen);
    else this.editor.service(Actions).run('place-asset', { panel: this });
  }

  #takesFiles({ dataTransfer }: DragEvent): boolean {
    const { editor } = this;
    return editor.editable && offersArt(editor) && !!dataTransfer?.types.includes('Files');
  }

  /** Anything but art, such as a project, is left for the editor to open. */
  #onDrop(event: DragEvent): void {
    const files = [...event.dataTransfer!.files];
    if (!this.#takesFiles(event) || !files.some(({ name }) => kindOf(name))) return;
    event.preventDefault();
    const index = (event.composedPath()[0] as Element).closest<HTMLElement>('.entry')?.dataset
      .index;
    void this.attempt(() => this.add(files, this.#folderOf(this.#rows[Number(index)]) ?? ''));
  }

  #onSearch({ target }: { target: HTMLInputElement }): void {
    this.#query = target.value;
    this.#limit = ROWS_PER_PAGE;
    this.requestUpdate();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || event.altKey) return;
    const rows = this.#rows;
    const row = this.#active;
    const at = row ? rows.indexOf(row) : -1;
    const go = (index: number): void => this.#select(rows[index]?.path ?? row?.path);
    const [inward, outward] = this.matches(':dir(rtl)')
      ? ['ArrowLeft', 'ArrowRight']
      : ['ArrowRight', 'ArrowLeft'];
    const folder = this.#folderOf(row);
    const run = {
      ArrowDown: () => go(at + 1),
      ArrowUp: () => go(at - 1),
      Home: () => go(0),
      End: () => go(rows.length - 1),
      Enter: () => row && this.#activate(row),
      [inward]: () => row?.type === 'folder' && this.#setOpen(row.path, true),
      [outward]: () => folder && this.#setOpen(folder, false),
    }[event.key];
    if (!run) return;
    event.preventDefault();
    run();
  }

  /** A key opens the menu on the list itself, and the pointer on a row. */
  #onMenu(event: MouseEvent, row = this.#active): void {
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    event.stopPropagation();
    if (!row) return;
    this.#select(row.path);
    const anchor = event.button === 2 ? event : this.#find('[aria-selected=true]');
    this.openActionMenu('assets-menu', anchor ?? event, nameOf(row.path));
  }

  async #finishRenaming(from: string, typed: string | undefined): Promise<void> {
    if (!this.#isRenaming) return;
    this.#isRenaming = false;
    this.requestUpdate();
    const wanted = typed?.trim();
    if (!wanted || wanted === from) return;
    const to = kindOf(wanted) ? wanted : wanted + from.slice(from.lastIndexOf('.'));
    await this.editor.service(AssetRenames).rename(from, to);
    this.#reveal(to.replaceAll('\\', '/').normalize());
  }

  #renderEmpty(hasFiles: boolean): unknown {
    if (hasFiles) {
      const text = this.t(this.#query.trim() ? 'common.noMatches' : 'art.allUsed');
      return html`<p class="empty">${text}</p>`;
    }
    const add = this.editor.service(Actions).offer('add-assets', { panel: this });
    return html`<div class="empty">
      ${icon(Images)}
      <p>${this.t('art.empty')}</p>
      ${add && html`<button part="button" @click=${() => add.run()}>${add.label}</button>`}
    </div>`;
  }

  #renderList(): unknown {
    const rows = this.#rows;
    const active = rows.findIndex(({ path }) => path === this.#activePath);
    const limit = Math.max(this.#limit, active + 1);
    const showMore = (): void => {
      this.#limit = limit + ROWS_PER_PAGE;
      this.requestUpdate();
    };
    return html`<div
        class="list"
        part="list"
        role="tree"
        tabindex="0"
        aria-label=${this.t('art.title')}
        aria-activedescendant=${active < 0 ? nothing : `row-${active}`}
        @keydown=${this.#onKey}
        @contextmenu=${this.#onMenu}
      >
        ${repeat(
          rows.slice(0, limit),
          ({ path }) => path,
          (row, index) => this.#renderRow(row, index, index === active),
        )}
      </div>
      <button class="more" part="button" ?hidden=${rows.length <= limit} @click=${showMore}>
        ${this.t('art.more', { count: Math.min(ROWS_PER_PAGE, rows.length - limit) })}
      </button>`;
  }

  #renderRow(row: Row, index: number, isSelected: boolean): unknown {
    const { type, path } = row;
    const isFolder = type === 'folder';
    const isRenaming = isSelected && !isFolder && this.#isRenaming;
    const isNested = !isFolder && path.includes('/');
    return html`<div
      id="row-${index}"
      class="entry row ${classMap({ folder: isFolder, nested: isNested })}"
      part="row${isSelected ? ' selected-row' : ''}"
      role="treeitem"
      data-index=${index}
      aria-level=${isNested ? 2 : 1}
      aria-selected=${isSelected}
      aria-expanded=${isFolder ? row.isOpen : nothing}
      draggable=${!isFolder && !isRenaming && kindOf(path) === 'image'}
      @click=${() => (isFolder ? this.#activate(row) : this.#select(path))}
      @dblclick=${() => isFolder || isRenaming || this.#activate(row)}
      @contextmenu=${(event: MouseEvent) => this.#onMenu(event, row)}
      @dragstart=${(event: DragEvent) => isRenaming || dragOut(this, event, path)}
    >
      ${isFolder ? icon(ChevronRight) : this.#renderThumbnail(path)}
      ${isRenaming ? this.#renderNameField(path) : this.#renderLabel(row)}
    </div>`;
  }

  #renderLabel(row: Row): unknown {
    const { path } = row;
    const isFolder = row.type === 'folder';
    const count = isFolder ? row.count : this.editor.service(AssetUses).count(path);
    const isUnused = !isFolder && !this.isUsed(path);
    return html`<span class="grow truncate" title=${path}>${isFolder ? path : nameOf(path)}</span>
      <span class="muted" title=${isFolder || !count ? nothing : this.t('art.uses', { count })}
        >${isUnused ? this.t('art.unused') : count || ''}</span
      >`;
  }

  #renderThumbnail(path: string): unknown {
    const kind = kindOf(path)!;
    const url = kind === 'image' && this.#catalogue.urlOf(path);
    const image = html`<img
      class="checkered"
      alt=""
      loading="lazy"
      draggable="false"
      crossorigin=${this.editor.assets.crossOrigin ?? nothing}
      src=${url}
      @error=${({ target }: { target: HTMLElement }) => target.remove()}
    />`;
    return html`<span class="thumbnail"
      >${icon(KIND_ICONS[kind])}${url ? keyed(url, image) : nothing}</span
    >`;
  }

  #renderNameField(path: string): unknown {
    const finish = (typed?: string): unknown =>
      this.attempt(() => this.#finishRenaming(path, typed));
    const onKey = (event: KeyboardEvent): void => {
      // Safari tells of the Enter that confirms an IME's input by its code alone.
      const isComposing = event.isComposing || event.keyCode === 229;
      if (isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      event.preventDefault();
      finish(event.key === 'Enter' ? (event.target as HTMLInputElement).value : undefined);
      this.#find('.list')!.focus();
    };
    return html`<input
      class="grow rename"
      aria-label=${this.t('art.rename')}
      spellcheck="false"
      value=${path}
      @keydown=${onKey}
      @blur=${({ target }: { target: HTMLInputElement }) => finish(target.value)}
    />`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'asset-browser': AssetBrowser;
  }
}
