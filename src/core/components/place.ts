import type { Message } from '../messages/format.js';
import { isList, isObject, ownValue, type Json } from '../model/json.js';
import type { Config } from '../model/record.js';
import { isColor } from './color.js';
import type { Refuse, Validator } from './define-component.js';
import type { FieldPath } from './field-values.js';
import { optionProblem, typeProblem } from './validate.js';

/** A value somewhere in a config, which a rule can hold to what the engine needs there. */
export class Place {
  readonly #path: FieldPath;
  readonly #refuse: Refuse;

  constructor(
    readonly value: Json | undefined,
    path: FieldPath,
    refuse: Refuse,
  ) {
    this.#path = path;
    this.#refuse = refuse;
  }

  /** This place, unless it is empty. For a value that the engine has a default for. */
  get ifPresent(): Place | undefined {
    return this.value === undefined ? undefined : this;
  }

  /** As `ifPresent`, where the engine takes the default for null too. */
  get ifSet(): Place | undefined {
    return this.value === null ? undefined : this.ifPresent;
  }

  at(key: string): Place {
    const value = isObject(this.value) ? ownValue(this.value, key) : undefined;
    return new Place(value, [...this.#path, key], this.#refuse);
  }

  /** Returns whether there was no problem. */
  refuse(problem: Message | undefined): boolean {
    if (problem) this.#refuse(this.#path, problem);
    return !problem;
  }

  mustBe(type: 'number' | 'string' | 'boolean' | 'object' | 'array'): boolean {
    return this.refuse(typeProblem(this.value, type));
  }

  mustBeOneOf(options: readonly Json[]): boolean {
    return this.refuse(optionProblem(this.value, options));
  }

  /** Numbers such as 0xff8800, lists and objects can be colours to the engine too. */
  mustBeColor(): void {
    const { value } = this;
    const isUnreadable =
      typeof value === 'number'
        ? value < 0 || value > 0xffffff
        : typeof value === 'string' && !isColor(value);
    if (isUnreadable) this.refuse({ key: 'field.color' });
  }

  /** The items of what must be a list of at least `min` objects. */
  items(min = 0): Place[] {
    if (!this.mustBe('array') || !isList(this.value)) return [];
    if (this.value.length < min) this.refuse({ key: 'field.minItems', params: { count: min } });
    return this.value
      .map((item, index) => new Place(item, [...this.#path, index], this.#refuse))
      .filter((item) => item.mustBe('object'));
  }
}

export function rules(check: (config: Place) => void): Validator {
  return (config: Config, refuse) => check(new Place(config, [], refuse));
}
