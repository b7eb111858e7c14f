export function splitName(name: string): [stem: string, number: number] {
  const match = /^(.*) ([1-9]\d{0,14})$/s.exec(name);
  return match ? [match[1]!, Number(match[2])] : [name, 1];
}

/** Runs of numbers that are known to be taken, so that the 25,000th "Rock" is found at once. */
class TakenRuns {
  /** Ascending, and each from `start` up to but not including `end`. */
  readonly #runs: { start: number; end: number }[] = [];

  /** The first number from `start` on that is not taken. */
  firstFree(start: number, isTaken: (number: number) => boolean): number {
    if (!isTaken(start)) return start;
    const runs = this.#runs;
    const index = this.#firstEndingAfter(start - 1);
    if ((runs[index]?.start ?? Infinity) > start) runs.splice(index, 0, { start, end: start });
    const run = runs[index]!;
    while (isTaken(run.end)) {
      if (runs[index + 1]?.start === run.end) run.end = runs.splice(index + 1, 1)[0]!.end;
      else run.end++;
    }
    return run.end;
  }

  release(number: number): void {
    const index = this.#firstEndingAfter(number);
    const run = this.#runs[index];
    if (!run || run.start > number) return;
    const parts = [
      { start: run.start, end: number },
      { start: number + 1, end: run.end },
    ];
    this.#runs.splice(index, 1, ...parts.filter(({ start, end }) => start < end));
  }

  #firstEndingAfter(number: number): number {
    let low = 0;
    let high = this.#runs.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#runs[middle]!.end > number) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

interface Named {
  readonly name: string;
}

/** The names in use among siblings. A removal may be told before the addition that it takes back. */
export class NameIndex {
  readonly #counts = new Map<string, number>();
  readonly #runsByStem = new Map<string, TakenRuns>();

  add({ name }: Named): void {
    this.#count(name, 1);
  }

  remove({ name }: Named): void {
    if (this.#count(name, -1)) return;
    const [stem, number] = splitName(name);
    this.#runsByStem.get(stem)?.release(number);
  }

  /** A free name stays; otherwise " 2" is appended, or the trailing number raised, until free. */
  free(name: string): string {
    const [stem, current] = splitName(name);
    if (!this.#counts.has(name)) return name;
    let runs = this.#runsByStem.get(stem);
    if (!runs) this.#runsByStem.set(stem, (runs = new TakenRuns()));
    const isTaken = (number: number): boolean => this.#counts.has(`${stem} ${number}`);
    return `${stem} ${runs.firstFree(current + 1, isTaken)}`;
  }

  #count(name: string, by: number): number {
    const count = (this.#counts.get(name) ?? 0) + by;
    if (count) this.#counts.set(name, count);
    else this.#counts.delete(name);
    return count;
  }
}
