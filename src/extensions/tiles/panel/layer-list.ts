import { html, nothing, render } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import {
  ArrowDown,
  ArrowUp,
  BrickWall,
  Contrast,
  Eye,
  EyeOff,
  Layers2,
  Lock,
  LockOpen,
  Plus,
  Settings2,
  Trash2,
  type IconNode,
} from 'lucide';
import { sortingLayers, type Action, type ActionContext, type Panel } from '../../../classes.js';
import {
  drawingOrder,
  renameLayer,
  reorderLayer,
  setSolid,
  type TileLayer,
} from '../model/index.js';
import { painterOf, tileAction } from '../tool/paint-actions.js';
import { TilePainter } from '../tool/painter.js';
import { askFields, field, iconButton, PANEL_TAG, panelOf } from './controls.js';

async function askLayerSettings(panel: Panel, layer: TileLayer): Promise<void> {
  const { editor } = panel;
  const old = layer.settings;
  let { name } = layer;
  let { cellWidth, cellHeight, sortingLayer } = old;
  const body = document.createElement('div');
  render(
    html`${field(panel.t('tiles.name'), name, (text) => (name = text))}
      <div class="row">
        ${field(panel.t('tiles.tileWidth'), cellWidth, (text) => (cellWidth = Number(text)))}
        ${field(panel.t('tiles.tileHeight'), cellHeight, (text) => (cellHeight = Number(text)))}
      </div>
      <label class="field"
        >${panel.t('tiles.sortingLayer')}
        <select
          @change=${({ target }: { target: HTMLSelectElement }) => (sortingLayer = target.value)}
        >
          ${sortingLayers(editor.project).map(
            ({ name, id = name }) =>
              html`<option value=${id} ?selected=${id === sortingLayer}>${name}</option>`,
          )}
        </select></label
      >`,
    body,
  );
  if (!(await askFields(panel, panel.t('tiles.layer'), body, panel.t('tiles.apply')))) return;
  editor.transact('edit layer', () => {
    if (name !== layer.name) renameLayer(layer, name);
    if (sortingLayer !== old.sortingLayer) layer.update({ sortingLayer });
    if (cellWidth !== old.cellWidth || cellHeight !== old.cellHeight)
      layer.update({ cellWidth, cellHeight });
  });
}

function renderLayer(panel: Panel, layer: TileLayer, isActive: boolean): unknown {
  const { editor } = panel;
  const painter = editor.service(TilePainter);
  const toggle = (
    key: string,
    on: IconNode,
    off: IconNode,
    isOn: boolean,
    run: () => void,
  ): unknown =>
    iconButton(isOn ? on : off, panel.t(`tiles.${key}`), () => panel.attempt(run), isOn);
  const mark = (key: string, set: 'locked' | 'hidden', on: IconNode, off: IconNode): unknown => {
    const marked = editor.view.state[set];
    return toggle(key, on, off, marked.has(layer.target), () =>
      editor.view.set({ [set]: marked.toggle(layer.target) }),
    );
  };
  const dim = (): void => {
    const dimmed = new Set(painter.state.dimmed);
    if (!dimmed.delete(layer.id)) dimmed.add(layer.id);
    painter.set({ dimmed });
  };
  return html`<div
    class="layer row ${isActive ? 'active' : ''}"
    role="group"
    aria-label=${layer.name}
  >
    <button
      class="name grow"
      aria-current=${isActive || nothing}
      @click=${() => painter.set({ layerId: layer.id })}
      @dblclick=${() => panel.attempt(() => askLayerSettings(panel, layer))}
    >
      <span class="truncate">${layer.name}</span>
    </button>
    ${toggle('solid', BrickWall, BrickWall, layer.isSolid, () => setSolid(layer, !layer.isSolid))}
    ${toggle('dim', Contrast, Contrast, painter.state.dimmed.has(layer.id), dim)}
    ${mark('lock', 'locked', Lock, LockOpen)} ${mark('hide', 'hidden', EyeOff, Eye)}
  </div>`;
}

/** From front to back, with the other sorting layers between, so that tiles can go before actors. */
export function layerList(panel: Panel): unknown {
  const { editor } = panel;
  const active = editor.service(TilePainter).layer;
  return repeat(
    active ? drawingOrder(editor, active.scene).reverse() : [],
    (each) => (typeof each === 'string' ? each : each.id),
    (each) =>
      typeof each === 'string'
        ? html`<div class="between muted truncate">
            ${panel.t('tiles.otherActors', { name: each })}
          </div>`
        : renderLayer(panel, each, each.id === active!.id),
  );
}

function layerAction(
  name: string,
  icon: IconNode,
  run: (layer: TileLayer, context: ActionContext) => unknown,
): Action {
  return tileAction(name, {
    icon,
    places: ['tile-layers'],
    within: [PANEL_TAG],
    enabled: (context) => !!painterOf(context).layer,
    run: (context) => run(painterOf(context).layer!, context),
  });
}

export const layerActions: readonly Action[] = [
  tileAction('dimOthers', {
    icon: Layers2,
    places: ['tile-layers'],
    checked: (context) => painterOf(context).state.dimsOthers,
    run: (context) => painterOf(context).set({ dimsOthers: !painterOf(context).state.dimsOthers }),
  }),
  layerAction('forward', ArrowUp, (layer) => reorderLayer(layer, 1)),
  layerAction('backward', ArrowDown, (layer) => reorderLayer(layer, -1)),
  layerAction('layerSettings', Settings2, (layer, context) =>
    askLayerSettings(panelOf(context), layer),
  ),
  layerAction('deleteLayer', Trash2, (layer) => layer.editor.delete(layer.target)),
  tileAction('newLayer', {
    icon: Plus,
    places: ['tile-layers'],
    enabled: ({ editor }) => !!editor.scope,
    run: (context) => painterOf(context).addLayer(),
  }),
];
