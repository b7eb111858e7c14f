/** Builds a text from new parts and from ranges of a source. Ranges that adjoin become one part. */
export class TextBuilder {
  length = 0;
  readonly #source: string;
  readonly #parts: string[] = [];
  /** The range that follows the parts. */
  #start = 0;
  #end = 0;

  constructor(source: string) {
    this.#source = source;
  }

  copy(start: number, end: number): void {
    if (start !== this.#end) {
      this.#endRange();
      this.#start = start;
    }
    this.#end = end;
    this.length += end - start;
  }

  add(text: string): void {
    this.#endRange();
    this.#parts.push(text);
    this.length += text.length;
  }

  /** It costs what has been built since `start`. */
  slice(start: number, end: number): string {
    this.#endRange();
    const found: string[] = [];
    for (let index = this.#parts.length - 1, at = this.length; at > start; index--) {
      const part = this.#parts[index]!;
      at -= part.length;
      if (at < end) found.push(part.slice(Math.max(0, start - at), end - at));
    }
    return found.reverse().join('');
  }

  #endRange(): void {
    if (this.#start < this.#end) this.#parts.push(this.#source.slice(this.#start, this.#end));
    this.#start = this.#end;
  }
}
