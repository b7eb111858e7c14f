import type { Config, Editor, Json, JsonObject } from '../../../core/index.js';
import { kept } from '../export/values.js';
import type { Classed, TiledProperties, TiledProperty } from '../format/index.js';
import { componentOf, membersOf, withoutShape } from './dotted.js';
import { FieldFitter } from './fields.js';
import type { Notes } from './messages.js';

/** What a thing's class and properties become. */
export interface Described {
  readonly components: Record<string, Config>;
  /** The properties that no component took, with their types. */
  readonly properties: JsonObject | undefined;
}

const mapValues = <Value>(
  properties: TiledProperties,
  convert: (property: TiledProperty, name: string) => Value,
): Record<string, Value> =>
  Object.fromEntries(Array.from(properties, ([name, each]) => [name, convert(each, name)]));

/** Turns properties into the fields of defined components, and the rest into typed data. */
export class Properties {
  readonly #editor: Editor;
  readonly #notes: Notes;
  readonly #actorOf: (objectId: number) => string | undefined;
  readonly #fitter: FieldFitter;

  constructor(editor: Editor, notes: Notes, actorOf: (objectId: number) => string | undefined) {
    this.#editor = editor;
    this.#notes = notes;
    this.#actorOf = actorOf;
    this.#fitter = new FieldFitter(editor, actorOf);
  }

  /** `owner` is what the report calls the thing. `isTraced` says that its shape makes colliders. */
  describe({ className, properties }: Classed, owner: string, isTraced = false): Described {
    const components: Record<string, Config> = {};
    const rest = new Map<string, TiledProperty>();
    const own = new Map<string, TiledProperty>();
    const dotted = new Map<string, Map<string, TiledProperty>>();
    const take = (component: string, members: TiledProperties): TiledProperties => {
      const { fields, left } = this.#fit(component, members, owner);
      components[component] = { ...components[component], ...fields };
      return left;
    };
    for (const [name, property] of isTraced ? withoutShape(properties) : properties) {
      const component = componentOf(name, property);
      if (property.type === 'class' && this.#isComponent(property.typeName)) {
        const left = take(property.typeName!, property.value);
        if (left.size) rest.set(name, { ...property, value: left });
      } else if (this.#isComponent(component)) {
        kept(dotted, component!, () => new Map()).set(name, property);
      } else own.set(name, property);
    }
    for (const [component, given] of dotted) {
      const left = take(component, membersOf(given));
      for (const [name, property] of given) {
        if (left.has(name.split('.')[1]!)) rest.set(name, property);
      }
    }
    const left = this.#isComponent(className) ? take(className, own) : own;
    return { components, properties: this.#typed(new Map([...left, ...rest]), owner) };
  }

  /** For what has no components, such as the map or a tileset. */
  dataOf({ className, properties }: Classed, owner: string): Record<string, Json | undefined> {
    return { class: className || undefined, properties: this.#typed(properties, owner) };
  }

  /** An object's place always comes from the map. */
  #isComponent(name: string | undefined): boolean {
    const { components, project } = this.#editor;
    return (
      !!name && name !== 'Transform' && !!components.get(name) && components.canAdd(name, project)
    );
  }

  #fit(
    component: string,
    members: TiledProperties,
    name: string,
  ): { fields: Config; left: TiledProperties } {
    const values = new Map(
      Array.from(members, ([key, each]) => [key, this.#plain(each, key, name)]),
    );
    const fields = this.#fitter.fit(component, values);
    const left = new Map([...members].filter(([key]) => !Object.hasOwn(fields, key)));
    for (const property of left.keys()) this.#notes.add('field', { property, name, component });
    return { fields, left };
  }

  #plain(property: TiledProperty, key: string, name: string): Json {
    switch (property.type) {
      case 'class':
        return mapValues(property.value, (member) => this.#plain(member, key, name));
      case 'list':
        return property.value.map((item) => this.#plain(item, key, name));
      case 'object': {
        const actor = this.#actorOf(property.value);
        if (property.value && !actor) this.#notes.add('reference', { property: key, name });
        return actor ?? '';
      }
      case 'file':
        if (property.value) this.#notes.add('file', { path: property.value });
        return property.value;
      default:
        return property.value;
    }
  }

  #typed(properties: TiledProperties, name: string): JsonObject | undefined {
    const typed = (property: TiledProperty, key: string): JsonObject => {
      const { type, typeName } = property;
      const value =
        type === 'class'
          ? mapValues(property.value, typed)
          : type === 'list'
            ? property.value.map((item) => typed(item, key))
            : this.#plain(property, key, name);
      return { type, ...(typeName && { typeName }), value };
    };
    return properties.size ? mapValues(properties, typed) : undefined;
  }
}
