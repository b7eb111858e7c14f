/** Where a text has a list of records, brackets included. It is never empty. */
export interface ListOutline {
  readonly start: number;
  readonly end: number;
  readonly items: readonly Outline[];
}

/** Where a text has a record, or the whole project, and its lists of records by key. */
export interface Outline {
  readonly start: number;
  readonly end: number;
  readonly lists: ReadonlyMap<string, ListOutline> | undefined;
}

/** The keys of an object that hold lists of records, each with the shape of those records. */
type Shape = Map<string, Shape>;

const BRANCH: Shape = new Map();
BRANCH.set('children', BRANCH);
const PROJECT: Shape = new Map([
  ['scenes', new Map([['actors', BRANCH]])],
  ['templates', BRANCH],
]);

/** Skips to the next bracket outside strings. It is several times faster than reading tokens. */
const TO_BRACKET = /[^"[\]{}]*(?:"[^"\\]*"[^"[\]{}]*){0,100}/y;

class Outliner {
  readonly #text: string;
  /** Just past the bracket that was read last. */
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  read(): Outline {
    this.#nextBracket();
    return this.#object(PROJECT);
  }

  #object(shape: Shape): Outline {
    const start = this.#at - 1;
    let lists: Map<string, ListOutline> | undefined;
    for (let bracket = this.#nextBracket(); bracket !== '}'; bracket = this.#nextBracket()) {
      const key = bracket === '[' ? this.#lastKey() : '';
      const itemShape = shape.get(key);
      const list = itemShape ? this.#list(itemShape) : this.#skip();
      if (list) (lists ??= new Map()).set(key, list);
    }
    return { start, end: this.#at, lists };
  }

  #list(shape: Shape): ListOutline | undefined {
    const start = this.#at - 1;
    const items: Outline[] = [];
    while (this.#nextBracket() === '{') items.push(this.#object(shape));
    return items.length ? { start, end: this.#at, items } : undefined;
  }

  #skip(): undefined {
    for (let depth = 1; depth;) {
      const bracket = this.#nextBracket();
      depth += bracket === '{' || bracket === '[' ? 1 : -1;
    }
  }

  /** The key of the value that was just begun. One with a quote in it is none of ours. */
  #lastKey(): string {
    const text = this.#text;
    const end = text.lastIndexOf('"', this.#at - 1);
    const start = text.lastIndexOf('"', end - 1);
    if (text[start - 1] === '\\') return '';
    const key = text.slice(start + 1, end);
    return key.includes('\\') ? (JSON.parse(`"${key}"`) as string) : key;
  }

  #nextBracket(): string {
    const text = this.#text;
    for (;;) {
      TO_BRACKET.lastIndex = this.#at;
      TO_BRACKET.test(text);
      this.#at = TO_BRACKET.lastIndex + 1;
      const char = text[this.#at - 1]!;
      if (char !== '"') return char;
      // The pattern leaves out strings with escapes, whose length could overflow its stack.
      while (text[this.#at] !== '"') this.#at += text[this.#at] === '\\' ? 2 : 1;
      this.#at++;
    }
  }
}

/** Finds the records in a text that has been read as a project. */
export function outlineOf(text: string): Outline {
  return new Outliner(text).read();
}
