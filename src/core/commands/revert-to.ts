import { parseWithNumbers } from '../file/parse-project.js';
import { serializeProject } from '../file/serialize-project.js';
import { jsonEqual } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import type { NodeRecord } from '../model/record.js';
import type { Transaction } from '../document/transaction.js';

/** What `tree` must hold under each id to equal `wanted`. Undefined is a record that must go. */
function differences(tree: RecordTree, wanted: RecordTree): Map<string, NodeRecord | undefined> {
  const found = new Map<string, NodeRecord | undefined>();
  for (const { id } of tree.values()) {
    if (!wanted.has(id)) found.set(id, undefined);
  }
  for (const record of wanted.values()) {
    if (!jsonEqual(tree.get(record.id), record)) found.set(record.id, record);
  }
  return found;
}

/** A version that was read apart has stand-ins of its own for the numbers that no double holds. */
function withNumbersOf({ numbers }: Project, version: Project): Project {
  const agrees = version.numbers === numbers || !version.numbers.size;
  return agrees ? version : parseWithNumbers(serializeProject(version), numbers);
}

/** Makes the project equal to another version of it, and writes only what differs. */
export function revertTo(tx: Transaction, given: Project): void {
  const { project } = tx;
  const version = withNumbersOf(project, given);
  tx.mayAddDamage = true;
  const scopes = new Set([null, ...project.sceneIds, ...version.sceneIds]);
  for (const [id, scene] of differences(project.scenes, version.scenes)) tx.putScene(id, scene);
  for (const scope of scopes) {
    for (const [id, record] of differences(project.tree(scope), version.tree(scope))) {
      if (record) tx.put(scope, record);
      else tx.remove(scope, id);
    }
  }
  if (!jsonEqual(project.settings, version.settings)) tx.setSettings(version.settings);
  // That version has its links as they were, and the link pass must not improve on them.
  tx.seal();
}
