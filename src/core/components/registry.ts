import { Registry } from '../extensions/registry.js';
import { isObject, jsonEqual, ownValue, withKey } from '../model/json.js';
import type { Project } from '../model/project.js';
import { NO_CONFIG, type Config } from '../model/record.js';
import { toStoredValue } from '../model/stored-value.js';
import type { Scope } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { definitionsFromJson } from '../scripts/definitions-from-json.js';
import { SCRIPT_KINDS } from '../scripts/script-kinds.js';
import { ScriptRegistry, type ScriptRegistries } from '../scripts/script-registry.js';
import { builtInComponents, NEED_CONFIG } from './dacha/built-ins.js';
import { builtInsFor } from './dacha/older-versions.js';
import type { ComponentDefinition } from './define-component.js';
import { acceptEdit, acceptStruct } from './edit.js';
import {
  defaultConfig,
  defaultValue,
  fieldAt,
  mapValues,
  ownField,
  type FieldPath,
} from './field-values.js';
import type { Field, Fields } from './field.js';
import { inferFields } from './infer.js';
import type { ReferenceMap } from './references.js';
import { inProjectSpelling, isOldKey, modernConfig, respell } from './spellings.js';
import { findUse } from './uses.js';
import {
  faultsOf,
  fieldProblem,
  invalidField,
  shapeProblem,
  typeProblem,
  type FieldProblem,
} from './validate.js';
import { unknownPart } from './value-path.js';

/** The component definitions of one editor or world. It starts with dacha's own. */
export class ComponentRegistry {
  /** @internal */
  readonly scripts: ScriptRegistry;
  readonly #definitions: Registry<ComponentDefinition>;
  readonly #completed = new WeakMap<ComponentDefinition, ComponentDefinition>();
  #builtIns: { list: readonly ComponentDefinition[]; remove(): void } | undefined;

  constructor(definitions = new Registry<ComponentDefinition>(), scripts?: ScriptRegistries) {
    this.scripts = new ScriptRegistry(scripts);
    this.#definitions = definitions;
    this.#useBuiltIns(builtInComponents);
  }

  /** @internal Takes the built-in components of the dacha version that wrote the project. */
  adaptTo(project: Project): void {
    this.#useBuiltIns(builtInsFor(project));
    this.scripts.adaptTo(project);
  }

  /** Each replaces any definition of the same name. Returns a function that removes them again. */
  define(...definitions: readonly ComponentDefinition[]): () => void {
    return this.#definitions.add(definitions.map((definition) => [definition.name, definition]));
  }

  /**
   * Defines all or, throwing a `ProjectError`, none of a parsed list of `{ name, fields }`, where
   * each field is written as `field.*` returns it: `{ "kind": "number", "min": 0 }`. An object of
   * such lists by kind defines systems, behaviours and the rest too.
   */
  defineFromJson(json: unknown): () => void {
    const definitions = definitionsFromJson(json);
    const removers = SCRIPT_KINDS.flatMap((kind) => {
      const entries = definitions[kind]?.map((script) => [script.name, script] as const);
      return entries ? this.scripts.registry(kind).add(entries) : [];
    });
    removers.push(this.define(...(definitions.components ?? [])));
    return () => removers.forEach((remove) => remove());
  }

  /** Its fields know the behaviours, shaders and events that are defined, and their options. */
  get(name: string): ComponentDefinition | undefined {
    const definition = this.#definitions.get(name);
    if (!definition) return undefined;
    const fields = this.scripts.complete(definition.fields);
    if (fields === definition.fields) return definition;
    let completed = this.#completed.get(definition);
    if (completed?.fields !== fields) {
      this.#completed.set(definition, (completed = { ...definition, fields }));
    }
    return completed;
  }

