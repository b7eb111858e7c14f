import { mapLimits } from './limits.js';
import { quoted, refusal } from './messages.js';
import { resolvePath } from './paths.js';

export type Raw = Readonly<Record<string, unknown>>;

export function isRaw(value: unknown): value is Raw {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * One part of a file in the shape of Tiled's JSON, whose values are checked as they are read.
 * Numbers and booleans may be text, as all of TMX's are. A value with no fallback must be there.
 */
export class Entry {
  constructor(
    readonly raw: Raw,
    /** What messages call it. */
    readonly owner: string,
    /** The path of its file from the map's folder. */
    readonly file: string,
    readonly depth = 0,
  ) {
    if (depth > mapLimits.depth) throw refusal('tiled.read.depth');
  }

  has(name: string): boolean {
    return this.raw[name] != null && this.raw[name] !== '';
  }

  text(name: string, fallback = ''): string {
    const value = this.raw[name] ?? fallback;
    return typeof value === 'object' ? this.refuse(name, 'text') : String(value);
  }

  number(name: string, fallback?: number): number {
    if (!this.has(name)) return fallback ?? this.#absent(name);
    const value = this.raw[name];
    const number = typeof value === 'string' ? Number(value) : value;
    return Number.isFinite(number) ? (number as number) : this.refuse(name, 'a number');
  }

  integer(name: string, fallback?: number): number {
    const number = this.number(name, fallback);
    return Number.isSafeInteger(number) ? number : this.refuse(name, 'a whole number');
  }

  count(name: string, fallback?: number): number {
    const number = this.integer(name, fallback);
    return number >= 0 ? number : this.refuse(name, '0 or more');
  }

  positive(name: string): number {
    return this.count(name) || this.refuse(name, 'above 0');
  }

  /** Undefined where the file states none, or 0. */
  size(name: string): number | undefined {
    return this.count(name, 0) || undefined;
  }

  flag(name: string, fallback = false): boolean {
    if (!this.has(name)) return fallback;
    const value = this.text(name).toLowerCase();
    if (!['1', 'true', '0', 'false'].includes(value)) this.refuse(name, 'true or false');
    return value === '1' || value === 'true';
  }

  /** The first choice is the default. */
  choice<const Choice extends string>(name: string, choices: readonly Choice[]): Choice {
    if (!this.has(name)) return choices[0]!;
    const value = this.text(name) as Choice;
    return choices.includes(value) ? value : this.refuse(name, `one of ${choices.join(', ')}`);
  }

  /** Tiled puts alpha first, and CSS last. */
  color(name: string): string | undefined {
    if (!this.has(name)) return undefined;
    const [, alpha = 'ff', rgb] =
      /^#?([\da-f]{2})?([\da-f]{6})$/.exec(this.text(name).toLowerCase()) ??
      this.refuse(name, 'a colour');
    return `#${rgb}${alpha === 'ff' ? '' : alpha}`;
  }

  path(name: string): string {
    return resolvePath(this.file, this.text(name));
  }

  child(name: string, owner = this.owner): Entry {
    const value = this.raw[name] ?? {};
    return isRaw(value) ? this.part(value, owner) : this.refuse(name, 'an object');
  }

  list(name: string): readonly unknown[] {
    const value = this.raw[name] ?? [];
    return Array.isArray(value) ? value : this.refuse(name, 'a list');
  }

  /** Messages call each by `kind` and its name or id. */
  children(name: string, kind: string): Entry[] {
    return this.list(name).map((raw) => {
      if (!isRaw(raw)) this.refuse(name, 'a list of objects');
      const label = raw.name || raw.id;
      return this.part(raw, label == null ? `the ${kind}` : `the ${kind} ${quoted(label)}`);
    });
  }

  part(raw: Raw, owner = this.owner): Entry {
    return new Entry(raw, owner, this.file, this.depth + 1);
  }

  refuse(name: string, expected: string): never {
    const found = quoted(this.raw[name]);
    throw refusal('tiled.read.badValue', { name, owner: this.owner, expected, found });
  }

  #absent(name: string): never {
    throw refusal('tiled.read.absent', { name, owner: this.owner });
  }
}
