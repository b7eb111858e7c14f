import { html, nothing } from 'lit';
import { ChevronRight } from 'lucide';
import { allows } from '../../core/editor/permissions.js';
import { displayName } from '../../core/model/record.js';
import { placingId } from '../../tools/template-tool.js';
import { mayPlace } from '../../tools/tools.js';
import { Actions } from '../shared/actions/actions.js';
import { actionButton, openActionMenu, renderOffers } from '../shared/actions/controls.js';
import { inGroups } from '../shared/actions/groups.js';
import { icon } from '../shared/icon.js';
import type { CanvasView } from './canvas-view.js';
import { closeTemplate } from './commands.js';
import { gridStepField } from './grid-step.js';

/** A scene with more is not searched for something that draws. */
const MAX_BLANK_ACTORS = 100;

function renderBreadcrumb(canvas: CanvasView): unknown {
  const { host, editor, surface } = canvas;
  const { project, view } = editor;
  const template = project.templates.get(view.state.templateId);
  if (!template) return nothing;
  const back = (): void => {
    closeTemplate(canvas);
    surface.focus({ preventScroll: true });
  };
  return html`<nav class="card row" part="breadcrumb" aria-label=${host.t('viewport.breadcrumb')}>
    <button part="button" title=${host.t('viewport.back')} @click=${back}>
      <span class="truncate">
        ${project.scenes.get(view.state.sceneId)?.name || host.t('viewport.back')}
      </span>
    </button>
    ${icon(ChevronRight)}
    <b class="truncate" aria-current="location">${displayName(template)}</b>
  </nav>`;
}

function renderPlayStatus({ host, player }: CanvasView): unknown {
  const { state, error, skipped, isLoading } = player;
  if (state === 'stopped' && !error) return nothing;
  return html`<div class="card play" part="play-status">
    ${state === 'stopped' ? nothing : html`<b>${host.t(`viewport.${isLoading ? 'starting' : state}`)}</b>`}
    ${error ? html`<p role="alert">${host.format(error)}</p>` : nothing}
    ${
      skipped.length
        ? html`<details open>
            <summary>${host.t('viewport.skipped', { count: skipped.length })}</summary>
            ${skipped.join(', ')}
          </details>`
        : nothing
    }
  </div>`;
}

function renderEmptyState({ host, editor, renderer }: CanvasView): unknown {
  if (renderer.overlays?.ghost || editor.scope === null || editor.view.state.live) return nothing;
  const size = editor.stage?.size ?? 0;
  if (size > MAX_BLANK_ACTORS) return nothing;
  renderer.scene.update();
  for (const { look } of renderer.scene.helpers.values()) {
    if (look.box || look.needs) return nothing;
  }
  // A new project starts with its camera.
  const [first] = editor.stage?.children(null) ?? [];
  const isCameraAlone = size === 1 && !!editor.stage!.component(first!, 'Camera');
  const isNew = isCameraAlone && editor.project.sceneIds.length === 1;
  if (size && !isNew) {
    // Games often start on a menu that their own code draws.
    const { project } = editor;
    const level = project.sceneIds.find((id) => project.tree(id).size > size);
    const show = (): void => {
      editor.showScene(level!);
      host.focus({ preventScroll: true });
    };
    return html`<div class="card blank muted" part="empty">
      ${host.t('viewport.blank')}
      ${level === undefined || !allows(editor, 'tabs', 'scenes') ? nothing : html`<button class="primary" part="button" @click=${show}><span class="truncate">${host.t('viewport.show', { name: project.scenes.get(level)!.name })}</span></button>`}
    </div>`;
  }
  const canPlace = mayPlace(editor) && placingId(editor);
  const advice = host.t(canPlace ? 'viewport.emptyPlace' : 'viewport.emptyCreate');
  return html`<div class="card empty" part="empty">
    <b>${host.t('viewport.empty')}</b>${editor.editable ? advice : nothing}
  </div>`;
}

function renderControls(view: CanvasView): unknown {
  const { host, editor, driver, camera } = view;
  const percent = camera.zoom * 100;
  const zoom = percent < 10 ? Number(percent.toPrecision(2)) : Math.round(percent);
  const { x, y } = driver.pointer;
  const openZoomMenu = (event: Event): void =>
    openActionMenu(host, 'zoom-menu', event.currentTarget as Element, host.t('tool.zoom'));
  const groups = inGroups(editor.service(Actions).offers('viewport-bar', { panel: host }));
  const buttons = (isOfGrid: boolean): unknown =>
    renderOffers(
      groups.flatMap(([group, offers]) => ((group === 'view') === isOfGrid ? offers : [])),
      (offer) => actionButton(host, offer),
    );
  return html`<span
      class="card muted"
      part="coordinates"
      aria-hidden="true"
      ?hidden=${!driver.input}
    >
      ${host.t('viewport.point', { x: Math.round(x), y: Math.round(y) })}
    </span>
    <div class="card row controls" part="controls">
      ${buttons(true)} ${gridStepField(host)}
      <button
        class="zoom"
        part="button zoom"
        aria-haspopup="menu"
        aria-label=${host.t('viewport.magnification', { zoom })}
        @click=${openZoomMenu}
      >
        ${host.t('viewport.percent', { zoom })}
      </button>
      ${buttons(false)}
    </div>`;
}

/** What floats over the canvas. With `overlays="none"`, only a failed play still shows. */
export function renderChrome(view: CanvasView): unknown {
  if (view.host.overlays === 'none') {
    return view.player.error && html`<div class="top">${renderPlayStatus(view)}</div>`;
  }
  if (view.player.screen) return html`<div class="top">${renderPlayStatus(view)}</div>`;
  return html`<div class="top">
      ${renderBreadcrumb(view)}${renderPlayStatus(view)}${renderEmptyState(view)}
    </div>
    <div class="bottom row">${renderControls(view)}</div>`;
}
