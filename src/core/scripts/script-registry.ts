import type { Field, Fields, StringField } from '../components/field.js';
import { dialectOf } from '../components/spellings.js';
import { Registry } from '../extensions/registry.js';
import type { Project } from '../model/project.js';
import { dachaScripts, olderSystems } from './dacha-scripts.js';
import type { SystemDefinition } from './define-script.js';
import { SCRIPT_KINDS, type ScriptKind } from './script-kinds.js';

const NO_FIELDS: Fields = Object.freeze({});

export type ScriptRegistries = (kind: ScriptKind) => Registry<SystemDefinition>;

/** The same object where `map` changes no field. */
function mapFields(fields: Fields, map: (field: Field, key: string) => Field): Fields {
  const mapped = Object.entries(fields).map(([key, field]) => [key, map(field, key)] as const);
  return mapped.every(([key, field]) => field === fields[key])
    ? fields
    : Object.fromEntries(mapped);
}

/** The systems, behaviours, shaders, filter effects, kinds of asset and events of one editor. */
export class ScriptRegistry {
  readonly #registries: ReadonlyMap<ScriptKind, Registry<SystemDefinition>>;
  readonly #builtIns = new Map<ScriptKind, { list: unknown; remove(): void }>();
  #completed = new WeakMap<Fields, Fields>();

  constructor(registryOf: ScriptRegistries = () => new Registry()) {
    this.#registries = new Map(SCRIPT_KINDS.map((kind) => [kind, registryOf(kind)]));
    for (const kind of SCRIPT_KINDS) this.#useBuiltIns(kind, dachaScripts[kind]);
    this.subscribe(() => (this.#completed = new WeakMap()));
  }

  /** Takes the systems of the dacha version that wrote the project. */
  adaptTo(project: Project): void {
    this.#useBuiltIns('systems', dialectOf(project).old ? olderSystems : dachaScripts.systems);
  }

  registry(kind: ScriptKind): Registry<SystemDefinition> {
    return this.#registries.get(kind)!;
  }

  subscribe(listener: () => void): void {
    for (const registry of this.#registries.values()) registry.subscribe(listener);
  }

  /** What the host has defined beyond dacha's own. With none, any name may be one of the game's. */
  own(kind: ScriptKind): SystemDefinition[] {
    const isDachas = (name: string): boolean => dachaScripts[kind].some((it) => it.name === name);
    return [...this.registry(kind).items.values()].filter(({ name }) => !isDachas(name));
  }

  /** Undefined if nothing of that name is defined. */
  fields(kind: ScriptKind, name: string): Fields | undefined {
    const definition = this.registry(kind).get(name);
    return definition && this.complete(definition.fields ?? NO_FIELDS);
  }

  /**
   * Makes each text that `names` a script a choice among the defined ones, and the `options` beside
   * it that script's fields. The result is the same object until something is defined or removed.
   */
  complete(fields: Fields): Fields {
    let completed = this.#completed.get(fields);
    if (!completed) this.#completed.set(fields, (completed = this.#completeFields(fields, [])));
    return completed;
  }

  #useBuiltIns(kind: ScriptKind, list: readonly SystemDefinition[]): void {
    const old = this.#builtIns.get(kind);
    if (old?.list === list) return;
    const remove = this.registry(kind).addBuiltIn(list.map((script) => [script.name, script]));
    this.#builtIns.set(kind, { list, remove });
    old?.remove();
  }

  /** `within` has the kinds whose options these are, since a behaviour's may name a behaviour. */
  #completeFields(fields: Fields, within: readonly ScriptKind[]): Fields {
    const kind = fields.name?.kind === 'string' ? fields.name.names : undefined;
    const hasCases = kind && !within.includes(kind) && this.own(kind).length > 0;
    return mapFields(fields, (field, key) =>
      hasCases && key === 'options' && field.kind === 'json'
        ? this.#options(kind, field, [...within, kind])
        : this.#completeField(field, within),
    );
  }

  #completeField(field: Field, within: readonly ScriptKind[]): Field {
    if (field.kind === 'string') return this.#choice(field);
    if ('item' in field) {
      const item = this.#completeField(field.item, within);
      return item === field.item ? field : { ...field, item };
    }
    if ('fields' in field) {
      const fields = this.#completeFields(field.fields, within);
      return fields === field.fields ? field : { ...field, fields };
    }
    if ('cases' in field) {
      const cases = mapFields(field.cases, (each) => this.#completeField(each, within));
      return cases === field.cases ? field : { ...field, cases };
    }
    return field;
  }

  #choice(field: StringField): Field {
    const own = field.names ? this.own(field.names) : [];
    if (!own.length) return field;
    const all = new Set([...own, ...this.registry(field.names!).items.values()]);
    const options = [...all].map(({ name, label = name }) => ({ value: name, label }));
    const start = options.find(({ value }) => value === field.default) ?? options[0]!;
    // Computed options keep a stored name that is none of them.
    return { ...field, kind: 'select', options: () => options, default: start.value };
  }

  #options(kind: ScriptKind, otherwise: Field, within: readonly ScriptKind[]): Field {
    const cases = [...this.registry(kind).items].map(([name, { fields = NO_FIELDS }]) => [
      name,
      { kind: 'struct', fields: this.#completeFields(fields, within) },
    ]);
    return { kind: 'switch', on: 'name', cases: Object.fromEntries(cases) as Fields, otherwise };
  }
}
