import { createScanner, type JSONScanner } from 'jsonc-parser';

/** Reads the tokens of any text, valid or not. Comments are tokens; white space is not. */
export class JsonTokens {
  /** The last one read, as it is written. It is empty at the end of the text. */
  token = '';
  readonly #text: string;
  readonly #scanner: JSONScanner;

  constructor(text: string, offset = 0) {
    this.#text = text;
    this.#scanner = createScanner(text);
    this.#scanner.setPosition(offset);
  }

  get start(): number {
    return this.#scanner.getTokenOffset();
  }

  get end(): number {
    return this.#scanner.getPosition();
  }

  next(): string {
    do this.#scanner.scan();
    while (isSpace(this.#text[this.start]));
    return (this.token = this.#text.slice(this.start, this.end));
  }
}

export function isSpace(character: string | undefined): boolean {
  return character === ' ' || character === '\n' || character === '\r' || character === '\t';
}

/** Counted from 1. */
export function placeAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}
