export function splitName(name: string): [stem: string, number: number] {
  const match = /^(.*) ([1-9]\d{0,14})$/s.exec(name);
  return match ? [match[1]!, Number(match[2])] : [name, 1];
}

/** After this many scans for single stems, all names are indexed. */
const MAX_SCANS = 8;

/** The names in use among siblings. Indexing 100,000 takes frames, so it goes a stem at a time. */
export class NameIndex {
  readonly #counts = new Map<string, number>();
  /** Per stem, a number below which all are taken, so that the 25,000th "Rock" is found at once. */
  readonly #takenBelow = new Map<string, number>();
  readonly #prefixes: string[] = [];
  readonly #siblings: () => Iterable<{ readonly name: string }>;

  constructor(siblings: () => Iterable<{ readonly name: string }>) {
    this.#siblings = siblings;
  }

  add(name: string): void {
    if (this.#covers(name)) this.#count(name);
  }

  remove(name: string): void {
    const count = this.#counts.get(name) ?? 0;
    if (count > 1) {
      this.#counts.set(name, count - 1);
      return;
    }
    this.#counts.delete(name);
    const [stem, number] = splitName(name);
    if (number > 1 && number < (this.#takenBelow.get(stem) ?? 0)) {
      this.#takenBelow.set(stem, number);
    }
  }

  /** A free name stays; otherwise " 2" is appended, or the trailing number raised, until free. */
  free(name: string): string {
    const [stem, current] = splitName(name);
    if (!this.#covers(stem)) this.#scan(this.#prefixes.length < MAX_SCANS ? stem : '');
    if (!this.#counts.has(name)) return name;
    const takenBelow = this.#takenBelow.get(stem) ?? 2;
    let number = Math.max(current + 1, takenBelow);
    while (this.#counts.has(`${stem} ${number}`)) number++;
    if (current < takenBelow) this.#takenBelow.set(stem, number);
    return `${stem} ${number}`;
  }

  #covers(name: string): boolean {
    return this.#prefixes.some((prefix) => name.startsWith(prefix));
  }

  #count(name: string): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
  }

  #scan(prefix: string): void {
    for (const { name } of this.#siblings()) {
      if (name.startsWith(prefix) && !this.#covers(name)) this.#count(name);
    }
    this.#prefixes.push(prefix);
  }
}
