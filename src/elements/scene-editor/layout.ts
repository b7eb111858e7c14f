import { html, type TemplateResult } from 'lit';
import type { EditorElement } from '../shared/editor-element.js';

/** `start` is the explorer's width, `end` the side panel's, and `sheet` the bottom panel's height. */
type Split = 'start' | 'end' | 'sheet';
type Side = 'explorer' | 'inspector';

const MIN_SIZE = 160;
const KEY_STEP = 16;
const PANEL_PARTS =
  'button,popup,dialog,notice,bar,file,tools,options,play,history,save,fullscreen,' +
  'tabs,tab,search,list,row,selected-row,problem,canvas,breadcrumb,play-status,empty,' +
  'coordinates,controls,zoom,header,section,inherited,field,label,input,override';

/** The size that a splitter sets, as the styles have capped it to leave room for the viewport. */
function measure(layout: Element, split: Split): number {
  const { gridTemplateColumns, gridTemplateRows } = getComputedStyle(layout);
  const tracks = (split === 'sheet' ? gridTemplateRows : gridTemplateColumns).split(' ');
  return Math.round(parseFloat(tracks.at(split === 'start' ? 0 : -1)!));
}

function exposeSizes(layout: Element): void {
  for (const splitter of layout.querySelectorAll('.splitter')) {
    const size = measure(layout, splitter.classList[1] as Split);
    splitter.ariaValueNow = `${size}`;
    splitter.ariaValueMax = `${Math.max(size, 1000)}`;
  }
}

/** The all-in-one arrangement of the public panels. Container queries choose among its shapes. */
export class Layout {
  readonly #host: EditorElement;
  readonly #resizes = new ResizeObserver(([entry]) => exposeSizes(entry!.target));
  /** Which panel shows when there is room for only one. */
  #side: Side = 'explorer';

  constructor(host: EditorElement) {
    this.#host = host;
  }

  show(side: Side): void {
    this.#side = side;
    this.#host.requestUpdate();
  }

  /** Call it after each render. */
  watch(): void {
    const layout = this.#host.renderRoot.querySelector('.layout');
    if (layout) this.#resizes.observe(layout);
  }

  render(): TemplateResult {
    const host = this.#host;
    return html`<div class="layout showing-${this.#side}">
      <scene-toolbar part="toolbar" exportparts=${PANEL_PARTS}>
        <slot name="toolbar"></slot>
      </scene-toolbar>
      <div class="switch row">
        ${(['explorer', 'inspector'] as const).map(
          (side) =>
            html`<button
              part="button"
              aria-pressed=${side === this.#side}
              @click=${() => this.show(side)}
            >
              ${host.t(`editor.${side}`)}
            </button>`,
        )}
      </div>
      <template-explorer part="explorer" exportparts=${PANEL_PARTS}></template-explorer>
      ${this.#splitter('start')}
      <scene-viewport part="viewport" exportparts=${PANEL_PARTS}></scene-viewport>
      ${this.#splitter('end')} ${this.#splitter('sheet')}
      <actor-inspector part="inspector" exportparts=${PANEL_PARTS}></actor-inspector>
    </div>`;
  }

  #splitter(split: Split): TemplateResult {
    return html`<div
      class="splitter ${split}"
      part="splitter"
      role="separator"
      tabindex="0"
      aria-label=${this.#host.t(split === 'start' ? 'editor.resizeExplorer' : 'editor.resizePanel')}
      aria-orientation=${split === 'sheet' ? 'horizontal' : 'vertical'}
      aria-valuemin=${MIN_SIZE}
      @pointerdown=${(event: PointerEvent) => this.#drag(split, event)}
      @keydown=${(event: KeyboardEvent) => this.#press(split, event)}
    ></div>`;
  }

  /** Returns a function that moves the splitter so far right or down from where it is now. */
  #grab(split: Split, splitter: HTMLElement): (distance: number) => void {
    const layout = splitter.parentElement!;
    const from = measure(layout, split);
    const isMirrored = split !== 'sheet' && layout.matches(':dir(rtl)');
    const sign = (split === 'start') === isMirrored ? -1 : 1;
    return (distance) => {
      layout.style.setProperty(`--_${split}`, `${Math.max(MIN_SIZE, from + sign * distance)}px`);
      exposeSizes(layout);
    };
  }

  #drag(split: Split, down: PointerEvent): void {
    if (down.button) return;
    const splitter = down.currentTarget as HTMLElement;
    const move = this.#grab(split, splitter);
    const axis = split === 'sheet' ? 'clientY' : 'clientX';
    const scale = this.#host.getBoundingClientRect().width / this.#host.offsetWidth;
    splitter.setPointerCapture(down.pointerId);
    splitter.onpointermove = (event) => move((event[axis] - down[axis]) / scale);
    splitter.onlostpointercapture = () => (splitter.onpointermove = null);
  }

  #press(split: Split, event: KeyboardEvent): void {
    const keys = split === 'sheet' ? ['ArrowUp', 'ArrowDown'] : ['ArrowLeft', 'ArrowRight'];
    const index = keys.indexOf(event.key);
    if (index < 0 || event.altKey) return;
    event.preventDefault();
    const step = event.shiftKey ? KEY_STEP * 4 : KEY_STEP;
    this.#grab(split, event.currentTarget as HTMLElement)(index ? step : -step);
  }
}
