import type { ComponentRegistry } from '../components/registry.js';
import { writeClipping, type Clipping, type CopiedActor } from '../file/clipboard-format.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { configOf, type NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';
import { worldMatrixOf } from '../resolve/build.js';
import { place } from './create.js';
import { copyBranches } from './duplicate.js';
import { announceChild } from './follow-children.js';
import { followChanges, setComponents, sourceChanges } from './follow-components.js';
import { outermost, requireParent } from './lookup.js';
import { templatesFromBranch } from './make-template.js';
import { move } from './move.js';
import { setWorldMatrix } from './placement.js';
import type { Transaction } from './transaction.js';
import { append, removeBranch } from './tree-edits.js';

/** Where a paste goes: under an actor or template, or at the top of a scene or of the templates. */
export type PasteDestination = Target | { scene: string } | { templates: true };

/**
 * The branches of templates that records follow or refer to, and those that these need in turn.
 * Templates that `destination` has are left out, so a child that it has lost is a branch of its own.
 */
function neededTemplates(
  { templates }: Project,
  components: ComponentRegistry,
  records: NodeRecord[],
  destination?: RecordTree,
): Set<NodeRecord> {
  const roots = new Set<NodeRecord>();
  const need = (id: string | undefined): void => {
    let root: NodeRecord | undefined;
    for (
      let at = templates.get(id);
      at && !destination?.has(at.id);
      at = templates.get(at.parentId)
    )
      root = at;
    if (!root || roots.has(root)) return;
    roots.add(root);
    for (const member of templates.branch(root)) records.push(member);
  };
  for (const record of records) {
    need(record.templateId);
    for (const entry of record.components) {
      components.mapReferences(entry.name, configOf(entry), (value) => (need(value), value));
    }
  }
  return roots;
}

export function copy(
  project: Project,
  components: ComponentRegistry,
  targets: Iterable<Target>,
  cutId?: string,
): string {
  const actors: CopiedActor[] = [];
  const templates: NodeRecord[] = [];
  for (const [scope, record] of outermost(project, targets)) {
    const tree = project.tree(scope);
    if (scope === null) templates.push(record);
    else actors.push({ tree, record, worldMatrix: worldMatrixOf(project, scope, record.id) });
  }
  const users = [
    ...actors.flatMap(({ tree, record }) => tree.branch(record)),
    // A template is stored with its whole branch, which naming it as followed brings along.
    ...templates.map((template) => ({ ...template, templateId: template.id })),
  ];
  const needed = neededTemplates(project, components, users);
  return writeClipping({ project, actors, templates, cutId }, needed);
}

/** Linked fields were copied from the clipping's templates, and must now follow the project's. */
function refollow(tx: Transaction, scope: Scope, clipped: Project, records: NodeRecord[]): void {
  for (const { id } of records) {
    const record = tx.project.tree(scope).get(id)!;
    const before = clipped.templates.get(record.templateId);
    const after = tx.project.templates.get(record.templateId);
    if (!before || !after) continue;
    const changes = sourceChanges(before.components, after.components);
    const components = followChanges(tx, scope, record.components, changes);
    setComponents(tx, scope, record, components);
  }
}

/** Adds the templates that `users` need and the project lacks, under their own ids. */
function importTemplates(tx: Transaction, clipped: Project, users: NodeRecord[]): void {
  const { templates } = tx.project;
  const added: NodeRecord[] = [];
  const add = (record: NodeRecord, parentId: string | null): void => {
    if (templates.has(record.id)) return;
    added.push(
      append(tx, null, { ...record, parentId, name: templates.freeName(parentId, record.name) }),
    );
    for (const child of clipped.templates.children(record.id)) add(child, record.id);
  };
  for (const root of neededTemplates(clipped, tx.components, users, templates)) add(root, null);
  refollow(tx, null, clipped, added);
}

function byTree(actors: readonly CopiedActor[]): [RecordTree, CopiedActor[]][] {
  const trees = new Set(actors.map(({ tree }) => tree));
  return Array.from(trees, (tree) => [tree, actors.filter((actor) => actor.tree === tree)]);
}

