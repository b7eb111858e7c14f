import type { FieldPath } from '../components/field-values.js';
import type { ComponentRegistry } from '../components/registry.js';
import { isUuid } from '../model/ids.js';
import { isObject, ownValue } from '../model/json.js';
import { configOf, findEntry, type Config, type NodeRecord } from '../model/record.js';
import { audioGroups, collisionLayers, sortingLayers, type Layer } from '../model/settings.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { recordFinder, type ReferenceFinder } from '../resolve/actor-reference.js';
import { templateChain } from '../resolve/lineage.js';
import { candidatesIn, type Candidate, type NameKind } from './candidates.js';
import { followChildPath } from './child-paths.js';

export type IdKind = 'actor' | 'template' | 'scene';

export interface Reference {
  /** `lost` is an id in a field with no definition that names nothing, and so is of no known kind. */
  readonly kind: IdKind | 'lost' | 'path' | NameKind;
  readonly path: FieldPath;
  readonly value: Candidate['value'];
  /** Whether the kind comes from the value, because no definition describes the field. */
  readonly isInferred: boolean;
}

const ID_KINDS: readonly unknown[] = ['actor', 'template', 'scene'] satisfies IdKind[];

function markedKind(
  { components }: NodeRecord,
  component: string,
  text: string,
): IdKind | undefined {
  const refs = findEntry(components, component)?.refs;
  const kind = isObject(refs) && ownValue(refs, text);
  return ID_KINDS.includes(kind) ? (kind as IdKind) : undefined;
}

/** Layers and audio groups. Colliders name a layer by its id; the others go by name. */
export function namedItems(project: Pick<ProjectReader, 'settings'>, kind: NameKind): Layer[] {
  if (kind === 'collisionLayer') return collisionLayers(project);
  return kind === 'sortingLayer' ? sortingLayers(project) : audioGroups(project);
}

/**
 * Tells which values of a component are references, and what each means. Make a new one after a
 * record is added, moved, relinked or removed.
 */
export class ReferenceReader {
  readonly #components: ComponentRegistry;
  readonly #finders = new Map<Scope, ReferenceFinder<NodeRecord>>();

  constructor(
    readonly project: ProjectReader,
    components: ComponentRegistry,
  ) {
    this.#components = components;
  }

  /** `config` is what `holder` builds for the component. */
  references(scope: Scope, holder: NodeRecord, component: string, config: Config): Reference[] {
    const candidates = candidatesIn(component, config, this.#components.get(component)?.fields);
    return candidates.flatMap(({ role, path, value }) => {
      if (role !== 'id') return { kind: role, path, value, isInferred: false };
      const kind =
        markedKind(holder, component, value as string) ??
        this.inheritedKind(holder, component, value as string) ??
        this.inferKind(scope, holder, component, value as string);
      return kind ? { kind, path, value, isInferred: true } : [];
    });
  }

  /** A template's references to the members of its own branch. */
  innerReferences(template: NodeRecord): Reference[] {
    return template.components
      .flatMap((entry) => this.references(null, template, entry.name, configOf(entry)))
      .filter(
        ({ kind, value }) => kind === 'actor' && this.findActor(null, template, value as string),
      );
  }

  /** The record, layer or group that a reference means, if it is there. */
  meaning(scope: Scope, holder: NodeRecord, { kind, value }: Reference): Layer | undefined {
    const { project } = this;
    switch (kind) {
      case 'path':
        return followChildPath(project.tree(scope), holder, value);
      case 'actor':
        return (
          this.findActor(scope, holder, value as string) ??
          (scope === null ? this.#actorInAnyScene(value as string) : undefined)
        );
      case 'template':
        return project.templates.get(value as string);
      case 'scene':
        return project.scenes.get(value as string);
      case 'lost':
        return undefined;
      case 'collisionLayer':
        return namedItems(project, kind).find(({ id }) => id === value);
      default:
        return namedItems(project, kind).find(({ name }) => name === value);
    }
  }

  findActor(scope: Scope, holder: NodeRecord, id: string): NodeRecord | undefined {
    let finder = this.#finders.get(scope);
    if (!finder) this.#finders.set(scope, (finder = recordFinder(this.project, scope)));
    return finder.find(holder, id);
  }

  /** What the holder's template, or a base of that, has marked a text as. Copies repeat no marks. */
  inheritedKind(holder: NodeRecord, component: string, text: string): IdKind | undefined {
    for (const template of templateChain(this.project, holder.templateId)) {
      const kind = markedKind(template, component, text);
      if (kind) return kind;
    }
    return undefined;
  }

  /** What a text in a field with no definition is taken for, unless the entry's `refs` say otherwise. */
  inferKind(
    scope: Scope,
    holder: NodeRecord,
    component: string,
    text: string,
  ): IdKind | 'lost' | undefined {
    const { project } = this;
    const template = project.templates.get(text);
    if (template)
      return this.#namesMember(scope, holder, component, template) ? 'actor' : 'template';
    if (scope === null ? this.#actorInAnyScene(text) : project.tree(scope).has(text))
      return 'actor';
    if (!isUuid(text)) return undefined;
    return project.scenes.has(text) ? 'scene' : 'lost';
  }

  /** Games spawn root templates, so a child template of the holder's own branch means that child. */
  #namesMember(scope: Scope, holder: NodeRecord, component: string, named: NodeRecord): boolean {
    const { project } = this;
    const { templates } = project;
    const template = scope === null ? holder : templates.get(holder.templateId);
    if (!template || named.parentId === null) return false;
    if (scope !== null && !this.#holds(template, component, named.id)) return false;
    const rootId = templates.rootOf(named).id;
    return [template, ...templates.ancestors(template)].some(({ id }) =>
      templateChain(project, id).some((base) => templates.rootOf(base).id === rootId),
    );
  }

  #holds({ components }: NodeRecord, component: string, text: string): boolean {
    const config = findEntry(components, component)?.config;
    const fields = this.#components.get(component)?.fields;
    return (
      isObject(config) && candidatesIn(component, config, fields).some((c) => c.value === text)
    );
  }

  /** A template may refer to an actor of the scene that it is meant for. */
  #actorInAnyScene(id: string): NodeRecord | undefined {
    for (const scene of this.project.scenes.children(null)) {
      const actor = this.project.tree(scene.id).get(id);
      if (actor) return actor;
    }
    return undefined;
  }
}
