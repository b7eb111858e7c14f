import {
  createProject,
  Editor,
  ProjectError,
  type ComponentDefinition,
  type Config,
  type Field,
  type Gesture,
  type Json,
  type JsonObject,
  type Target,
} from '../../../core/index.js';
import { classesOf } from '../export/classes.js';
import { kept, settled } from '../export/values.js';
import { objectOf } from './stored.js';

function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Old maps have only texts, and a list or a struct can be written as JSON in one. */
function spellingsOf(value: Json): Json[] {
  if (typeof value === 'object') return [value];
  const other = typeof value === 'string' ? parsed(value) : String(value);
  return other === undefined ? [value] : [value, other];
}

/** Tries values on a project of its own, so that the very rules of the inspector decide. */
class Trial {
  readonly #editor: Editor;
  readonly #component: string;
  readonly #target: Target;
  readonly #gesture: Gesture;

  constructor(definition: ComponentDefinition) {
    this.#editor = new Editor(createProject(), { components: [{ ...definition, addable: true }] });
    this.#component = definition.name;
    this.#target = { template: this.#editor.createTemplate() };
    this.#editor.addComponent(this.#target, definition.name);
    this.#gesture = this.#editor.beginGesture('try');
  }

  /** Each run starts from the component's defaults. */
  run(work: () => void): void {
    this.#gesture.update(work);
  }

  takes(key: string, value: Json): boolean {
    try {
      this.#editor.setField(this.#target, this.#component, key, value);
      return true;
    } catch (error) {
      if (error instanceof ProjectError) return false;
      throw error;
    }
  }
}

/** Finds the values of a component's fields that properties stand for. */
export class FieldFitter {
  readonly #editor: Editor;
  readonly #actorOf: (objectId: number) => string | undefined;
  readonly #trials = new Map<string, Trial>();
  /** The ids of the project's templates by their classes. Of several, the first counts. */
  readonly #templates: ReadonlyMap<string, string>;

  constructor(editor: Editor, actorOf: (objectId: number) => string | undefined) {
    this.#editor = editor;
    this.#actorOf = actorOf;
    const classes = [...classesOf(editor.project)].reverse();
    this.#templates = new Map(classes.map(([id, name]) => [name, id]));
  }

  /** The fields that `values` give. One that fits in no spelling is left out. */
  fit(component: string, values: ReadonlyMap<string, Json>): Config {
    const definition = this.#editor.components.get(component)!;
    const trial = kept(this.#trials, component, () => new Trial(definition));
    let fields: Config = {};
    trial.run(() => {
      // In the definition's order, since a field may be there only for a value of an earlier one.
      for (const key of new Set([...Object.keys(definition.fields), ...values.keys()])) {
        if (!values.has(key)) continue;
        const field = settled(definition.fields[key], fields);
        const value = spellingsOf(values.get(key)!)
          .map((each) => this.#linked(each, field))
          .find((each) => each !== undefined && trial.takes(key, each));
        if (value !== undefined) fields = { ...fields, [key]: value };
      }
    });
    return fields;
  }

  /** With our ids for objects' ids and for classes. Undefined if a class is no template here. */
  #linked(value: Json, field: Field | undefined): Json | undefined {
    if (field?.kind === 'actor' && typeof value === 'number') return this.#actorOf(value) ?? '';
    if (field?.kind === 'template' && typeof value === 'string' && value) {
      return this.#editor.project.templates.has(value) ? value : this.#templates.get(value);
    }
    if (field?.kind === 'list') {
      const list = typeof value === 'string' ? parsed(value) : value;
      if (!Array.isArray(list)) return value;
      const items = list.map((item: Json) => this.#linked(item, settled(field.item, {})));
      return items.includes(undefined) ? undefined : (items as Json[]);
    }
    const object = objectOf(value);
    if (field?.kind !== 'struct' || !object) return value;
    const members = Object.entries(object).map(
      ([key, member]) => [key, this.#linked(member, settled(field.fields[key], object))] as const,
    );
    const isWhole = members.every(([, member]) => member !== undefined);
    return isWhole ? (Object.fromEntries(members) as JsonObject) : undefined;
  }
}