function pasteActors(
  tx: Transaction,
  actors: readonly CopiedActor[],
  scope: Scope,
  parentId: string | null,
  keepIds = false,
): string[] {
  const into = tx.project.tree(scope);
  return byTree(actors).flatMap(([tree, group]) => {
    if (scope === null) {
      return group.map(({ record: root }) => {
        const id = templatesFromBranch(tx, { tree, root, isTemplate: false }, parentId).get(
          root.id,
        )!;
        announceChild(tx, into.get(id)!);
        return id;
      });
    }
    const roots = group.map(({ record }) => record);
    const ids = copyBranches(tx, scope, tree, roots, { parentOf: () => parentId, keepIds });
    ids.forEach((id, i) => setWorldMatrix(tx, scope, into.get(id)!, group[i]!.worldMatrix));
    return ids;
  });
}

function pasteTemplates(
  tx: Transaction,
  { project: clipped, templates: copied }: Clipping,
  scope: Scope,
  parentId: string | null,
): string[] {
  const { templates } = tx.project;
  return copied.map((record) => {
    const asUser = { ...record, templateId: record.id };
    if (scope !== null) {
      importTemplates(tx, clipped, [asUser]);
      return place(tx, scope, record.id, parentId);
    }
    // A template that is new to the project keeps its id, which game code may hold.
    if (record.parentId === null && !templates.has(record.id)) {
      importTemplates(tx, clipped, [asUser]);
      move(tx, [{ template: record.id }], parentId);
      return record.id;
    }
    importTemplates(tx, clipped, clipped.templates.branch(record));
    const [id] = copyBranches(tx, null, clipped.templates, [record], { parentOf: () => null });
    refollow(tx, null, clipped, templates.branch(templates.get(id)!));
    move(tx, [{ template: id! }], parentId);
    return id!;
  });
}

function resolveDestination(tx: Transaction, to: PasteDestination): [Scope, string | null] {
  const scope = 'scene' in to ? to.scene : null;
  const parentId = 'actor' in to ? to.actor : 'template' in to ? to.template : null;
  requireParent(tx.project, scope, parentId);
  return [scope, parentId];
}

/** Actors pasted among templates become templates; templates pasted into a scene are placed. */
export function paste(tx: Transaction, clipping: Clipping, to: PasteDestination): Target[] {
  const [scope, parentId] = resolveDestination(tx, to);
  const into = tx.project.tree(scope);
  const { project: clipped, actors } = clipping;
  importTemplates(
    tx,
    clipped,
    actors.flatMap(({ tree, record }) => tree.branch(record)),
  );
  const ids = pasteActors(tx, actors, scope, parentId);
  if (scope !== null)
    refollow(
      tx,
      scope,
      clipped,
      ids.flatMap((id) => into.branch(into.get(id)!)),
    );
  return ids.concat(pasteTemplates(tx, clipping, scope, parentId)).map((id) => targetIn(scope, id));
}

/** Completes a cut. Undefined when the targets cannot go there, being of the other kind. */
export function pasteCut(
  tx: Transaction,
  targets: readonly Target[],
  to: PasteDestination,
): Target[] | undefined {
  const { project } = tx;
  const [scope, parentId] = resolveDestination(tx, to);
  const cut = outermost(project, targets);
  if (cut.some(([from]) => (from === null) !== (scope === null))) return undefined;

  const near = cut.filter(([from]) => from === scope).map(([, { id }]) => targetIn(scope, id));
  const far = cut.filter(([from]) => from !== scope);
  move(tx, near, parentId);
  const actors = far.map(([from, record]) => ({
    tree: project.tree(from),
    record,
    worldMatrix: worldMatrixOf(project, from, record.id),
  }));
  const ids = pasteActors(tx, actors, scope, parentId, true);
  for (const [from, record] of far) removeBranch(tx, from, record);
  return near.concat(ids.map((id) => targetIn(scope, id)));
}
