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

  /** Goes on reading from an offset. */
  skipTo(offset: number): void {
    this.#scanner.setPosition(offset);
  }

  next(): string {
    // Most of a file is indentation, which the scanner would collect into strings.
    let offset = this.end;
    while (isSpace(this.#text.charCodeAt(offset))) offset++;
    this.#scanner.setPosition(offset);
    this.#scanner.scan();
    return (this.token = this.#text.slice(this.start, this.end));
  }
}

/** Whether a character code is a space, a line feed, a carriage return or a tab. */
export function isSpace(code: number): boolean {
  return code === 32 || code === 10 || code === 13 || code === 9;
}

/** Counted from 1. */
export function placeAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}
