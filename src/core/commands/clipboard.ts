import { refuseBreakingPaste } from '../components/breaking-edits.js';
import type { ComponentRegistry } from '../components/registry.js';
import type { Transaction } from '../document/transaction.js';
import { writeClipping, type Clipping, type CopiedActor } from '../file/clipboard-format.js';
import { followChanges, sourceChanges } from '../links/follow-components.js';
import { followTemplates } from '../links/follow-templates.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { configOf, type NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';
import { explicitBranches } from '../references/explicit.js';
import { worldMatrixOf } from '../resolve/build.js';
import type { Located } from '../resolve/lineage.js';
import { setComponents } from '../writes/components.js';
import { setWorldMatrix } from '../writes/placement.js';
import { append, removeBranch } from '../writes/tree.js';
import { place } from './create.js';
import { copyBranches } from './duplicate.js';
import { outermost, requireParent } from './lookup.js';
import { move } from './move.js';
import { templatesFromBranch } from './templates-from.js';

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

/** A template is needed with its whole branch, which a record that follows it brings along. */
function userOf(template: NodeRecord): NodeRecord {
  return { ...template, templateId: template.id };
}

function copiedActors(
  project: Project,
  components: ComponentRegistry,
  records: Located[],
): CopiedActor[] {
  const sceneIds = new Set(records.flatMap(([scope]) => scope ?? []));
  return [...sceneIds].flatMap((sceneId) => {
    const roots = records.flatMap(([scope, record]) => (scope === sceneId ? record : []));
    const tree = explicitBranches(project, components, sceneId, roots);
    return roots.map(({ id }) => ({
      tree,
      record: tree.get(id)!,
      worldMatrix: worldMatrixOf(project, sceneId, id),
    }));
  });
}

export function copy(
  project: Project,
  components: ComponentRegistry,
  targets: Iterable<Target>,
  cutId?: string,
): string {
  const copied = outermost(project, targets);
  const actors = copiedActors(project, components, copied);
  const templates = copied.flatMap(([scope, record]) => (scope === null ? record : []));
  const users = actors
    .flatMap(({ tree, record }) => tree.branch(record))
    .concat(templates.map(userOf));
  const needed = neededTemplates(project, components, users);
  return writeClipping({ project, actors, templates, cutId }, needed);
}

/** Linked fields were copied from the clipping's templates, and must now follow the project's. */
function refollow(tx: Transaction, scope: Scope, clipped: Project, rootIds: string[]): void {
  const tree = tx.project.tree(scope);
  for (const { id } of rootIds.flatMap((rootId) => tree.branch(tree.get(rootId)!))) {
    const record = tree.get(id)!;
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
  const add = (record: NodeRecord, parentId: string | null): void => {
    if (templates.has(record.id)) return;
    append(tx, null, { ...record, parentId, name: templates.freeName(parentId, record.name) });
    for (const child of clipped.templates.children(record.id)) add(child, record.id);
  };
  const roots = [...neededTemplates(clipped, tx.components, users, templates)];
  for (const root of roots) add(root, null);
  refollow(
    tx,
    null,
    clipped,
    roots.map(({ id }) => id),
  );
}

function pasteActors(
  tx: Transaction,
  actors: readonly CopiedActor[],
  scope: Scope,
  parentId: string | null,
  keepIds = false,
): string[] {
  const into = tx.project.tree(scope);
  return [...new Set(actors.map(({ tree }) => tree))].flatMap((tree) => {
    const group = actors.filter((actor) => actor.tree === tree);
    const roots = group.map(({ record }) => record);
    const ids = copyBranches(tx, scope, tree, roots, { into: parentId, keepIds });
    ids.forEach((id, i) => setWorldMatrix(tx, scope, into.get(id)!, group[i]!.worldMatrix));
    return ids;
  });
}

function pasteAsTemplates(tx: Transaction, clipped: Project, parentId: string | null): string[] {
  return clipped.sceneIds.flatMap((sceneId) =>
    clipped
      .tree(sceneId)
      .children(null)
      .map((actor) => templatesFromBranch(tx, clipped, [sceneId, actor], parentId).get(actor.id)!),
  );
}

function pasteCopies(
  tx: Transaction,
  { project: clipped, actors, templates: copied }: Clipping,
  scope: Scope,
  parentId: string | null,
): string[] {
  const { templates } = tx.project;
  importTemplates(
    tx,
    clipped,
    actors.flatMap(({ tree, record }) => tree.branch(record)),
  );
  const actorIds =
    scope === null
      ? pasteAsTemplates(tx, clipped, parentId)
      : pasteActors(tx, actors, scope, parentId);
  refollow(tx, scope, clipped, actorIds);
  const templateIds = copied.map((record) => {
    // A template that is new to the project keeps its id, which game code may hold.
    const isCopy = scope === null && (record.parentId !== null || templates.has(record.id));
    importTemplates(tx, clipped, isCopy ? clipped.templates.branch(record) : [userOf(record)]);
    if (scope !== null) return place(tx, scope, { templateId: record.id, parentId });
    let { id } = record;
    if (isCopy) {
      id = copyBranches(tx, null, clipped.templates, [record], { into: null })[0]!;
      refollow(tx, null, clipped, [id]);
    }
    move(tx, [{ template: id }], parentId);
    followTemplates(tx);
    return id;
  });
  return actorIds.concat(templateIds);
}

/** Completes a cut. Between scenes the records are made anew, under the ids they had. */
function moveCut(tx: Transaction, cut: Located[], scope: Scope, parentId: string | null): string[] {
  const near = cut.filter(([from]) => from === scope).map(([, { id }]) => id);
  const far = cut.filter(([from]) => from !== scope);
  move(
    tx,
    near.map((id) => targetIn(scope, id)),
    parentId,
  );
  const ids = pasteActors(tx, copiedActors(tx.project, tx.components, far), scope, parentId, true);
  for (const located of far) removeBranch(tx, ...located);
  return near.concat(ids);
}

/**
 * Actors pasted among templates become templates; templates pasted into a scene are placed.
 * The `cut` originals are moved instead, unless they are of the other kind.
 */
export function paste(
  tx: Transaction,
  clipping: Clipping,
  to: PasteDestination,
  cut: Iterable<Target>,
): Target[] {
  const scope = 'scene' in to ? to.scene : null;
  const parentId = 'actor' in to ? to.actor : 'template' in to ? to.template : null;
  requireParent(tx.project, scope, parentId);
  const originals = outermost(tx.project, cut);
  const isMove =
    originals.length && originals.every(([from]) => (from === null) === (scope === null));
  if (!isMove) refuseBreakingPaste(tx.project, tx.components, clipping.project);
  const ids = isMove
    ? moveCut(tx, originals, scope, parentId)
    : pasteCopies(tx, clipping, scope, parentId);
  return ids.map((id) => targetIn(scope, id));
}
