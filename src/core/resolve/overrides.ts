import { configIn, differingKeys, ownFields } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import { findEntry, type Config, type NodeRecord } from '../model/record.js';
import { idOf, scopeOf, targetIn, type Scope, type Target } from '../model/target.js';
import { builtComponents } from './build.js';
import { templateChain } from './lineage.js';
import { comparedSource, isInheritedChild } from './stand-ins.js';

/** One way in which an instance, a variant or a child of one differs from its template. */
export type Override =
  | { kind: 'field'; target: Target; component: string; field: string }
  /** `wholeComponent` replaces the template's. Only another tool can remove one, from a variant. */
  | {
      kind: 'addedComponent' | 'wholeComponent' | 'removedComponent';
      target: Target;
      component: string;
    }
  /** `target` is the child itself. */
  | { kind: 'addedChild'; target: Target }
  /** `target` lacks a child for the child template `templateId`. */
  | { kind: 'removedChild'; target: Target; templateId: string };

/** Where a built component comes from. */
export interface ComponentState {
  readonly name: string;
  /**
   * `own`: no template has it. `inherited`: all the template's. `linked`: follows the template but
   * for the `own` fields. `whole`: replaces the template's.
   */
  readonly origin: 'own' | 'inherited' | 'linked' | 'whole';
  readonly config: Config;
  /** The template's config. */
  readonly source: Config | undefined;
  /** Stored keys: a linked component's own fields, or those in which a whole one differs. */
  readonly own: readonly string[];
}

export function componentStates(
  project: Project,
  scope: Scope,
  record: NodeRecord,
): ComponentState[] {
  const inherited = project.templates.get(record.templateId)?.components ?? [];
  return Array.from(builtComponents(project, scope, record), ([name, config]): ComponentState => {
    const source = configIn(inherited, name);
    const entry = findEntry(record.components, name);
    if (!source) return { name, origin: 'own', config, source, own: [] };
    const compared = comparedSource(project, scope, record, name)!;
    const own = entry ? ownFields(entry, compared) : [];
    if (own) return { name, origin: own.length ? 'linked' : 'inherited', config, source, own };
    return { name, origin: 'whole', config, source, own: differingKeys(config, compared) };
  });
}

function collect(project: Project, scope: Scope, record: NodeRecord, found: Override[]): void {
  const tree = project.tree(scope);
  const template = project.templates.get(record.templateId);
  if (!template) return;
  const target = targetIn(scope, record.id);
  const isPlaced = !isInheritedChild(project, tree, record);

  const states = componentStates(project, scope, record);
  for (const { name: component, origin, config, own } of states) {
    if (isPlaced && component === 'Transform' && origin !== 'linked') continue;
    if (origin === 'own') found.push({ kind: 'addedComponent', target, component });
    if (origin === 'whole') found.push({ kind: 'wholeComponent', target, component });
    // A field that another hides is reverted and applied along with that one.
    const present = own.filter((field) => Object.hasOwn(config, field));
    for (const field of present.length ? present : own) {
      found.push({ kind: 'field', target, component, field });
    }
  }
  for (const { name: component } of template.components) {
    if (states.every(({ name }) => name !== component)) {
      found.push({ kind: 'removedComponent', target, component });
    }
  }

  const missing = new Set(project.templates.children(template.id).map(({ id }) => id));
  for (const child of tree.children(record.id)) {
    const isInherited = isInheritedChild(project, tree, child) && missing.delete(child.templateId!);
    if (isInherited) collect(project, scope, child, found);
    else found.push({ kind: 'addedChild', target: targetIn(scope, child.id) });
  }
  for (const templateId of missing) found.push({ kind: 'removedChild', target, templateId });
}

/** The overrides of a record and of the children it inherits. Where it was placed is not one. */
export function listOverrides(project: Project, scope: Scope, record: NodeRecord): Override[] {
  const found: Override[] = [];
  collect(project, scope, record, found);
  return found;
}

/** The templates that can take an override, nearest first. */
export function applyLevels(project: Project, override: Override): NodeRecord[] {
  const tree = project.tree(scopeOf(override.target));
  const record = tree.get(idOf(override.target));
  const holder = override.kind === 'addedChild' ? tree.get(record?.parentId) : record;
  const chain = templateChain(project, holder?.templateId);
  let end = -1;
  if (override.kind === 'field' || override.kind === 'removedComponent') {
    end = chain.findIndex(({ components }) => !findEntry(components, override.component));
  } else if (override.kind === 'removedChild') {
    const children = templateChain(project, override.templateId);
    end = chain.findIndex(({ id }, level) => children[level]?.parentId !== id);
  }
  return end < 0 ? chain : chain.slice(0, end);
}
