import type { SceneSource } from '../../core/resolve/scene-source.js';
import { boxAround, overlaps } from '../../render/box.js';
import { centreOf } from '../../tools/camera.js';
import { boundsOf } from '../../tools/framing.js';
import { findActor } from './find-actor.js';
import type { Showing } from './showing.js';

/** Between a note and its actor, in CSS pixels. */
const GAP = 6;

/** Holds one note in the shadow root, so that the page's own element is never written to. */
interface Pin {
  readonly holder: HTMLElement;
  readonly actor: string;
  readonly anchor: string | undefined;
  /** Undefined until it has been looked for, and null if it was not there. */
  id?: string | null;
}

/** Keeps the children that have `data-actor` at their actors. */
export class Notes {
  readonly layer = document.createElement('div');
  readonly #element: HTMLElement;
  readonly #shown: () => Showing | undefined;
  #isStale = true;
  #pins: Pin[] = [];
  #holders = new Map<Element, HTMLElement>();
  #source: SceneSource | undefined;
  #unsubscribe: (() => void) | undefined;

  /** `shown` gives what the element has drawn. */
  constructor(element: HTMLElement, shown: () => Showing | undefined) {
    this.#element = element;
    this.#shown = shown;
    this.layer.className = 'notes';
    new MutationObserver(() => {
      this.#isStale = true;
      this.place();
    }).observe(element, {
      childList: true,
      subtree: true,
      attributeFilter: ['data-actor', 'data-anchor'],
    });
  }

  /** A note is hidden while its actor is out of view or not there. */
  place(): void {
    if (this.#isStale) this.#read();
    const showing = this.#shown();
    this.#follow(showing?.display.source);
    for (const pin of this.#pins) {
      const translate = showing && this.#translationOf(pin, showing);
      pin.holder.hidden = !translate;
      pin.holder.style.translate = translate ?? '';
    }
  }

  /** Takes the element's children as they are now. A note that stays keeps its focus. */
  #read(): void {
    this.#isStale = false;
    const notes = [...this.#element.querySelectorAll<HTMLElement>(':scope > [data-actor]')];
    const before = this.#holders;
    this.#holders = new Map(notes.map((note) => [note, before.get(note) ?? this.#hold(note)]));
    for (const [note, holder] of before) if (!this.#holders.has(note)) holder.remove();
    this.#pins = notes.map((note) => {
      const { actor = '', anchor } = note.dataset;
      return { holder: this.#holders.get(note)!, actor, anchor };
    });
  }

  #hold(note: Element): HTMLElement {
    const holder = this.layer.appendChild(document.createElement('div'));
    holder.className = 'pin';
    holder.hidden = true;
    holder.appendChild(document.createElement('slot')).assign(note);
    return holder;
  }

  #follow(source: SceneSource | undefined): void {
    if (source === this.#source) return;
    this.#source = source;
    for (const pin of this.#pins) delete pin.id;
    this.#unsubscribe?.();
    this.#unsubscribe = source?.subscribe(({ structure }) => {
      if (structure) for (const pin of this.#pins) if (!source.node(pin.id!)) delete pin.id;
    });
  }

  #translationOf(pin: Pin, { display, size }: Showing): string | undefined {
    const { source, camera } = display;
    if (!source) return undefined;
    if (pin.id === undefined) pin.id = findActor(source, pin.actor) ?? null;
    const box = pin.id && (display.geometry.bounds(pin.id) ?? boundsOf(display, [pin.id]));
    const { x, y, zoom } = camera;
    const seen = boxAround(x, y, size.x / 2 / zoom, size.y / 2 / zoom);
    if (!box || !overlaps(box, seen)) return undefined;

    const centre = centreOf(box);
    const row = (worldY: number): number => Math.round((worldY - seen.minY) * zoom);
    let top = `${row(box.minY) - GAP}px - 100%`;
    if (pin.anchor === 'bottom') top = `${row(box.maxY) + GAP}px`;
    if (pin.anchor === 'center') top = `${row(centre.y)}px - 50%`;
    const left = `${Math.round((centre.x - seen.minX) * zoom)}px - 50%`;
    // Percentages are of the note's own size, so it stays inside without being measured.
    const within = (offset: string, side: number): string =>
      `clamp(${GAP}px, ${offset}, ${side - GAP}px - 100%)`;
    return `${within(left, size.x)} ${within(top, size.y)}`;
  }
}
