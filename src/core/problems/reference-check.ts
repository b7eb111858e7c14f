import { formatPath, mapValues } from '../components/field-values.js';
import type { Editor } from '../editor/editor.js';
import { isStructural, staysAtTop, type Change } from '../model/change.js';
import { jsonEqual, type Json } from '../model/json.js';
import { configOf, displayName, findEntry, type Config, type NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';
import { candidatesIn } from '../references/candidates.js';
import { ReferenceReader, type Reference } from '../references/reference-reader.js';
import { builtComponents } from '../resolve/build.js';
import { allFollowers } from '../resolve/lineage.js';
import type { ProblemCheck, RecordCheckContext } from './check.js';

/** Whether a value holds an object with this id, as a list of states or of layers does. */
function declaresId(value: Json, id: Json): boolean {
  let isFound = false;
  mapValues(value, undefined, (inner, _, path) => {
    isFound ||= inner === id && path.at(-1) === 'id';
    return inner;
  });
  return isFound;
}

function watchNamed({ editor, watch }: RecordCheckContext, id: string): void {
  const { templates } = editor.project;
  const template = templates.get(id);
  watch(id);
  if (template) watch(templates.rootOf(template).id);
}

function checkReference(
  { editor, scope, record, watch, report }: RecordCheckContext,
  reader: ReferenceReader,
  component: string,
  config: Config,
  reference: Reference,
): void {
  const { project } = editor;
  const { kind, value } = reference;
  const id = String(value);
  const path = formatPath([component, ...reference.path]);
  const dangles = (key: string, name = id): void =>
    report({ kind: 'reference', message: { key, params: { path, id: name } } });
  const meant = reader.meaning(scope, record, reference);
  const named = project.templates.get(id);

  if (kind === 'actor') {
    watch((meant ?? project.tree(scope).rootOf(record)).id);
    if (!meant) dangles('problem.missingActor', named ? displayName(named) : id);
  } else if (kind === 'path') {
    watch(project.tree(scope).rootOf(record).id);
    // One dead child is one problem, however many frames set it.
    const params = { component, path: typeof value === 'string' ? value : value.join('.') };
    if (!meant) report({ kind: 'reference', message: { key: 'problem.deadPath', params } });
  } else if (kind === 'lost') {
    if (!declaresId(config, id) && !declaresId(project.settings, id)) dangles('problem.lostId');
  } else if (kind === 'template' && !named) {
    dangles('problem.missingReference');
  } else if (kind === 'template' && named) {
    // Our own runtime finds the children that defined fields name, so only inferred ones are sure to fail.
    const inner = project.templates
      .branch(named)
      .flatMap((member) => reader.innerReferences(member));
    if (inner.some(({ isInferred }) => isInferred))
      dangles('problem.spawnedReference', displayName(named));
  }
}

/**
 * References and animation paths that lead nowhere. It watches ids: each is affected when its record,
 * or any under it if it is a root, comes, goes, moves or is renamed or relinked.
 */
export function referenceCheck(editor: Editor): ProblemCheck {
  let cached: { revision: number; reader: ReferenceReader } | undefined;
  function currentReader(): ReferenceReader {
    const { revision, project, components } = editor;
    if (cached?.revision !== revision)
      cached = { revision, reader: new ReferenceReader(project, components) };
    return cached.reader;
  }

  /** What a template's copies, and those who spawn it, depend on. */
  const passedOn = (template: NodeRecord | undefined): unknown =>
    template?.components
      .map((entry) => [
        candidatesIn(entry.name, configOf(entry), editor.components.get(entry.name)?.fields),
        entry.refs ?? null,
      ])
      .filter(([candidates]) => (candidates as unknown[]).length);

  function* affected(change: Change): Generator<Target | string> {
    const { project } = editor;
    const idsOf = (scope: Scope, record: NodeRecord | undefined): string[] =>
      record ? [record.id, project.tree(scope).rootOf(record).id] : [];
    yield* change.scenes.keys();
    for (const [scope, edits] of change.records) {
      for (const [id, edit] of edits) {
        const { before, after } = edit;
        const refersAlike =
          before?.templateId === after?.templateId &&
          (scope !== null || jsonEqual(passedOn(before), passedOn(after)));
        if (refersAlike && !isStructural(edit) && before?.name === after?.name) continue;
        yield* [...idsOf(scope, before), ...idsOf(scope, after)];
        if (refersAlike && staysAtTop(edit)) continue;
        // What lies under it may have entered or left an instance.
        if (before && after && before.parentId !== after.parentId) {
          for (const member of project.tree(scope).branch(after)) yield targetIn(scope, member.id);
        }
        for (const [where, follower] of scope === null ? allFollowers(project, id) : []) {
          yield* idsOf(where, follower);
          yield targetIn(where, follower.id);
        }
      }
    }
  }

  return {
    id: 'references',
    affected,
    record(context) {
      const { scope, record } = context;
      const reader = currentReader();
      const template = editor.project.templates.get(record.templateId);
      for (const [component, config] of builtComponents(editor.project, scope, record)) {
        const isInherited = !findEntry(record.components, component);
        for (const reference of reader.references(scope, record, component, config)) {
          watchNamed(context, String(reference.value));
          // What is wrong in the template is listed there. A copy that lost a child is a case of its own.
          const dependsOnCopy = reference.kind === 'actor' || reference.kind === 'path';
          if (isInherited && dependsOnCopy)
            context.watch(editor.project.templates.rootOf(template!).id);
          if (!isInherited || (dependsOnCopy && reader.meaning(null, template!, reference))) {
            checkReference(context, reader, component, config, reference);
          }
        }
      }
    },
  };
}
