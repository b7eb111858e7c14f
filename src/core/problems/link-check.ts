import { formatPath } from '../components/field-values.js';
import type { Editor } from '../editor/editor.js';
import { isStructural, type Change } from '../model/change.js';
import { jsonEqual } from '../model/json.js';
import { configOf, displayName, findEntry, type NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';
import { findReferencedRecord } from '../resolve/actor-reference.js';
import { allFollowers, templateChain } from '../resolve/lineage.js';
import type { ProblemCheck, RecordCheckContext } from './check.js';
import type { ProblemFix } from './problem.js';

interface Reference {
  readonly component: string;
  readonly kind: 'actor' | 'template';
  readonly id: string;
  readonly path: string;
}

const relink: ProblemFix = {
  label: { key: 'explorer.relink' },
  asks: { kind: 'template' },
  run: (editor, { targets }, templateId) => editor.replaceTemplate([...targets], templateId),
};

const unpack: ProblemFix = {
  label: { key: 'problem.unpack' },
  run: (editor, { targets: [first] }) => editor.unpack(first!),
};

function referencesIn({ components }: Editor, record: NodeRecord): Reference[] {
  const references: Reference[] = [];
  for (const entry of record.components) {
    const component = entry.name;
    components.mapReferences(component, configOf(entry), (id, kind, at) => {
      if (kind === 'actor' || kind === 'template') {
        references.push({ component, kind, id, path: formatPath([component, ...at]) });
      }
      return id;
    });
  }
  return references;
}

function checkTemplateLink({ editor, scope, record, report }: RecordCheckContext): void {
  const { project } = editor;
  const { templateId } = record;
  if (templateId && !project.templates.has(templateId)) {
    // The engine knows nothing of bases.
    const isBase = scope === null;
    const key = isBase ? 'problem.missingBase' : 'problem.missingTemplate';
    report({
      kind: 'missing-template',
      severity: isBase ? 'warning' : 'error',
      message: { key, params: { id: templateId } },
      fixes: [relink],
    });
  }
  if (scope !== null) return;
  const chain = templateChain(project, record.id);
  if (chain.at(-1)!.templateId === record.id) {
    const params = { loop: chain.map(displayName).sort().join(', ') };
    report({ kind: 'base-loop', message: { key: 'problem.baseLoop', params }, fixes: [unpack] });
  }
}

function checkActorReference(context: RecordCheckContext, { id, path }: Reference): void {
  const { editor, scope, record, watch, report } = context;
  const { project } = editor;
  const template = project.templates.get(id);
  const meant = findReferencedRecord(project, scope, record, id);
  watch((meant ?? project.tree(scope).rootOf(record)).id);
  if (template) watch(project.templates.rootOf(template).id);
  if (meant) return;
  // A template may refer to an actor of the scene that it is meant for.
  if (scope === null && project.sceneIds.some((scene) => project.tree(scene).has(id))) return;
  const params = { path, id: template ? displayName(template) : id };
  report({ kind: 'reference', message: { key: 'problem.missingActor', params } });
}

function checkOwnReferences(context: RecordCheckContext): void {
  const { editor, record, watch, report } = context;
  for (const reference of referencesIn(editor, record)) {
    const { kind, id, path } = reference;
    watch(id);
    if (kind === 'actor') {
      checkActorReference(context, reference);
    } else if (!editor.project.templates.has(id)) {
      const message = { key: 'problem.missingReference', params: { path, id } };
      report({ kind: 'reference', message });
    }
  }
}

/**
 * Missing templates, loops of bases, and references that dangle. It watches ids: each is affected
 * when its record, or any under it if it is a root, comes, goes, moves or is relinked.
 */
export function linkCheck(editor: Editor): ProblemCheck {
  let handedOn = new WeakMap<NodeRecord, Reference[]>();
  editor.registry('components').subscribe(() => (handedOn = new WeakMap()));

  /** The actor references that a template hands to its instances. */
  function inheritedReferences(template: NodeRecord): Reference[] {
    const references =
      handedOn.get(template) ??
      referencesIn(editor, template).filter(({ kind }) => kind === 'actor');
    handedOn.set(template, references);
    return references;
  }

  /** A sound reference in the template still dangles in an instance that lost the child. */
  function checkInheritedReferences(context: RecordCheckContext): void {
    const { templates } = editor.project;
    const template = context.scope !== null && templates.get(context.record.templateId);
    for (const reference of template ? inheritedReferences(template) : []) {
      if (findEntry(context.record.components, reference.component)) continue;
      context.watch(reference.id);
      if (templates.has(reference.id)) checkActorReference(context, reference);
    }
  }

  function* affected(change: Change): Generator<Target | string> {
    const { project } = editor;
    const idsOf = (scope: Scope, record: NodeRecord | undefined): string[] =>
      record ? [record.id, project.tree(scope).rootOf(record).id] : [];
    const passedOn = (template: NodeRecord | undefined): unknown =>
      template && [template.name, inheritedReferences(template)];

    for (const [scope, edits] of change.records) {
      for (const [id, edit] of edits) {
        const { before, after } = edit;
        const isSame = scope !== null || jsonEqual(passedOn(before), passedOn(after));
        if (isSame && !isStructural(edit) && before?.templateId === after?.templateId) continue;
        yield* [...idsOf(scope, before), ...idsOf(scope, after)];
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
    id: 'links',
    affected,
    record(context) {
      checkTemplateLink(context);
      checkOwnReferences(context);
      checkInheritedReferences(context);
    },
  };
}
