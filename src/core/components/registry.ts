import { Registry } from '../extensions/registry.js';
import { isObject, jsonEqual, ownValue, withKey } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { Config } from '../model/record.js';
import { toStoredValue } from '../model/stored-value.js';
import type { Scope } from '../model/target.js';
import { builtInComponents } from './built-ins.js';
import { defineComponent, refuseDefinition, type ComponentDefinition } from './define-component.js';
import { acceptEdit, acceptStruct } from './edit.js';
import { defaultConfig, fieldAt, formatPath, mapValues, ownField } from './field-values.js';
import type { Field, Fields } from './field.js';
import { inferFields } from './infer.js';
import { holdsActor, type ReferenceMap } from './references.js';
import { inProjectSpelling, modernConfig, respell } from './spellings.js';
import { findUse } from './uses.js';
import { shapeProblem, typeProblem, type FieldProblem } from './validate.js';

/** The component definitions of one editor or world. It starts with dacha's own. */
export class ComponentRegistry {
  readonly #definitions: Registry<ComponentDefinition>;

  constructor(definitions = new Registry<ComponentDefinition>()) {
    this.#definitions = definitions;
    definitions.addBuiltIn(builtInComponents.map((built) => [built.name, built]));
  }

  /** @internal Whether any definition has an actor field. None of dacha's has. */
  get refersToActors(): boolean {
    return [...this.#definitions.items.values()].some(({ fields }) => holdsActor(fields));
  }

  /** Each replaces any definition of the same name. Returns a function that removes them again. */
  define(...definitions: readonly ComponentDefinition[]): () => void {
    return this.#definitions.add(definitions.map((definition) => [definition.name, definition]));
  }

  /**
   * Defines all or, throwing a `ProjectError`, none of a parsed list of `{ name, fields }`, where
   * each field is written as `field.*` returns it: `{ "kind": "number", "min": 0 }`.
   */
  defineFromJson(json: unknown): () => void {
    refuseDefinition(['components'], typeProblem(json, 'array'));
    const definitions = (json as ComponentDefinition[]).map((item, index) => {
      const path = ['components', index];
      refuseDefinition(path, typeProblem(item, 'object'));
      const { name, fields, label = name, description = '', removable = true } = item;
      for (const [key, text] of Object.entries({ name, label, description })) {
        refuseDefinition([...path, key], typeProblem(text, 'string'));
      }
      refuseDefinition([...path, 'fields'], typeProblem(fields, 'object'));
      return defineComponent(name, fields, { label: item.label, description, removable });
    });
    return this.define(...definitions);
  }

  get(name: string): ComponentDefinition | undefined {
    return this.#definitions.get(name);
  }

  names(): string[] {
    return [...this.#definitions.items.keys()];
  }

  /** The fields of a stored config's form: the definition's, then inferred ones for other keys. */
  fields(name: string, config: Config, project?: Project, scope?: Scope): Fields {
    const { fields } = this.#struct(name);
    const entries = Object.entries(modernConfig(name, config));
    const rest = Object.fromEntries(entries.filter(([key]) => !ownField(fields, key)));
    return { ...fields, ...inferFields(rest, project, scope) };
  }

  /** What Add Component writes. With no definition, it has the keys of a use in the project. */
  defaults(name: string, project: Project): Config {
    const fields = this.get(name)?.fields ?? inferFields(findUse(project, name) ?? {});
    return inProjectSpelling(name, defaultConfig(fields), project);
  }

  /**
   * The config after one edit; the same object when the field has that value already. An old
   * `key` sets its successors. Fields that the edit hides are deleted and those it shows get their defaults,
   * inside lists and structs too. Throws a `ProjectError` for an invalid value.
   * @internal
   */
  withField(name: string, config: Config, key: string, given: unknown, project: Project): Config {
    const { fields } = this.#struct(name);
    const value = given === undefined ? given : toStoredValue(given);
    const before = modernConfig(name, config);
    const field = fieldAt(fields, before, key);
    if (jsonEqual(ownValue(before, key), value)) return config;
    if (field && value === undefined) acceptEdit(field, undefined, value, [name, key]);
    const after =
      value === undefined
        ? withKey(before, key, value)
        : { ...before, ...modernConfig(name, { [key]: value }) };
    // An old key may hold more than its successors do, such as a material's type.
    const stored = key in config && !(key in before) ? withKey(config, key, value) : config;
    return respell(name, stored, acceptStruct(fields, before, after, [name]), project);
  }

  /** The null and wrongly typed values of a stored config. Paths are in today's spelling. */
  check(name: string, config: Config): FieldProblem[] {
    const problems: FieldProblem[] = [];
    const modern = isObject(config) ? modernConfig(name, config) : config;
    mapValues(modern, this.#struct(name), (value, field, path) => {
      const problem = field && shapeProblem(field, value);
      if (problem) {
        const params = { path: formatPath([name, ...path]), problem };
        problems.push({ path: [...path], message: { key: 'field.invalid', params } });
      }
      return value;
    });
    return problems;
  }

  /**
   * Passes each reference and asset path at any depth through `map`, and as `unknown` each string
   * that no definition describes. Empty strings refer to nothing and are passed over. Returns the
   * same object when nothing changed.
   * @internal
   */
  mapReferences(name: string, config: Config, map: ReferenceMap): Config {
    return mapValues(config, this.#struct(name), (value, field, path) => {
      if (!value || typeof value !== 'string') return value;
      const kind = !field || field.kind === 'json' ? 'unknown' : field.kind;
      const refers = kind === 'actor' || kind === 'template' || kind === 'asset';
      return refers || kind === 'unknown' ? map(value, kind, [...path]) : value;
    }) as Config;
  }

  #struct(name: string): Field & { fields: Fields } {
    return { kind: 'struct', fields: this.get(name)?.fields ?? {} };
  }
}