  names(): string[] {
    return [...this.#definitions.items.keys()];
  }

  /** False for a component that the project's game may lack, and that it does not use yet. */
  canAdd(name: string, project: Project): boolean {
    return this.get(name)?.addable !== false || findUse(project, name) !== undefined;
  }

  /** @internal */
  requireAddable(component: string, project: Project): void {
    if (!this.canAdd(component, project)) throw new ProjectError('field.notAddable', { component });
  }

  /** @internal Throws for a path through a key that neither the definition nor the config has. */
  requireField(name: string, config: Config, path: FieldPath, project: Project): void {
    if (!this.get(name) || isOldKey(name, String(path[0]), project)) return;
    const unknown = unknownPart(
      this.#struct(name),
      { ...config, ...modernConfig(name, config) },
      path,
    );
    if (unknown) throw invalidField([name, ...unknown], { key: 'field.unknown' });
  }

  /** The fields of a stored config's form: the definition's, then inferred ones for other keys. */
  fields(name: string, config: Config, project?: Project, scope?: Scope): Fields {
    const { fields } = this.#struct(name);
    const entries = Object.entries(modernConfig(name, config));
    const rest = Object.fromEntries(entries.filter(([key]) => !ownField(fields, key)));
    return { ...fields, ...inferFields(rest, project, scope) };
  }

  /** What Add Component writes. With no definition, it has the keys of a use in the project. */
  defaults(name: string, project: Project, sibling?: (name: string) => Config | undefined): Config {
    const { fields, initial } = this.get(name) ?? {};
    const defaults = defaultConfig(fields ?? inferFields(findUse(project, name) ?? {}));
    const config = initial && sibling ? initial(defaults, sibling) : defaults;
    return inProjectSpelling(name, config, project);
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
    const accepted = acceptStruct(fields, before, after, [name]);
    return respell(name, stored, this.get(name)?.adjust?.(accepted, before) ?? accepted, project);
  }

  /**
   * A caller's whole config, checked where it differs from `current`, and with the defaults of the
   * fields that it lacks and that the game cannot do without.
   * @internal
   */
  withConfig(name: string, current: Config | undefined, given: Config, project: Project): Config {
    const { fields } = this.#struct(name);
    const modern = modernConfig(name, given);
    acceptStruct(fields, modernConfig(name, current ?? NO_CONFIG), modern, [name]);
    return this.#withNeededFields(name, given, project);
  }

  #withNeededFields(name: string, config: Config, project: Project): Config {
    const modern = modernConfig(name, config);
    const needed = this.faults(name, config).flatMap(({ path: [key, ...inner] }) => {
      const field = !inner.length && fieldAt(this.#struct(name).fields, modern, String(key));
      const isAbsent = field && ownValue(modern, String(key)) === undefined;
      return isAbsent ? [[key, defaultValue(field)]] : [];
    });
    if (!needed.length) return config;
    return respell(name, config, { ...modern, ...(Object.fromEntries(needed) as Config) }, project);
  }

  /** @internal The values of a stored config that break the game. */
  faults(name: string, config: Config): FieldProblem[] {
    const validate = this.get(name)?.validate;
    return validate ? faultsOf(name, modernConfig(name, config), validate) : [];
  }

  /**
   * The values of a stored config that break the game, then those that are null or wrongly typed.
   * Paths are in today's spelling.
   */
  check(name: string, config: Config | undefined): FieldProblem[] {
    if (config === undefined && !NEED_CONFIG.has(name)) return [];
    if (!isObject(config)) {
      return [fieldProblem(name, [], typeProblem(config, 'object')!, NEED_CONFIG.has(name))];
    }
    const problems = this.faults(name, config);
    mapValues(modernConfig(name, config), this.#struct(name), (value, field, path) => {
      const problem = field && shapeProblem(field, value);
      if (problem && !problems.some((known) => jsonEqual(known.path, path))) {
        problems.push(fieldProblem(name, path, problem, false));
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

  #useBuiltIns(list: readonly ComponentDefinition[]): void {
    const old = this.#builtIns;
    if (old?.list === list) return;
    const remove = this.#definitions.addBuiltIn(list.map((built) => [built.name, built]));
    this.#builtIns = { list, remove };
    old?.remove();
  }

  #struct(name: string): Field & { fields: Fields } {
    return { kind: 'struct', fields: this.get(name)?.fields ?? {} };
  }
}
