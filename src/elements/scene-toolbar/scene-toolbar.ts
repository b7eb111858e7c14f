import { html, nothing, type CSSResultGroup } from 'lit';
import { live } from 'lit/directives/live.js';
import {
  Maximize,
  Menu,
  Pause,
  Play,
  Redo2,
  Square,
  StepForward,
  Undo2,
  type IconNode,
} from 'lucide';
import { displayName } from '../../core/model/record.js';
import { Player } from '../../runtime/player.js';
import { placingId, templateTool } from '../../tools/template-tool.js';
import type { Tool } from '../../tools/tool.js';
import { Tools } from '../../tools/tools.js';
import { Playback } from '../scene-viewport/playback.js';
import type { Service } from '../shared/editor-element.js';
import { iconButton, type IconButton } from '../shared/icon.js';
import { openMenu } from '../shared/menu.js';
import { Panel } from '../shared/panel.js';
import type { Shortcuts } from '../shared/shortcuts.js';
import { toolShortcuts } from '../shared/tool-shortcuts.js';
import type { StringKey } from '../strings/strings.js';
import { toolbarStyles } from './scene-toolbar.styles.js';

/**
 * The tools and their options, play mode, history, and the file actions.
 *
 * @tagname scene-toolbar
 * @slot - The page's own items, after the tools.
 * @csspart bar - The row that holds all the groups.
 * @csspart file - The file menu's group.
 * @csspart tools - The tool buttons.
 * @csspart options - The template tool's options.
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
    return [Player, Tools];
  }

  protected override shortcuts(): Shortcuts {
    return { ...super.shortcuts(), ...toolShortcuts(this.editor) };
  }

  protected override render(): unknown {
    const { editor } = this;
    const { available, active } = editor.service(Tools);
    // An author whom the host limits must not swap the project for another.
    const isLimited = Object.values(editor.view.state.allowed).some(Boolean);
    return html`<div
      class="bar row ${editor.view.state.live ? 'live' : 'still'}"
      part="bar"
      @click=${this.#onClick}
    >
      ${editor.readonly || isLimited ? nothing : this.#renderFileMenu()}
      <div class="row" part="tools" role="group" aria-label=${this.t('toolbar.tools')}>
        ${available.map((tool) => this.#renderTool(tool, tool === active))}
      </div>
      ${active === templateTool ? this.#renderTemplateOptions() : nothing}
      <slot></slot>
      <div class="row end">
        ${this.#renderPlay()} ${editor.readonly ? nothing : this.#renderHistory()}
        <div class="row" part="fullscreen">
          ${this.#button(Maximize, 'toolbar.fullscreen', () => editor.request({ action: 'fullscreen' }))}
        </div>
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
    // Who points at a tool works on in the viewport: Space must pan, not press the tool again.
    if (detail && /tools|history/.test(group.part.value)) this.editor.service(Playback).focus();
  }

  #button(
    icon: IconNode,
    key: StringKey,
    run: IconButton['run'],
    more?: Partial<IconButton>,
  ): unknown {
    return iconButton(this, { icon, label: this.t(key), run, ...more });
  }

  #renderTool({ id, icon, label: key, shortcut }: Tool, pressed: boolean): unknown {
    const label = this.format({ key });
    const run = (): void => this.editor.view.set({ tool: id });
    return icon
      ? iconButton(this, { icon, label, shortcut, pressed, run })
      : html`<button part="button" aria-pressed=${pressed} @click=${run}>${label}</button>`;
  }

  #renderFileMenu(): unknown {
    const open = (button: HTMLElement): void =>
      openMenu(this, button, this.t('toolbar.file'), [
        (['new', 'open', 'open-folder'] as const).map((action) => ({
          label: this.t(`toolbar.${action}`),
          run: () => this.editor.request({ action }),
        })),
      ]);
    return html`<div class="row" part="file">${this.#button(Menu, 'toolbar.file', open)}</div>`;
  }

  #renderTemplateOptions(): unknown {
    const { view, project } = this.editor;
    const placing = project.templates.get(placingId(this.editor));
    const roots = project.templates.children(null).filter(({ id }) => id !== view.state.templateId);
    const offered = placing?.parentId ? [...roots, placing] : roots;
    const checkbox = (name: 'nesting' | 'snap'): unknown =>
      html`<label class="row">
        <input
          type="checkbox"
          .checked=${live(view.state[name])}
          @change=${() => view.set({ [name]: !view.state[name] })}
        />${this.t(`toolbar.${name}`)}
      </label>`;
    const choose = ({ target }: { target: HTMLSelectElement }): void =>
      view.set({ placing: target.value });
    return html`<div class="row options" part="options">
      ${checkbox('nesting')}${checkbox('snap')}
      <label class="visually-hidden" for="template">${this.t('tool.template')}</label>
      <select id="template" ?disabled=${!offered.length} @change=${choose}>
        ${offered.length ? nothing : html`<option>${this.t('toolbar.noTemplates')}</option>`}
        ${offered.map(
          (template) =>
            html`<option value=${template.id} .selected=${live(template === placing)}>
              ${displayName(template)}
            </option>`,
        )}
      </select>
    </div>`;
  }

  #renderPlay(): unknown {
    const { editor } = this;
    const player = editor.service(Player);
    const { state } = player;
    const play = (): void => {
      player.play();
      if (player.state === 'playing') editor.service(Playback).focus();
    };
    const disabled = state === 'stopped';
    return html`<div class="row" part="play">
      ${this.#button(Play, 'toolbar.play', play, { pressed: state === 'playing' })}
      ${this.#button(Pause, 'toolbar.pause', () => (state === 'paused' ? play() : player.pause()), {
        pressed: state === 'paused',
        disabled,
      })}
      ${this.#button(StepForward, 'toolbar.step', () => player.step())}
      ${this.#button(Square, 'toolbar.stop', () => player.stop(), { disabled })}
    </div>`;
  }

  #renderHistory(): unknown {
    const { editor } = this;
    const { editable, dirty } = editor;
    return html`<div class="row" part="history">
      ${this.#button(Undo2, 'toolbar.undo', () => this.travel('undo'), {
        shortcut: '$mod+z',
        disabled: !editable || !editor.canUndo,
      })}
      ${this.#button(Redo2, 'toolbar.redo', () => this.travel('redo'), {
        shortcut: '$mod+Shift+z',
        disabled: !editable || !editor.canRedo,
      })}
      <button
        class="save ${dirty ? 'dirty' : ''}"
        part="button save"
        title=${dirty ? this.t('toolbar.dirty') : nothing}
        @click=${() => editor.request({ action: 'save' })}
      >
        ${this.t('toolbar.save')}
      </button>
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'scene-toolbar': SceneToolbar;
  }
}
