import { formatPath } from '../components/field-values.js';
import type { ComponentRegistry } from '../components/registry.js';
import type { MessageParams } from '../messages/format.js';
import type { CoreMessageKey } from '../messages/table.js';
import type { Project } from '../model/project.js';
import {
  completeLayout,
  configOf,
  displayName,
  findEntry,
  storedId,
  type ComponentEntry,
  type NodeRecord,
} from '../model/record.js';
import { collisionLayers, sortingLayers } from '../model/settings.js';
import type { Scope } from '../model/target.js';
import { findReferencedRecord } from '../resolve/actor-reference.js';
import { templateChain } from '../resolve/lineage.js';
import type { Fault, ProblemKind } from './problem.js';

export interface Findings {
  fault(fault: Fault): void;
  /** The record names a file, which may or may not exist. */
  asset(path: string): void;
  /**
   * The record must be checked again when the record with this id, or any under it if it is a
   * root, comes, goes, moves or is relinked.
   */
  reference(id: string): void;
}

interface InheritedReference {
  readonly component: string;
  readonly id: string;
  readonly path: string;
}

/** Checks single records against the layers and definitions as they were when it was made. */
export class RecordCheck {
  readonly #project: Project;
  readonly #components: ComponentRegistry;
  readonly #sorting: Set<unknown>;
  readonly #collision: Set<unknown>;
  readonly #inherited = new WeakMap<NodeRecord, InheritedReference[]>();

  constructor(project: Project, components: ComponentRegistry) {
    this.#project = project;
    this.#components = components;
    // New components say "default", and files of dacha 0.12 say "", whatever layers there are.
    this.#sorting = new Set(['', 'default', ...sortingLayers(project).map(({ name }) => name)]);
    this.#collision = new Set(['', 'default', ...collisionLayers(project).map(({ id }) => id)]);
  }

  check(scope: Scope, record: NodeRecord, found: Findings): void {
    const project = this.#project;
    const { templateId } = record;
    const template = project.templates.get(templateId);
    if (templateId && !template) {
      const key = scope === null ? 'problem.missingBase' : 'problem.missingTemplate';
      found.fault(fault('missing-template', key, { id: templateId }));
    }
    if (storedId(record) !== record.id) {
      found.fault(fault('repeated-id', 'problem.repeatedActor', { id: storedId(record) }));
    }
    for (const entry of record.components) this.#checkEntry(scope, record, entry, found);

    if (scope === null) {
      if (completeLayout(record.layout) !== record.layout)
        found.fault(fault('missing-lists', 'problem.lists'));
      const chain = templateChain(project, record.id);
      if (chain.at(-1)!.templateId === record.id) {
        const loop = chain.map(displayName).sort().join(', ');
        found.fault(fault('base-loop', 'problem.baseLoop', { loop }));
      }
    } else if (template) {
      // A sound reference in the template still dangles in an instance that lost the child.
      for (const { component, id, path } of this.inheritedReferences(template)) {
        if (findEntry(record.components, component)) continue;
        found.reference(id);
        if (project.templates.has(id)) this.#checkActor(scope, record, id, path, found);
      }
    }
  }

  /** The actor references that a template hands to its instances. */
  inheritedReferences(template: NodeRecord): InheritedReference[] {
    let references = this.#inherited.get(template);
    if (references) return references;
    this.#inherited.set(template, (references = []));
    for (const entry of template.components) {
      const component = entry.name;
      this.#components.mapReferences(component, configOf(entry), (id, kind, at) => {
        const path = formatPath([component, ...at]);
        if (kind === 'actor') references.push({ component, id, path });
        return id;
      });
    }
    return references;
  }

  #checkEntry(scope: Scope, record: NodeRecord, entry: ComponentEntry, found: Findings): void {
    const { name, config: stored = {} } = entry;
    const config = configOf(entry);
    for (const { message } of this.#components.check(name, stored)) {
      found.fault({ kind: 'field', message });
    }
    const fields = this.#components.get(name)?.fields;
    if (!fields) return;
    const checkLayer = (key: CoreMessageKey, known: Set<unknown>, layer: unknown): void => {
      if (typeof layer === 'string' && !known.has(layer))
        found.fault(fault('layer', key, { layer }));
    };
    if (fields.sortingLayer) checkLayer('problem.sortingLayer', this.#sorting, config.sortingLayer);
    if (name === 'Collider') checkLayer('problem.collisionLayer', this.#collision, config.layer);

    this.#components.mapReferences(name, config, (id, kind, at) => {
      if (kind === 'asset') found.asset(id);
      if (kind === 'asset' || kind === 'unknown') return id;
      const path = formatPath([name, ...at]);
      found.reference(id);
      if (kind === 'actor') this.#checkActor(scope, record, id, path, found);
      else if (!this.#project.templates.has(id)) {
        found.fault(fault('reference', 'problem.missingReference', { path, id }));
      }
      return id;
    });
  }

  #checkActor(scope: Scope, holder: NodeRecord, id: string, path: string, found: Findings): void {
    const project = this.#project;
    const template = project.templates.get(id);
    const meant = findReferencedRecord(project, scope, holder, id);
    found.reference((meant ?? project.tree(scope).rootOf(holder)).id);
    if (template) found.reference(project.templates.rootOf(template).id);
    // A template may refer to an actor of the scene that it is meant for.
    if (meant || (scope === null && project.sceneIds.some((scene) => project.tree(scene).has(id))))
      return;
    found.fault(
      fault('reference', 'problem.missingActor', {
        path,
        id: template ? displayName(template) : id,
      }),
    );
  }
}

export function fault(kind: ProblemKind, key: CoreMessageKey, params?: MessageParams): Fault {
  return { kind, message: { key, params } };
}
