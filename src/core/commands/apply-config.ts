import { formatPath } from '../components/field-values.js';
import { valueAt, withValueAt } from '../components/value-path.js';
import type { Transaction } from '../document/transaction.js';
import type { Json } from '../model/json.js';
import { sourceConfig } from '../model/linked-entries.js';
import { displayName, type Config, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { childPathTo, followChildPath } from '../references/child-paths.js';
import { ReferenceReader, type Reference } from '../references/reference-reader.js';
import { templateChain } from '../resolve/lineage.js';
import type { Redirection } from './templates-from.js';

/** The id by which `holder`'s template can mean `meant` in every copy, if there is one. */
export function templateIdFor(
  reader: ReferenceReader,
  scope: Scope,
  holder: NodeRecord,
  meant: NodeRecord,
): string | undefined {
  const { templates } = reader.project;
  const [own, wanted] = [holder, meant].map(({ templateId }) => templates.get(templateId));
  if (!own || !wanted || templates.rootOf(own) !== templates.rootOf(wanted)) return undefined;
  return reader.findActor(scope, holder, wanted.id)?.id === meant.id ? wanted.id : undefined;
}

export function outsiderRefusal(
  component: string,
  { path }: Reference,
  meant: NodeRecord,
): ProjectError {
  const params = { path: formatPath([component, ...path]), name: displayName(meant) };
  return new ProjectError('refused.outsideReference', params);
}

export interface RaisedConfig {
  readonly config: Config;
  readonly redirections: readonly Redirection[];
  /** Whether the record calls a child by another name than its template does. */
  readonly hasOwnPaths: boolean;
}

/**
 * The given fields of a record's config in its template's words. Throws for a reference to anything
 * that did not come with the record's own copy, which other copies could not have.
 */
export function configForTemplate(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  component: string,
  built: Config,
  fields?: readonly string[],
): RaisedConfig {
  const { project } = tx;
  const reader = new ReferenceReader(project, tx.components);
  const source = sourceConfig(project, record, component);
  const redirections: Redirection[] = [];
  let hasOwnPaths = false;

  const raiseActor = (reference: Reference): Json => {
    const meant = reader.findActor(scope, record, reference.value as string);
    const inherited = valueAt(source, reference.path);
    if (!meant || inherited === reference.value) return reference.value;
    const standsForInherited = templateChain(project, meant.templateId).some(
      ({ id }) => id === inherited,
    );
    const inCopy = standsForInherited && reader.findActor(scope, record, inherited as string);
    if (standsForInherited && (!inCopy || inCopy.id === meant.id)) return inherited!;
    const templateId = templateIdFor(reader, scope, record, meant);
    if (templateId === undefined) throw outsiderRefusal(component, reference, meant);
    redirections.push({ reference, templateId });
    return templateId;
  };
  const raisePath = ({ value }: Reference): Json => {
    const { templates } = project;
    const child = templates.get(followChildPath(project.tree(scope), record, value)?.templateId);
    const raised = child && childPathTo(templates, templates.get(record.templateId)!, child, value);
    hasOwnPaths ||= raised !== undefined && String(raised) !== String(value);
    return raised ?? value;
  };

  let config = built;
  for (const reference of reader.references(scope, record, component, built)) {
    const raise = reference.kind === 'actor' ? raiseActor : reference.kind === 'path' && raisePath;
    if (raise && (fields?.includes(reference.path[0] as string) ?? true)) {
      config = withValueAt(config, reference.path, raise(reference)) as Config;
    }
  }
  return { config, redirections, hasOwnPaths };
}
