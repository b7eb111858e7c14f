import { valueAt, withValueAt } from '../components/value-path.js';
import type { Transaction } from '../document/transaction.js';
import { createId } from '../model/ids.js';
import { isObject } from '../model/json.js';
import {
  configIn,
  inheritedEntry,
  listedFields,
  withEntry,
  withFieldsFrom,
} from '../model/linked-entries.js';
import {
  configOf,
  displayName,
  findEntry,
  type ComponentEntry,
  type Config,
  type NodeRecord,
} from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { explicitBranches } from '../references/explicit.js';
import { ReferenceReader, type Reference } from '../references/reference-reader.js';
import { builtComponents } from '../resolve/build.js';
import type { Located } from '../resolve/lineage.js';
import { setEntry, writeConfig } from '../writes/components.js';
import { relinkKeepingBuilt } from '../writes/relink.js';
import { append } from '../writes/tree.js';
import { requireTemplateOf } from './lookup.js';

/** What a template must store for an actor reference that a record holds. */
export interface Redirection {
  readonly reference: Reference;
  readonly templateId: string;
}

/** What a reference to a record outside the branch becomes. Undefined leaves it as it is. */
export type Outsider = (
  meant: NodeRecord,
  held: { holder: NodeRecord; component: string; reference: Reference; isCopy: boolean },
) => string | undefined;

/** Says of the new ids in undefined fields that they mean actors. The link pass drops what is evident. */
export function markAsActors(
  tx: Transaction,
  templateId: string,
  component: string,
  redirections: readonly Redirection[],
): void {
  const marks = redirections.flatMap(({ reference, templateId: id }) =>
    reference.isInferred && id ? [[id, 'actor'] as const] : [],
  );
  if (!marks.length) return;
  const template = tx.project.templates.get(templateId)!;
  const entry = findEntry(template.components, component)!;
  const refs = { ...(isObject(entry.refs) && entry.refs), ...Object.fromEntries(marks) };
  setEntry(tx, null, template, component, { ...entry, refs });
}

/** A record's components as a template with the same base stores them: all there, in the base's words. */
function writtenOut(tx: Transaction, [scope, record]: Located): readonly ComponentEntry[] {
  if (!record.templateId) return record.components;
  const base = requireTemplateOf(tx.project, record);
  const reader = new ReferenceReader(tx.project, tx.components);
  const inBaseWords = (entry: ComponentEntry): ComponentEntry => {
    const source = configIn(base.components, entry.name);
    const own = listedFields(entry);
    if (!source || !own) return entry;
    const fields = reader
      .references(null, base, entry.name, source)
      .flatMap(({ kind, path: [field] }) => (kind === 'actor' ? (field as string) : []))
      .filter((field) => !own.includes(field));
    return { ...entry, config: withFieldsFrom(configOf(entry), source, fields) };
  };
  const inherited: readonly ComponentEntry[] =
    scope === null ? [] : base.components.map(inheritedEntry);
  return record.components.reduce(
    (all, entry) => withEntry(all, entry.name, inBaseWords(entry)),
    inherited,
  );
}

/**
 * Adds templates that build what a branch of `from` builds; instances in it become nested templates.
 * Returns each record's template id.
 */
export function templatesFromBranch(
  tx: Transaction,
  from: ProjectReader,
  [scope, root]: Located,
  parentId: string | null,
  outsider?: Outsider,
): Map<string, string> {
  const { templates } = tx.project;
  const branch = from.tree(scope).branch(root);
  const ids = new Map(branch.map(({ id }) => [id, createId()]));

  const source = new ReferenceReader(from, tx.components);
  const plans = branch.flatMap((holder) =>
    Array.from(builtComponents(from, scope, holder), ([component, config]) => {
      const entry = findEntry(holder.components, component);
      const own = entry ? listedFields(entry) : [];
      const references = source.references(scope, holder, component, config);
      const redirections = references.flatMap((reference): Redirection | [] => {
        const meant =
          reference.kind === 'actor' && source.findActor(scope, holder, reference.value as string);
        if (!meant) return [];
        const isCopy = own?.includes(reference.path[0] as string) === false;
        const templateId =
          ids.get(meant.id) ?? outsider?.(meant, { holder, component, reference, isCopy });
        return templateId === undefined ? [] : { reference, templateId };
      });
      return { id: ids.get(holder.id)!, component, redirections };
    }),
  );

  for (const record of branch) {
    const name = displayName(record);
    append(tx, null, {
      id: ids.get(record.id)!,
      name: record === root ? templates.freeName(parentId, name) : name,
      parentId: record === root ? parentId : ids.get(record.parentId!)!,
      templateId: record.templateId,
      components: writtenOut(tx, [scope, record]),
    });
  }

  const made = new ReferenceReader(tx.project, tx.components);
  for (const { id, component, redirections } of plans) {
    const template = templates.get(id)!;
    const config = configIn(template.components, component);
    const needed = redirections.filter(({ reference, templateId }) => {
      const value = valueAt(config, reference.path);
      return typeof value === 'string' && made.findActor(null, template, value)?.id !== templateId;
    });
    if (!needed.length) continue;
    const redirected = needed.reduce(
      (result, { reference, templateId }) =>
        withValueAt(result, reference.path, templateId) as Config,
      config!,
    );
    writeConfig(tx, null, template, component, redirected);
    markAsActors(tx, id, component, needed);
  }
  return ids;
}

/** A variant's config with its base's word for each reference where that means the same child. */
function inWordsOf(
  reader: ReferenceReader,
  base: NodeRecord,
  variant: NodeRecord,
  name: string,
  config: Config,
): Config {
  const source = configIn(base.components, name) ?? {};
  return reader.references(null, base, name, source).reduce((result, { kind, path, value }) => {
    const meant = kind === 'actor' && reader.findActor(null, variant, value as string);
    return meant && meant.id === valueAt(result, path)
      ? (withValueAt(result, path, value) as Config)
      : result;
  }, config);
}

/** Makes each record the follower of the template that was made from it. The first is the root. */
export function adoptTemplates(
  tx: Transaction,
  scope: Scope,
  ids: ReadonlyMap<string, string>,
  placedId?: string,
): void {
  const { project } = tx;
  const tree = project.tree(scope);
  const [rootId] = ids.keys();
  const explicit = explicitBranches(project, tx.components, scope, [tree.get(rootId)!]);
  const built = new Map(
    Array.from(ids.keys(), (id) => [id, builtComponents(project, scope, explicit.get(id)!)]),
  );
  // A reference can be seen to be the template's own only once its target follows a template too.
  for (const [id, templateId] of ids) tx.put(scope, { ...tree.get(id)!, templateId });
  const reader = new ReferenceReader(project, tx.components);
  for (const [id, templateId] of ids) {
    const [record, template] = [tree.get(id)!, project.templates.get(templateId)!];
    const configs = built.get(id)!;
    for (const [name, config] of scope === null ? configs : []) {
      configs.set(name, inWordsOf(reader, template, record, name, config));
    }
    relinkKeepingBuilt(tx, scope, record, template, { placed: id === placedId, built: configs });
  }
}
