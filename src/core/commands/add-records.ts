import { acceptStruct } from '../components/edit.js';
import type { Transaction } from '../document/transaction.js';
import { instantiate } from '../links/inherit.js';
import { isObject } from '../model/json.js';
import type { NodeRecord } from '../model/record.js';
import { toStoredValue } from '../model/stored-value.js';
import { targetIn, type Scope } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { builtComponent } from '../resolve/build.js';
import { placementOf } from '../resolve/matrix.js';
import { setEntry, writeConfig } from '../writes/components.js';
import { append, refuseLoop } from '../writes/tree.js';
import { checkName, requireParent, requireRecord } from './lookup.js';
import { setData } from './set-data.js';

/** An actor or a template for `addRecords` to make. */
export interface NewRecord {
  /** By default a new one. An id that is taken is refused. */
  readonly id?: string;
  /** By default its template's. It need not differ from its siblings' names. */
  readonly name?: string;
  readonly parentId?: string | null;
  /** Makes it an instance, or among templates a linked copy, with the template's children. */
  readonly templateId?: string;
  /**
   * Fields by component, over the template's or else over the defaults. The Transform is in the
   * parent's space.
   */
  readonly components?: Readonly<Record<string, object>>;
  /** By key, what `setData` would store. */
  readonly data?: Readonly<Record<string, unknown>>;
}

function addBare(tx: Transaction, scope: Scope, wanted: NewRecord): NodeRecord {
  const { project } = tx;
  const { id, parentId = null, templateId } = wanted;
  requireParent(project, scope, parentId);
  if (id !== undefined && (!id || project.tree(scope).has(id))) {
    throw new ProjectError('refused.takenId', { id });
  }
  const name = wanted.name === undefined ? undefined : checkName(wanted.name);
  if (templateId === undefined) {
    return append(tx, scope, { id, parentId, name: name ?? (scope ? 'Actor' : 'Template') });
  }
  const template = requireRecord(project, null, templateId);
  if (scope === null && parentId !== null) refuseLoop(project, template, parentId);
  return instantiate(tx, scope, template, { id, parentId, name: name ?? template.name });
}

function setFields(tx: Transaction, scope: Scope, id: string, name: string, value: object): void {
  const { project, components } = tx;
  const record = project.tree(scope).get(id)!;
  const fields = toStoredValue(value, -1);
  if (!isObject(fields)) throw new ProjectError('refused.configNotObject', { component: name });
  const built = builtComponent(project, scope, record, checkName(name));
  const start = built ?? components.defaults(name, project);
  const config = { ...start, ...fields };
  acceptStruct(components.get(name)?.fields ?? {}, start, config, [name]);
  // As when it is placed, an instance's Transform is its own, whole.
  if (name === 'Transform') {
    setEntry(tx, scope, record, name, { name, config: { ...config, ...placementOf(config) } });
  } else {
    writeConfig(tx, scope, record, name, config);
  }
}

export function addRecords(tx: Transaction, scope: Scope, records: Iterable<NewRecord>): string[] {
  return Array.from(records, (wanted) => {
    const { id } = addBare(tx, scope, wanted);
    for (const [name, fields] of Object.entries({ Transform: {}, ...wanted.components })) {
      setFields(tx, scope, id, name, fields);
    }
    for (const [key, value] of Object.entries(wanted.data ?? {})) {
      setData(tx, targetIn(scope, id), key, value);
    }
    return id;
  });
}
