/** One value for each owner, kept while the inputs that it was made from stay the same. */
export class Memo<Owner extends object, Value> {
  readonly #kept = new WeakMap<Owner, { inputs: readonly unknown[]; value: Value }>();

  get(owner: Owner, inputs: readonly unknown[], make: () => Value): Value {
    const kept = this.#kept.get(owner);
    if (kept?.inputs.every((input, index) => Object.is(input, inputs[index]))) return kept.value;
    const value = make();
    this.#kept.set(owner, { inputs, value });
    return value;
  }
}
