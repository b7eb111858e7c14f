import { html, nothing, type CSSResultGroup } from 'lit';
import { live } from 'lit/directives/live.js';
import { displayName } from '../../core/model/record.js';
import { Player } from '../../runtime/player.js';
import { placingId } from '../../tools/template-tool.js';
import { Tools } from '../../tools/tools.js';
import { Actions, type Offer } from '../shared/actions/actions.js';
import { actionButton, renderOffers } from '../shared/actions/controls.js';
import { inGroups } from '../shared/actions/groups.js';
import type { Service } from '../shared/editor-element.js';
import { tooltip } from '../shared/icon.js';
import { ConnectedHosts } from '../shared/connected-hosts.js';
import { Panel } from '../shared/panel.js';
import { toolbarStyles } from './scene-toolbar.styles.js';
import { ToolbarItems } from './toolbar-items.js';

/** The groups that have a place and a CSS part of their own. All others follow the tools. */
const PARTS: ReadonlyMap<string | undefined, string> = new Map([
  ['file', 'file'],
  ['tools', 'tools'],
  ['play', 'play'],
  ['history', 'history'],
  ['window', 'fullscreen'],
]);

/**
 * The tools and their options, play mode, history, and the file actions.
 *
 * @tagname scene-toolbar
 * @slot - The page's own items, after the tools.
 * @csspart bar - The row that holds all the groups.
 * @csspart file - The file menu's group.
 * @csspart tools - The tool buttons.
 * @csspart options - The active tool's options.
 * @csspart actions - The buttons of the page's own actions.
 * @csspart items - What extensions show before Play.
 * @csspart play - Play, Pause, Step and Stop.
 * @csspart history - Undo and Redo.
 * @csspart save - The Save button.
 * @csspart fullscreen - The full-screen button's group.
 * @csspart button - Each button.
 */
export class SceneToolbar extends Panel {
  static override styles: CSSResultGroup = [Panel.styles, toolbarStyles];

  /** @internal */
  protected override shownServices(): Service[] {
    return [Player, ToolbarItems];
  }

  protected override render(): unknown {
    const { editor } = this;
    const offers = inGroups(editor.service(Actions).offers('toolbar', { panel: this })).flatMap(
      ([, group]) => group,
    );
    const group = (part: string, label?: string): unknown => {
      const members = offers.filter(({ group }) => (PARTS.get(group) ?? 'actions') === part);
      if (!members.length) return nothing;
      return html`<div
        class="row"
        part=${part}
        role=${label ? 'group' : nothing}
        aria-label=${label ?? nothing}
      >
        ${renderOffers(members, (offer) => this.#renderButton(offer))}
      </div>`;
    };
    return html`<div
      class="bar row ${editor.view.state.live ? 'live' : 'still'}"
      part="bar"
      @click=${this.#onClick}
    >
      ${group('file')} ${group('tools', this.t('toolbar.tools'))} ${this.#renderOptions()}
      ${group('actions')}
      <slot></slot>
      <div class="row end">
        ${this.#renderItems()} ${group('play')} ${group('history')} ${group('fullscreen')}
      </div>
    </div>`;
  }

  #onClick({ detail, target }: MouseEvent): void {
    const button = (target as Element).closest('.icon-button, [part=tools] button');
    const group = button?.parentElement;
    if (!group) return;
    // A button that has disabled itself would drop the focus, so it hands it to a neighbour.
    this.performUpdate();
    if (button.matches(':disabled')) group.querySelector<HTMLElement>(':enabled')?.focus();
    // Who points at a button works on in the viewport: Space must pan, not press it again.
    if (detail && ['tools', 'play', 'history'].includes(group.part.value)) {
      this.editor.service(ConnectedHosts).focusViewport();
    }
  }

  #renderItems(): unknown {
    const items = [...this.editor.registry('toolbarItems').items.values()];
    if (!items.length) return nothing;
    return html`<div class="row" part="items">${items.map((item) => item.render(this))}</div>`;
  }

  #renderButton(offer: Offer): unknown {
    if (offer.action.id !== 'save') return actionButton(this, offer);
    const { dirty } = this.editor;
    return html`<button
      class="save ${dirty ? 'dirty' : ''}"
      part="button save"
      title=${tooltip(this, dirty ? this.t('toolbar.dirty') : offer.label, offer.keys[0])}
      ?disabled=${!offer.enabled}
      @click=${() => offer.run()}
    >
      ${offer.label}
    </button>`;
  }

  #renderOptions(): unknown {
    const { editor } = this;
    const offers = editor.service(Actions).offers('tool-options', { panel: this });
    const isPlacing = editor.service(Tools).active.id === 'template';
    if (!offers.length && !isPlacing) return nothing;
    return html`<div class="row options" part="options">
      ${renderOffers(offers, (offer) => this.#renderOption(offer))}
      ${isPlacing ? this.#renderTemplateChoice() : nothing}
    </div>`;
  }

  #renderOption(offer: Offer): unknown {
    const { action, label, keys, checked, enabled } = offer;
    if (checked === undefined || action.icon) return actionButton(this, offer);
    const toggle = (): void => {
      offer.run();
      this.requestUpdate();
    };
    return html`<label class="row" title=${keys[0] ? tooltip(this, label, keys[0]) : nothing}>
      <input type="checkbox" .checked=${live(checked)} ?disabled=${!enabled} @change=${toggle} />
      ${label}
    </label>`;
  }

  #renderTemplateChoice(): unknown {
    const { view, project } = this.editor;
    const placing = project.templates.get(placingId(this.editor));
    const roots = project.templates.children(null).filter(({ id }) => id !== view.state.templateId);
    const offered = placing?.parentId ? [...roots, placing] : roots;
    const choose = ({ target }: { target: HTMLSelectElement }): void =>
      view.set({ placing: target.value });
    return html`<label class="visually-hidden" for="template">${this.t('tool.template')}</label>
      <select id="template" ?disabled=${!offered.length} @change=${choose}>
        ${offered.length ? nothing : html`<option>${this.t('toolbar.noTemplates')}</option>`}
        ${offered.map(
          (template) =>
            html`<option value=${template.id} .selected=${live(template === placing)}>
              ${displayName(template)}
            </option>`,
        )}
      </select>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'scene-toolbar': SceneToolbar;
  }
}
