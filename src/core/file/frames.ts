import { createId } from '../model/ids.js';
import type { JsonObject } from '../model/json.js';
import type { NodeRecord } from '../model/record.js';
import { patchText } from './patch-text.js';
import type { RecordKeys } from './record-keys.js';
import { SpotList, type RootSpot, type Span, type Spot } from './source-spots.js';
import { marginAfter, printJson, type Margin, type TextStyle } from './text-style.js';
import { writeRecord, writeRoot, type Written } from './write-project.js';

/** Where a list of records goes, with the text before it. */
export interface Hole {
  readonly before: string;
  readonly key: string;
  readonly margin: Margin;
}

/** The text of a record, or of the project's value, without the records that are in it. */
export interface Frame {
  readonly holes: readonly Hole[];
  readonly tail: string;
}

/** A list is laid out like the one that the source has in its place, or else printed at a margin. */
export type ListLayout = SpotList | Margin;

/** What stands around and between the records of a list, and the margin of a new one. */
export interface Gaps {
  readonly opening: string;
  readonly separator: string;
  readonly closing: string;
  readonly margin: Margin;
}

const LAST_KEY = /"[^"]*"\s*:\s*$/;

/** Writes what edits have touched in the manner of one source. */
export class Frames {
  readonly #source: string;
  readonly #style: TextStyle;
  /** While a frame is printed, a string that begins so stands for each list. */
  readonly #mark = createId();
  readonly #marked = new RegExp(`"${this.#mark}(\\w+)"`);
  readonly #gaps = new Map<ListLayout, Gaps>();

  constructor(source: string, style: TextStyle) {
    this.#source = source;
    this.#style = style;
  }

  /** `place` is the spot of the record's first version, or the margin of one that has none. */
  ofRecord(record: NodeRecord, keys: RecordKeys, isParent: boolean, place: Spot | Margin): Frame {
    const value = writeRecord(record, keys, this.#standIn(keys.children, isParent));
    const text =
      place === null || typeof place === 'string'
        ? printJson(value, this.#style, place)
        : this.#rewriteRecord(place, keys, value);
    return isParent ? this.#split(text) : { holes: [], tail: text };
  }

  /** `read` are the settings of the source, and `has` says which lists have records now. */
  ofRoot(
    spot: RootSpot,
    read: JsonObject,
    settings: JsonObject,
    has: Readonly<Record<'scenes' | 'templates', boolean>>,
  ): Frame {
    const write = (from: JsonObject, scenes: unknown, templates: unknown): JsonObject =>
      writeRoot(from, this.#standIn('scenes', !!scenes), this.#standIn('templates', !!templates));
    const text = this.#rewrite(spot, write(settings, has.scenes, has.templates), '', () => [
      this.#cut(spot, { scenes: spot.scenes, templates: spot.templates }),
      write(read, spot.scenes, spot.templates),
    ]);
    return this.#split(text);
  }

  gaps(layout: ListLayout): Gaps {
    let gaps = this.#gaps.get(layout);
    if (!gaps) {
      const [opening, separator, closing] =
        layout instanceof SpotList
          ? this.#gapsIn(layout)
          : printJson([0, 0], this.#style, layout).split('0');
      gaps = { opening, separator, closing, margin: marginAfter(separator!) } as Gaps;
      this.#gaps.set(layout, gaps);
    }
    return gaps;
  }

  #gapsIn({ spots, end }: SpotList): string[] {
    const [first, second] = spots.slice(0, 2).map((spot) => this.#gapBefore(spot));
    return [`[${first}`, second ?? `,${first}`, this.#source.slice(spots.at(-1)!.end, end)];
  }

  #gapBefore({ gapStart, start }: Spot): string {
    return this.#source.slice(gapStart, start);
  }

  #standIn(key: string, hasRecords: boolean): Written {
    return hasRecords ? this.#mark + key : [];
  }

  #rewriteRecord(spot: Spot, keys: RecordKeys, value: JsonObject): string {
    return this.#rewrite(spot, value, marginAfter(this.#gapBefore(spot)), () => [
      this.#cut(spot, { [keys.children]: spot.children }),
      writeRecord(spot.record, keys, this.#standIn(keys.children, !!spot.children)),
    ]);
  }

  /** Most of a source is exactly what printing gives. Only formatting by hand needs patching. */
  #rewrite(
    spot: Span,
    value: JsonObject,
    margin: Margin,
    read: () => [text: string, old: JsonObject],
  ): string {
    if (!spot.isPlain) {
      const [text, old] = read();
      spot.isPlain ??= printJson(old, this.#style, margin) === text;
      if (!spot.isPlain) return patchText(text, this.#style, old, value, margin);
    }
    return printJson(value, this.#style, margin);
  }

  /** A part of the source, with a stand-in for each of its lists. */
  #cut({ start, end }: Span, lists: Record<string, SpotList | undefined>): string {
    const found = Object.keys(lists).filter((key) => lists[key]);
    let text = '';
    for (const key of found.sort((a, b) => lists[a]!.start - lists[b]!.start)) {
      text += `${this.#source.slice(start, lists[key]!.start)}"${this.#mark}${key}"`;
      start = lists[key]!.end;
    }
    return text + this.#source.slice(start, end);
  }

  #split(text: string): Frame {
    const parts = text.split(this.#marked);
    const holes: Hole[] = [];
    while (parts.length > 1) {
      const [before, key] = parts.splice(0, 2) as [string, string];
      holes.push({ before, key, margin: marginAfter(before.replace(LAST_KEY, '')) });
    }
    return { holes, tail: parts[0]! };
  }
}
