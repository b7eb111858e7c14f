import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { AssetUses, type Target } from '../../core/index.js';
import type { Panel } from '../../elements/shared/panel.js';
import { showTargets } from './actions.js';
import type { Catalogue } from './catalogue.js';
import { kindOf } from './kinds.js';

const USES_SHOWN = 20;

function preview(panel: Panel, catalogue: Catalogue, path: string): unknown {
  const { crossOrigin = nothing } = panel.editor.assets;
  const kind = kindOf(path);
  const url = kind !== 'font' && catalogue.urlOf(path);
  if (!url) return nothing;
  if (kind === 'sound') {
    return html`<audio controls preload="none" crossorigin=${crossOrigin} src=${url}></audio>`;
  }
  const showSize = ({ target }: { target: HTMLImageElement }): void => {
    const { naturalWidth: width, naturalHeight: height } = target;
    target.parentElement!.dataset.size = panel.t('art.size', { width, height });
  };
  return html`<div class="large checkered">
    <img alt="" draggable="false" crossorigin=${crossOrigin} src=${url} @load=${showSize} />
  </div>`;
}

function useRow(panel: Panel, target: Target): unknown {
  const { editor } = panel;
  const { project } = editor;
  const record = project.get(target);
  const place =
    'scene' in target ? project.scenes.get(target.scene)?.name : panel.t('art.inTemplates');
  return html`<button
    class="use"
    @click=${() => panel.attempt(() => showTargets(editor, [target]))}
  >
    <span class="truncate">${record?.name || record?.id}</span>
    <span class="muted truncate">${place}</span>
  </button>`;
}

/** A larger preview of one file, and where it is used. */
export function renderDetails(panel: Panel, catalogue: Catalogue, path: string): unknown {
  const { editor } = panel;
  const uses = editor.service(AssetUses);
  const font = catalogue.fontOf(path);
  const count = uses.count(path);
  const shown: Target[] = [];
  for (const target of uses.of(path)) if (shown.push(target) === USES_SHOWN) break;
  const notes = [
    count > 0 && panel.t('art.uses', { count }),
    !catalogue.isUsed(path) && panel.t('art.unused'),
    font && panel.t('art.usedByFont', { font }),
    uses.isInSettings(path) && panel.t('art.usedBySettings'),
    editor.assets.held.get(path) && !editor.assets.canStore && panel.t('art.held'),
  ];
  return html`<section class="details" aria-label=${path}>
    ${keyed(path, preview(panel, catalogue, path))}
    <b class="truncate" title=${path}>${path}</b>
    ${notes.map((note) => (note ? html`<p class="muted">${note}</p>` : nothing))}
    <div class="uses">
      ${shown.map((target) => useRow(panel, target))}
      <p class="muted" ?hidden=${count <= USES_SHOWN}>
        ${panel.t('art.moreUses', { count: count - USES_SHOWN })}
      </p>
    </div>
  </section>`;
}
