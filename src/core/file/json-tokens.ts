/**
 * A string, a word or any one character. A string ends at the first quote after an even run of
 * backslashes: a loop over its escapes would overflow the expression's stack on a long one.
 */
const TOKEN = /[ \t\r\n]*("[^]*?(?<!\\)(?:\\\\)*"|[\w.+-]+|[^]?)/y;

/** Cuts any text into the tokens of JSON, without checking them. */
export class JsonTokens {
  /** The last one read. It is empty at the end of the text, and a lone quote if that never closes. */
  token = '';
  readonly #text: string;

  constructor(
    text: string,
    public end = 0,
  ) {
    this.#text = text;
  }

  get start(): number {
    return this.end - this.token.length;
  }

  next(): string {
    TOKEN.lastIndex = this.end;
    this.token = TOKEN.exec(this.#text)![1]!;
    this.end = TOKEN.lastIndex;
    return this.token;
  }
}
