import { html, nothing, type CSSResultGroup } from 'lit';
import { live } from 'lit/directives/live.js';
import { Ellipsis, ZoomIn, ZoomOut } from 'lucide';
import { Actions, Panel, ProjectError, Thumbnails, type EditorEvent } from '../../../classes.js';
import { causeText } from '../../../core/index.js';
import { Pictures } from '../files/pictures.js';
import { tilesetsOf, type Tileset } from '../model/index.js';
import { isStamp } from '../tool/brush.js';
import { TilePainter } from '../tool/painter.js';
import { isPainting } from '../tool/tile-tool.js';
import { addSheet } from './add-sheet.js';
import { iconButton, PANEL_TAG } from './controls.js';
import { layerList } from './layer-list.js';
import { collectionPalette, templatePalette } from './list-palette.js';
import { SheetPalette } from './sheet-palette.js';
import { tilePanelStyles } from './tile-panel.styles.js';

/**
 * The Tiles tool's modes, palette, terrains and layers. It is empty while another tool is in use.
 *
 * @tagname tile-panel
 * @csspart sheet - The tileset's sheet in the palette.
 * @csspart button - Each button.
 */
export class TilePanel extends Panel {
  static override styles: CSSResultGroup = [Panel.styles, tilePanelStyles];

  readonly #palette = new SheetPalette(this);

  override connectedCallback(): void {
    super.connectedCallback();
    const options = { signal: this.whileConnected };
    this.addEventListener('dragover', (event) => this.#takeDrop(event), options);
    this.addEventListener('drop', (event) => this.#takeDrop(event), options);
  }

  /** @internal */
  protected override shownServices(): (typeof Thumbnails)[] {
    return [Thumbnails];
  }

  /** @internal A stroke changes nothing here until it ends, unless it marks the palette. */
  protected override onEditorEvent(event: EditorEvent): void {
    if (event.type === 'change' && event.origin === 'preview' && !event.change.settings) return;
    super.onEditorEvent(event);
  }

  protected override render(): unknown {
    const { editor } = this;
    if (!isPainting(editor)) return nothing;
    const { tileset } = editor.service(TilePainter);
    return html`<div class="bar row">
        ${this.actionButtons('tile-modes')}<span class="grow"></span
        >${this.actionButtons('tile-brush')}
      </div>
      ${this.#renderTilesets(tileset)}
      ${tileset?.image && !tileset.strips ? this.#renderTerrains(tileset) : nothing}
      <div class="palette">${this.#renderPalette(tileset)}</div>
      <div class="bar row ruled">
        <h3 class="grow">${this.t('tiles.layers')}</h3>
        ${this.actionButtons('tile-layers')}
      </div>
      <div class="layers">${layerList(this)}</div>`;
  }

  #renderTilesets(shown: Tileset | undefined): unknown {
    const painter = this.editor.service(TilePainter);
    const choose = ({ target }: { target: HTMLSelectElement }): void =>
      painter.set({ tilesetId: target.value || null, marking: false });
    const more = this.t('tiles.sheetMenu');
    const zooms = [
      iconButton(ZoomOut, this.t('tiles.zoomOut'), () => this.#palette.zoomBy(-1)),
      iconButton(ZoomIn, this.t('tiles.zoomIn'), () => this.#palette.zoomBy(1)),
    ];
    return html`<div class="bar row ruled">
      <select class="grow" aria-label=${this.t('tiles.palette')} @change=${choose}>
        ${tilesetsOf(this.editor.project).map(
          ({ id, name }) =>
            html`<option value=${id} .selected=${live(id === shown?.id)}>${name}</option>`,
        )}
        <option value="" .selected=${live(!shown)}>${this.t('tiles.templates')}</option>
      </select>
      ${shown?.image ? zooms : nothing} ${this.actionButtons('tileset-bar')}
      ${iconButton(Ellipsis, more, (button) => this.openActionMenu('tileset-menu', button, more))}
    </div>`;
  }

  #renderTerrains({ id: tileset, terrains }: Tileset): unknown {
    const painter = this.editor.service(TilePainter);
    const current = isStamp(painter.brush) ? undefined : painter.brush;
    const buttons = [...terrains.values()].flatMap(({ id: terrain, name, grounds }) =>
      grounds.map(
        (ground, index) =>
          html`<button
            class="ground"
            part="button"
            title=${name}
            aria-pressed=${current?.terrain === terrain && (current.ground ?? 1) === index + 1}
            @click=${() => painter.choose({ tileset, terrain, ground: index + 1 })}
          >
            <svg viewBox="0 0 2 2" aria-hidden="true">
              <circle cx="1" cy="1" r="1" fill=${ground.color} />
            </svg>
            <span class="truncate">${grounds.length > 1 ? ground.name : name}</span>
          </button>`,
      ),
    );
    return html`<div class="bar row" role="group" aria-label=${this.t('tiles.terrain')}>
      ${buttons.length ? buttons : html`<span class="muted">${this.t('tiles.terrain')}</span>`}
      <span class="grow"></span>${this.actionButtons('terrain-bar')}
    </div>`;
  }

  #renderPalette(tileset: Tileset | undefined): unknown {
    if (!tileset) return [this.#renderStart(), templatePalette(this)];
    if (!tileset.image) return collectionPalette(this, tileset);
    const pictures = this.editor.service(Pictures);
    const [picture, error] = [pictures.get(tileset.image), pictures.errorOf(tileset.image)];
    if (picture) return this.#palette.render(tileset, picture);
    if (!error) return nothing;
    return html`<div class="empty">
      <p>${error instanceof ProjectError ? this.format(error) : causeText(error)}</p>
      ${this.#renderButton('tiles.replaceSheet')}
    </div>`;
  }

  #renderStart(): unknown {
    if (tilesetsOf(this.editor.project).length) return nothing;
    return html`<div class="empty">
      <p>${this.t('tiles.empty')}</p>
      ${this.#renderButton('tiles.addSheet')}
    </div>`;
  }

  #renderButton(actionId: string): unknown {
    const offer = this.editor.service(Actions).offer(actionId, { panel: this });
    if (!offer) return nothing;
    const run = ({ currentTarget }: Event): void => offer.run({ anchor: currentTarget as Element });
    return html`<button class="primary" part="button" @click=${run}>${offer.label}</button>`;
  }

  #takeDrop(event: DragEvent): void {
    const { dataTransfer } = event;
    const hasImage = [...(dataTransfer?.items ?? [])].some(({ type }) => type.startsWith('image/'));
    if (!hasImage || !isPainting(this.editor)) return;
    event.preventDefault();
    if (event.type !== 'drop') return;
    const images = [...dataTransfer!.files].filter(({ type }) => type.startsWith('image/'));
    void this.attempt(async () => {
      for (const image of images) await addSheet(this, image);
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    [PANEL_TAG]: TilePanel;
  }
}
