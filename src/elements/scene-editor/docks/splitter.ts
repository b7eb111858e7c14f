import { html, type TemplateResult } from 'lit';

/**
 * The size that a splitter sets: the width of the `start` or `end` dock, the height of the `bottom`
 * one, or in a narrow layout the height of the `sheet` that holds the side panels.
 */
export type Split = 'start' | 'end' | 'bottom' | 'sheet';

export const SPLITS: readonly Split[] = ['start', 'end', 'bottom', 'sheet'];

const MIN_SIZE = 120;
const MIN_WIDTH = 160;
const KEY_STEP = 16;

const isWidth = (split: Split): boolean => split === 'start' || split === 'end';
const minimumOf = (split: Split): number => (isWidth(split) ? MIN_WIDTH : MIN_SIZE);

/** As the styles have capped it, to leave room for the viewport. */
function measure(layout: HTMLElement, split: Split): number {
  if (split === 'bottom') return layout.querySelector<HTMLElement>('.dock.bottom')!.offsetHeight;
  const { gridTemplateColumns, gridTemplateRows } = getComputedStyle(layout);
  const tracks = (isWidth(split) ? gridTemplateColumns : gridTemplateRows).split(' ');
  return Math.round(parseFloat(tracks.at(split === 'start' ? 0 : -1)!));
}

/** Tells screen readers the size that each splitter stands for. */
export function exposeSizes(layout: HTMLElement): void {
  for (const splitter of layout.querySelectorAll<HTMLElement>('.splitter')) {
    const size = measure(layout, splitter.dataset.split as Split);
    splitter.ariaValueNow = `${size}`;
    splitter.ariaValueMax = `${Math.max(size, 1000)}`;
  }
}

/** The size that was asked for, or NaN if none was. */
export function sizeOf(layout: HTMLElement, split: Split): number {
  return parseFloat(layout.style.getPropertyValue(`--_${split}`));
}

export function setSize(layout: HTMLElement, split: Split, size: number): void {
  layout.style.setProperty(`--_${split}`, `${Math.max(minimumOf(split), size)}px`);
}

/** Returns a function that moves the splitter so far right or down from where it is now. */
function grab(layout: HTMLElement, split: Split): (distance: number) => void {
  const from = measure(layout, split);
  const isMirrored = isWidth(split) && layout.matches(':dir(rtl)');
  const sign = (split === 'start') === isMirrored ? -1 : 1;
  return (distance) => {
    setSize(layout, split, from + sign * distance);
    exposeSizes(layout);
  };
}

function drag(layout: HTMLElement, split: Split, down: PointerEvent): void {
  if (down.button) return;
  const splitter = down.currentTarget as HTMLElement;
  const move = grab(layout, split);
  // The page may have zoomed or scaled the editor, and not by as much on both axes.
  const { width, height } = layout.getBoundingClientRect();
  const scale = isWidth(split) ? width / layout.offsetWidth : height / layout.offsetHeight;
  const axis = isWidth(split) ? 'clientX' : 'clientY';
  splitter.setPointerCapture(down.pointerId);
  splitter.onpointermove = (event) => move((event[axis] - down[axis]) / scale);
  splitter.onlostpointercapture = () => (splitter.onpointermove = null);
}

function press(layout: HTMLElement, split: Split, event: KeyboardEvent): void {
  const [back, forth] = isWidth(split) ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
  if ((event.key !== back && event.key !== forth) || event.altKey) return;
  event.preventDefault();
  const step = event.shiftKey ? KEY_STEP * 4 : KEY_STEP;
  grab(layout, split)(event.key === forth ? step : -step);
}

export function renderSplitter(layout: HTMLElement, split: Split, label: string): TemplateResult {
  return html`<div
    class="splitter ${split}"
    data-split=${split}
    part="splitter"
    role="separator"
    tabindex="0"
    aria-label=${label}
    aria-orientation=${isWidth(split) ? 'vertical' : 'horizontal'}
    aria-valuemin=${minimumOf(split)}
    @pointerdown=${(event: PointerEvent) => drag(layout, split, event)}
    @keydown=${(event: KeyboardEvent) => press(layout, split, event)}
  ></div>`;
}
