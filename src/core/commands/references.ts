import type { FieldPath } from '../components/field-values.js';
import type { ReferenceKind } from '../components/references.js';
import { isStructural } from '../model/change.js';
import { jsonEqual } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { configOf, type ComponentEntry, type Config, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { findReferencedRecord } from '../resolve/actor-reference.js';
import { builtComponent, builtComponents } from '../resolve/build.js';
import { allFollowers, followersOf, templateChain } from '../resolve/lineage.js';
import { writeConfig } from './edit-components.js';
import { takeBack, type Transaction } from './transaction.js';

/**
 * The entries with each reference of the given kinds pointed where `redirect` says, if it does.
 * Fields that are copies of a template's change only if that template's do (`withCopies`).
 */
export function redirectEntries(
  tx: Transaction,
  entries: readonly ComponentEntry[],
  redirect: (id: string) => string | undefined,
  kinds: readonly ReferenceKind[],
  withCopies = false,
): readonly ComponentEntry[] {
  return entries.map((entry) => {
    const { name, own } = entry;
    const config = tx.components.mapReferences(name, configOf(entry), (value, kind, [field]) => {
      const isCopy = Array.isArray(own) && !own.includes(field);
      return kinds.includes(kind) && (withCopies || !isCopy) ? (redirect(value) ?? value) : value;
    });
    return config === configOf(entry) ? entry : { ...entry, config };
  });
}

/** Whether the branch holds a stand-in for a child template without the one for its parent. */
function holdsLoosePart(project: Project, tree: RecordTree, root: NodeRecord): boolean {
  return tree.branch(root).some((record) => {
    const parent = record === root ? undefined : tree.get(record.parentId);
    const around = templateChain(project, parent?.templateId);
    return templateChain(project, record.templateId).some(
      ({ parentId }) => parentId && !around.some(({ id }) => id === parentId),
    );
  });
}

/** The records whose references may lead elsewhere now that a command has moved or relinked some. */
function disturbedHolders({ project, change }: Transaction): Map<NodeRecord, Scope> {
  const holders = new Map<NodeRecord, Scope>();
  const addAround = (scope: Scope, record: NodeRecord): void => {
    for (const ancestor of project.tree(scope).ancestors(record)) {
      if (scope === null || ancestor.templateId) holders.set(ancestor, scope);
    }
  };
  for (const [scope, edits] of change.records) {
    for (const edit of edits.values()) {
      const { before, after } = edit;
      const isRelinked = before?.templateId !== after?.templateId;
      if (!before || !after || !(isRelinked || isStructural(edit))) continue;
      // No reference depends on the order of roots.
      if (!isRelinked && (before.parentId ?? after.parentId) === null) continue;
      holders.set(after, scope);
      if (scope === null) {
        for (const follower of allFollowers(project, after.id)) addAround(...follower);
      } else if (!isRelinked && !holdsLoosePart(project, project.tree(scope), after)) {
        continue;
      }
      addAround(scope, before);
      addAround(scope, after);
    }
  }
  for (const [{ id }, scope] of holders) {
    for (const child of project.tree(scope).children(id)) holders.set(child, scope);
    if (scope !== null) continue;
    for (const [where, follower] of followersOf(project, [id])) holders.set(follower, where);
  }
  return holders;
}

interface Reference {
  readonly scope: Scope;
  readonly holder: NodeRecord;
  readonly name: string;
  readonly path: FieldPath;
  readonly value: string;
}

/**
 * Ends a command. Each actor reference that it has led astray, by moving or relinking records, is
 * pointed straight at the record that it meant. One to a template that left its branch is left for
 * the user to correct in the template, which an override on every instance would defeat.
 */
export function keepReferences(tx: Transaction): void {
  const { project, components } = tx;
  if (!components.refersToActors) return;
  const references: Reference[] = [];
  for (const [holder, scope] of disturbedHolders(tx)) {
    for (const [name, config] of builtComponents(project, scope, holder)) {
      components.mapReferences(name, config, (value, kind, path) => {
        if (kind === 'actor') references.push({ scope, holder, name, path, value });
        return value;
      });
    }
  }
  if (!references.length) return;
  // Mending a template mends most of its followers too, so it goes first.
  const level = ({ holder }: Reference): number => templateChain(project, holder.templateId).length;
  references.sort((a, b) => level(a) - level(b));
  const branchOf = (id: string): string | undefined => {
    const template = project.templates.get(id);
    return template && project.templates.rootOf(template).id;
  };

  const undone = takeBack(project, tx.change);
  const before = references.map(({ scope, holder, name, path, value }) => {
    const record = project.tree(scope).get(holder.id);
    const config = record && builtComponent(project, scope, record, name);
    // A value that the command itself has stored means what it means now.
    const wasHeld = path.reduce<unknown>((at, key) => (at as Config)?.[key], config) === value;
    return wasHeld
      ? [findReferencedRecord(project, scope, record!, value)?.id, branchOf(value)]
      : [];
  });
  takeBack(project, undone);

  references.forEach(({ scope, holder, name, path, value }, i) => {
    const [meantId, branchId] = before[i]!;
    const tree = project.tree(scope);
    if (!tree.has(meantId!) || (branchOf(value) ?? branchId) !== branchId) return;
    // A template can only mean a member of its own branch.
    if (scope === null && branchOf(meantId!) !== branchOf(holder.id)) return;
    const record = tree.get(holder.id)!;
    const config = builtComponent(project, scope, record, name)!;
    const next = components.mapReferences(name, config, (id, _, at) =>
      jsonEqual(at, path) && findReferencedRecord(project, scope, record, id)?.id !== meantId
        ? meantId!
        : id,
    );
    if (next !== config) writeConfig(tx, scope, record, name, next);
  });
}
