import type { ComponentRegistry } from '../components/registry.js';
import { withValueAt } from '../components/value-path.js';
import { withEntry } from '../model/linked-entries.js';
import { RecordTree } from '../model/record-tree.js';
import { findEntry, type Config, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { builtComponents } from '../resolve/build.js';
import { ReferenceReader } from './reference-reader.js';

/** The record with an entry for each actor reference that it builds, holding the id of what that means. */
function explicitRecord(reader: ReferenceReader, scope: Scope, record: NodeRecord): NodeRecord {
  let { components } = record;
  for (const [name, built] of builtComponents(reader.project, scope, record)) {
    const references = reader.references(scope, record, name, built);
    const actors = references.filter(({ kind }) => kind === 'actor');
    if (!actors.length) continue;
    const config = actors.reduce((result, { path, value }) => {
      const meant = reader.findActor(scope, record, value as string);
      return meant ? (withValueAt(result, path, meant.id) as Config) : result;
    }, built);
    const entry = findEntry(components, name);
    components = withEntry(
      components,
      name,
      entry ? { ...entry, config } : { name, config, own: [] },
    );
  }
  return components === record.components ? record : { ...record, components };
}

/**
 * Branches in a tree of their own, with references that no longer depend on the copy around them.
 * What is copied from it can go anywhere, and still tell what it referred to.
 */
export function explicitBranches(
  project: ProjectReader,
  components: ComponentRegistry,
  scope: Scope,
  roots: readonly NodeRecord[],
): RecordTree {
  const reader = new ReferenceReader(project, components);
  const tree = new RecordTree();
  for (const record of roots.flatMap((root) => project.tree(scope).branch(root))) {
    tree.write(record.id, explicitRecord(reader, scope, record));
  }
  return tree;
}
