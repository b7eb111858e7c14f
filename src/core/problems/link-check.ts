import { listedFields, staleFields } from '../model/linked-entries.js';
import { displayName, findEntry } from '../model/record.js';
import { targetIn } from '../model/target.js';
import { followersOf, templateChain } from '../resolve/lineage.js';
import { comparedSource } from '../resolve/stand-ins.js';
import type { ProblemCheck, RecordCheckContext } from './check.js';
import type { ProblemFix } from './problem.js';

const relink: ProblemFix = {
  label: { key: 'explorer.relink' },
  asks: { kind: 'template' },
  run: (editor, { targets }, templateId) => editor.replaceTemplate([...targets], templateId),
};

const unpack: ProblemFix = {
  label: { key: 'problem.unpack' },
  run: (editor, { targets: [first] }) => editor.unpack(first!),
};

const settle = (component: string, how: 'follow' | 'keep'): ProblemFix => ({
  label: { key: `problem.${how}` },
  run(editor, { targets }) {
    for (const target of [...targets]) editor.settleCopy(target, component, how);
  },
});

function checkMissingTemplate({
  editor,
  scope,
  record,
  read,
  watch,
  report,
}: RecordCheckContext): void {
  const { templates } = editor.project;
  const { templateId, parentId } = record;
  if (!templateId || templates.has(templateId)) return;
  watch(`template:${templateId}`);
  // The children that a missing template brought are mended along with it.
  const parent = parentId === null ? undefined : read(targetIn(scope, parentId));
  if (parent?.templateId && !read({ template: parent.templateId })) return;
  // The engine knows nothing of bases.
  const isBase = scope === null;
  report({
    kind: 'missing-template',
    severity: isBase ? 'warning' : 'error',
    message: {
      key: isBase ? 'problem.missingBase' : 'problem.missingTemplate',
      params: { id: templateId },
    },
    fixes: [relink],
  });
}

function checkBaseLoop({ editor, record, read, report }: RecordCheckContext): void {
  const chain = templateChain(editor.project, record.id);
  for (const { id } of chain.slice(1)) read({ template: id });
  if (chain.at(-1)!.templateId !== record.id) return;
  const params = { loop: chain.map(displayName).sort().join(', ') };
  report({ kind: 'base-loop', message: { key: 'problem.baseLoop', params }, fixes: [unpack] });
}

/** Copies that differ from their source without being own, because another tool edited one and not the other. */
function checkCopies({ editor, scope, record, read, report }: RecordCheckContext): void {
  const linked = record.components.filter(listedFields);
  const template =
    (scope === null || linked.length > 0) &&
    record.templateId &&
    read({ template: record.templateId });
  if (!template) return;
  const differs = (key: string, component: string, fields: string, fixes: ProblemFix[]): void =>
    report({
      kind: 'stale-copy',
      message: { key, params: { component, fields, name: displayName(template), id: template.id } },
      fixes,
    });

  for (const entry of linked) {
    const { name } = entry;
    const fixes = [settle(name, 'follow'), settle(name, 'keep')];
    const source = comparedSource(editor.project, scope, record, name);
    const stale = source ? staleFields(entry, source) : [];
    if (!source) differs('problem.staleComponent', name, '', fixes);
    else if (stale.length) differs('problem.staleCopy', name, stale.join(', '), fixes);
  }
  for (const { name } of scope === null ? template.components : []) {
    if (!findEntry(record.components, name))
      differs('problem.lackedComponent', name, '', [settle(name, 'follow')]);
  }
}

/** Missing templates, loops of bases, and copies that have parted from their templates. */
export const linkCheck: ProblemCheck = {
  id: 'links',
  *affected(change, { project }) {
    for (const [id, { before, after }] of change.records.get(null) ?? []) {
      if (!before) yield `template:${id}`;
      if (after) continue;
      for (const [scope, follower] of followersOf(project, [id]))
        yield targetIn(scope, follower.id);
    }
  },
  record(context) {
    checkMissingTemplate(context);
    if (context.scope === null) checkBaseLoop(context);
    checkCopies(context);
  },
};
