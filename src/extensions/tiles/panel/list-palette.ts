import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Thumbnails, type Panel } from '../../../classes.js';
import { canvasOf, Pictures } from '../files/pictures.js';
import { BOX_TEMPLATE } from '../model/colliders.js';
import { tileOfTemplate, tileTemplateId, type Tile, type Tileset } from '../model/index.js';
import { isStamp, stampOf } from '../tool/brush.js';
import { TilePainter } from '../tool/painter.js';
import { pictureCanvas } from './controls.js';

/** The rest are reached through a searchable list. */
const SHOWN = 120;
const THUMBNAIL = 80;

interface Item {
  readonly tile: Tile;
  readonly label: string;
  picture(): unknown;
}

const idOf = (tile: Tile): string => ('template' in tile ? tile.template : tileTemplateId(tile));

function renderItems(panel: Panel, items: readonly Item[]): unknown {
  const painter = panel.editor.service(TilePainter);
  const chosen = isStamp(painter.brush) ? painter.brush.tiles.map(({ tile }) => tile) : [];
  const isChosen = (tile: Tile): boolean => chosen.some((each) => idOf(each) === idOf(tile));
  const choose = (tile: Tile, adds = false): void => {
    const others = adds ? chosen.filter((each) => idOf(each) !== idOf(tile)) : [];
    const tiles = adds && isChosen(tile) ? others : [...others, tile];
    painter.choose(stampOf(tiles.map((each, x) => ({ x, y: 0, tile: each }))));
  };
  const search = async ({ currentTarget }: Event): Promise<void> => {
    const choices = items.map(({ tile, label }) => ({ value: tile, label }));
    const tile = await panel.pick(currentTarget as Element, {
      label: panel.t('tiles.palette'),
      choices,
    });
    if (tile) choose(tile);
  };
  return html`<div class="items">
    ${items
      .slice(0, SHOWN)
      .map(
        ({ tile, label, picture }) =>
          html`<button
            title=${label}
            aria-pressed=${isChosen(tile)}
            @click=${(event: MouseEvent) => choose(tile, event.ctrlKey || event.metaKey)}
          >
            ${picture()}<span class="truncate">${label}</span>
          </button>`,
      )}
    ${
      items.length > SHOWN
        ? html`<button @click=${search}>
            ${panel.t('tiles.moreTemplates', { count: items.length - SHOWN })}
          </button>`
        : nothing
    }
  </div>`;
}

/** The project's own templates, any of which can be the brush. */
export function templatePalette(panel: Panel): unknown {
  const { editor } = panel;
  const thumbnails = editor.service(Thumbnails);
  const roots = editor.project.templates.children(null);
  const items = roots
    .filter((template) => !tileOfTemplate(template) && template.id !== BOX_TEMPLATE)
    .map(({ id, name }): Item => ({
      tile: { template: id },
      label: name || id,
      picture: () =>
        guard([editor, id, thumbnails.version], () => {
          const canvas = canvasOf(THUMBNAIL, THUMBNAIL);
          thumbnails.draw(id, canvas);
          return canvas;
        }),
    }));
  return renderItems(panel, items);
}

/** A tileset that has a picture for each tile. */
export function collectionPalette(panel: Panel, { id, tiles }: Tileset): unknown {
  const pictures = panel.editor.service(Pictures);
  const items = [...tiles].flatMap(([tile, { image }]): Item[] => {
    if (!image) return [];
    const label = image.replace(/^.*\/|\.\w+$/g, '');
    return [
      { tile: { tileset: id, tile }, label, picture: () => pictureCanvas(pictures.get(image)) },
    ];
  });
  return renderItems(panel, items);
}
