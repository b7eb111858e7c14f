import { countEdits } from '../changes/change-builder.js';
import type { PortableChange } from '../changes/portable-change.js';
import { bytesOf } from './change-bytes.js';
import { PackedChange } from './packed-change.js';

export interface Step<Place, Kept = PortableChange> {
  readonly label: string;
  readonly change: Kept;
  readonly revisionBefore: number;
  readonly revisionAfter: number;
  /** Where the user was before it. */
  readonly place: Place;
}

export type KeptStep<Place> = Step<Place, PortableChange | PackedChange>;

interface Entry<Place> {
  step: KeptStep<Place>;
  readonly editCount: number;
  changeBytes: number;
  /** All that it takes but its change. */
  readonly otherBytes: number;
}

/** What the maps of even the smallest step take. */
const STEP_BYTES = 1000;
/** A step of fewer records is not worth packing. */
const BULK = 100;
/** A step pays for packing earlier ones of up to this many times its size. */
const PACKED_PER_EDIT = 10;

/**
 * The steps to undo, or those to redo. The latest bulk step stays whole, since it is the likeliest to
 * be taken back, and is packed when another follows it.
 */
export class StepStack<Place> {
  readonly #placeBytes: (place: Place, earlier: Place | undefined) => number;
  #entries: Entry<Place>[] = [];
  /** The bulk steps that are not packed yet, the oldest first. */
  #whole: Entry<Place>[] = [];
  #bytes = 0;

  constructor(placeBytes: (place: Place, earlier: Place | undefined) => number) {
    this.#placeBytes = placeBytes;
  }

  get last(): KeptStep<Place> | undefined {
    return this.#entries.at(-1)?.step;
  }

  push(step: Step<Place>): void {
    const entry = {
      step,
      editCount: countEdits(step.change),
      changeBytes: bytesOf(step.change),
      otherBytes: STEP_BYTES + this.#placeBytes(step.place, this.last?.place),
    };
    if (entry.editCount >= BULK) {
      const affordable = entry.editCount * PACKED_PER_EDIT;
      while ((this.#whole.at(-1)?.editCount ?? Infinity) <= affordable) {
        this.#pack(this.#whole.pop()!);
      }
      this.#whole.push(entry);
    }
    this.#entries.push(entry);
    this.#bytes += entry.changeBytes + entry.otherBytes;
  }

  pop(): void {
    const entry = this.#entries.pop()!;
    if (this.#whole.at(-1) === entry) this.#whole.pop();
    this.#bytes -= entry.changeBytes + entry.otherBytes;
  }

  clear(): void {
    this.#entries = [];
    this.#whole = [];
    this.#bytes = 0;
  }

  /** Packs steps and drops the oldest until the others fit. The last one always stays. */
  fitInto(budget: number): void {
    while (this.#bytes > budget && this.#entries.length > 1) {
      const [whole] = this.#whole;
      if (whole && whole !== this.#entries.at(-1)) {
        this.#pack(this.#whole.shift()!);
      } else {
        const { changeBytes, otherBytes } = this.#entries.shift()!;
        this.#bytes -= changeBytes + otherBytes;
      }
    }
  }

  #pack(entry: Entry<Place>): void {
    const change = new PackedChange(entry.step.change as PortableChange);
    this.#bytes += change.bytes - entry.changeBytes;
    entry.changeBytes = change.bytes;
    entry.step = { ...entry.step, change };
  }
}
