import {
  createProject,
  Editor,
  ProjectError,
  type Config,
  type Json,
  type JsonObject,
} from '../../../core/index.js';
import type { Classed, TiledProperties, TiledProperty } from '../format/index.js';
import type { Notes } from './messages.js';

/** What a thing's class and properties become. */
export interface Described {
  readonly components: Record<string, Config>;
  /** The properties that no component took, with their types. */
  readonly properties: JsonObject | undefined;
}

/** Old maps have only texts, and a list or a struct can be written as JSON in one. */
function spellingsOf(value: Json): Json[] {
  if (typeof value !== 'string')
    return typeof value === 'object' ? [value] : [value, String(value)];
  try {
    return [value, JSON.parse(value) as Json];
  } catch {
    return [value];
  }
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
  /** By component, a test of whether the editor takes a value for a field. */
  readonly #trials = new Map<string, (key: string, value: Json) => boolean>();

  constructor(editor: Editor, notes: Notes, actorOf: (objectId: number) => string | undefined) {
    this.#editor = editor;
    this.#notes = notes;
    this.#actorOf = actorOf;
  }

  /** `owner` is what the report calls the thing. */
  describe({ className, properties }: Classed, owner: string): Described {
    const components: Record<string, Config> = {};
    const rest = new Map<string, TiledProperty>();
    const own = new Map<string, TiledProperty>();
    const take = (component: string, members: TiledProperties): TiledProperties => {
      const { fields, left } = this.#fit(component, members, owner);
      components[component] = { ...components[component], ...fields };
      return left;
    };
    for (const [name, property] of properties) {
      if (property.type === 'class' && this.#isComponent(property.typeName)) {
        const left = take(property.typeName!, property.value);
        if (left.size) rest.set(name, { ...property, value: left });
      } else own.set(name, property);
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
    const fields = new Map<string, Json>();
    const left = new Map<string, TiledProperty>();
    for (const [key, property] of members) {
      const value = spellingsOf(this.#plain(property, key, name)).find((each) =>
        this.#accepts(component, key, each),
      );
      if (value !== undefined) fields.set(key, value);
      else {
        left.set(key, property);
        this.#notes.add('field', { property: key, name, component });
      }
    }
    return { fields: Object.fromEntries(fields), left };
  }

  /** The value is tried on a project of its own, so the very rules of the inspector decide. */
  #accepts(component: string, key: string, value: Json): boolean {
    if (!this.#trials.has(component)) {
      const definition = { ...this.#editor.components.get(component)!, addable: true };
      const editor = new Editor(createProject(), { components: [definition] });
      const target = { template: editor.createTemplate() };
      editor.addComponent(target, component);
      const gesture = editor.beginGesture('try');
      this.#trials.set(component, (field, tried) => {
        try {
          gesture.update(() => editor.setField(target, component, field, tried));
          return true;
        } catch (error) {
          if (error instanceof ProjectError) return false;
          throw error;
        }
      });
    }
    return this.#trials.get(component)!(key, value);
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
