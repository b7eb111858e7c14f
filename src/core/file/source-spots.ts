import type { AsRead } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import { outlineOf, type ListOutline } from './outline.js';
import { ACTOR, SCENE } from './record-keys.js';

/** An object in the source. */
export interface Span {
  readonly start: number;
  readonly end: number;
  /** Whether printing it gives the same text, once that has been tried. */
  isPlain?: boolean;
}

/** A record as it was read, and where the source has it. */
export interface Spot extends Span {
  readonly record: NodeRecord;
  /** Where the white space before it begins, with any comma. */
  readonly gapStart: number;
  readonly children: SpotList | undefined;
}

/** A list of the source that has records in it. */
export class SpotList {
  #indexes: Map<string, number> | undefined;

  constructor(
    readonly start: number,
    readonly end: number,
    readonly spots: readonly Spot[],
  ) {}

  /** -1 for a record that was not read here. Most are found at `guess`. */
  indexOf(record: NodeRecord, guess: number): number {
    const guessed = this.spots[guess]?.record;
    if (guessed === record || guessed?.id === record.id) return guess;
    if (!this.#indexes) {
      this.#indexes = new Map();
      for (const spot of this.spots) this.#indexes.set(spot.record.id, this.#indexes.size);
    }
    return this.#indexes.get(record.id) ?? -1;
  }
}

/** Where the source has the project's value, and its two lists. */
export interface RootSpot extends Span {
  readonly scenes: SpotList | undefined;
  readonly templates: SpotList | undefined;
}

type Lists = ReadonlyMap<string, ListOutline> | undefined;

function pairUp(
  list: ListOutline | undefined,
  records: Iterator<NodeRecord>,
  childrenOf: (record: NodeRecord, lists: Lists) => SpotList | undefined,
): SpotList | undefined {
  if (!list) return undefined;
  const spots = list.items.map(({ start, end, lists }, index) => {
    const record = records.next().value as NodeRecord;
    const gapStart = index ? list.items[index - 1]!.end : list.start + 1;
    return { record, gapStart, start, end, children: childrenOf(record, lists) };
  });
  return new SpotList(list.start, list.end, spots);
}

function pairBranches(
  list: ListOutline | undefined,
  records: Iterator<NodeRecord>,
): SpotList | undefined {
  return pairUp(list, records, (_, lists) => pairBranches(lists?.get(ACTOR.children), records));
}

/** Finds each record that was read from `source` in it. */
export function findSpots(source: string, { scenes, records }: AsRead): RootSpot {
  const { start, end, lists } = outlineOf(source);
  return {
    start,
    end,
    scenes: pairUp(lists?.get('scenes'), scenes.values(), ({ id }, inScene) =>
      pairBranches(inScene?.get(SCENE.children), records.get(id)!.values()),
    ),
    templates: pairBranches(lists?.get('templates'), records.get(null)!.values()),
  };
}
