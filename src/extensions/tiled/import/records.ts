import {
  dataOf,
  jsonEqual,
  modernConfig,
  type ComponentEntry,
  type Config,
  type Editor,
  type Json,
  type JsonObject,
  type NodeRecord,
  type Scope,
  type Target,
} from '../../../core/index.js';
import type { Made } from './stored.js';

/** A property may be called `constructor`. */
export const valueAt = (object: JsonObject | undefined, key: string): Json | undefined =>
  object && Object.hasOwn(object, key) ? object[key] : undefined;

export const entryOf = (record: NodeRecord | undefined, name: string): ComponentEntry | undefined =>
  record?.components.findLast((entry) => entry.name === name);

/** The actors of a scene, or the templates, and what has been done to them here. */
export class Records {
  constructor(
    readonly editor: Editor,
    readonly scope: Scope,
  ) {}

  get(id: string | undefined): NodeRecord | undefined {
    return this.editor.project.tree(this.scope).get(id);
  }

  children(id: string): NodeRecord[] {
    return [...this.editor.project.tree(this.scope).children(id)];
  }

  target(id: string): Target {
    return this.scope === null ? { template: id } : { scene: this.scope, actor: id };
  }

  /** The component of a record's template. */
  inherited(record: NodeRecord, name: string): ComponentEntry | undefined {
    return entryOf(this.editor.project.templates.get(record.templateId), name);
  }

  /** A component's fields as they would be if nobody had set any on this record. */
  unset(record: NodeRecord, name: string): Config {
    const { components, project } = this.editor;
    const config = this.inherited(record, name)?.config ?? components.defaults(name, project);
    return modernConfig(name, config);
  }

  /** The fields of a component that were set here, where the last import set `base`. */
  edits(record: NodeRecord, name: string, base: Config | undefined): Config {
    const unset = this.unset(record, name);
    const fields = Object.entries(modernConfig(name, entryOf(record, name)?.config ?? {}));
    return Object.fromEntries(
      fields.filter(([key, value]) => !jsonEqual(value, valueAt(base, key) ?? valueAt(unset, key))),
    );
  }

  /** The names of the components that came from neither the map nor a template. */
  addedComponents(record: NodeRecord, made: Made | undefined): string[] {
    const isAdded = (name: string): boolean =>
      name !== 'Transform' && !valueAt(made?.components, name) && !this.inherited(record, name);
    return record.components.map(({ name }) => name).filter(isAdded);
  }

  /** Whether it came with its parent's template. */
  isStandIn({ templateId, parentId }: NodeRecord): boolean {
    const ofParent = this.get(parentId ?? undefined)?.templateId;
    return !!ofParent && this.editor.project.templates.get(templateId)?.parentId === ofParent;
  }

  /** Whether a branch has a component or a child that came from neither the map nor a template. */
  hasAdditions(record: NodeRecord, madeOf?: (id: string) => Made | undefined): boolean {
    const isAddition = (child: NodeRecord): boolean =>
      (!madeOf?.(child.id) && !this.isStandIn(child)) || this.hasAdditions(child, madeOf);
    return (
      this.addedComponents(record, madeOf?.(record.id)).length > 0 ||
      this.children(record.id).some(
        (child) => dataOf(child, 'derived') !== 'tiles' && isAddition(child),
      )
    );
  }

  /** Unlike `moveActor`, it keeps the Transform, as a map's positions are in the parent's space. */
  move(record: NodeRecord, parentId: string | null, beforeId?: string): void {
    const target = this.target(record.id);
    const transform = entryOf(record, 'Transform')?.config;
    this.editor.moveActor(target, parentId, beforeId);
    if (transform) this.editor.setConfig(target, 'Transform', transform);
  }
}
