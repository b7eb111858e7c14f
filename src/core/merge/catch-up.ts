import type { ComponentRegistry } from '../components/registry.js';
import { Transaction } from '../document/transaction.js';
import { followTemplates } from '../links/follow-templates.js';
import { keepLinks } from '../links/keep-links.js';
import type { IsSettled } from '../links/pass.js';
import { isStructural } from '../model/change.js';
import { jsonEqual } from '../model/json.js';
import type { ComponentEntry, NodeRecord } from '../model/record.js';
import { writeRecord } from '../versions/change-between.js';
import { allEdits, treeIn } from '../versions/scopes.js';
import type { MergeDraft } from './merge-draft.js';
import { otherSide, type SideName } from './sides.js';
import { someText } from './texts.js';

/** Nothing follows from such an edit of an actor, and it is most of what authors do. */
function differsInNumbers(a: NodeRecord | undefined, b: NodeRecord | undefined): boolean {
  if (!a || !b || isStructural({ before: a, after: b })) return false;
  if (a.name !== b.name || a.templateId !== b.templateId) return false;
  const hasText = ({ config }: ComponentEntry): boolean => someText(config, () => true);
  return jsonEqual(a.components.filter(hasText), b.components.filter(hasText));
}

/**
 * Brings one side's work up to date with the other's. The link pass is shown the merge as an edit of
 * that side's version, and leaves alone what the other side has linked already.
 */
export function catchUp(draft: MergeDraft, name: SideName, components: ComponentRegistry): void {
  const { project } = draft;
  const side = draft.sides[name];
  const other = draft.sides[otherSide(name)];

  const merged = [...draft.touched].flatMap(([scope, id]) => {
    const [before, after] = [side.record(scope, id), draft.get(scope, id)];
    const isQuiet =
      before === after || (typeof scope === 'string' && differsInNumbers(before, after));
    return isQuiet ? [] : [{ scope, id, before, after } as const];
  });
  const { settings } = project;
  for (const { scope, id, before } of merged) treeIn(project, scope).write(id, before);
  project.settings = side.project.settings;

  const tx = new Transaction(project, components);
  for (const { scope, id, after } of merged) writeRecord(tx, scope, id, after);
  if (!jsonEqual(settings, project.settings)) tx.setSettings(settings);
  project.settings = settings;

  const isLinkedByOther: IsSettled = (scope, id) => {
    const record = other.record(scope, id);
    return !!record && record.templateId === draft.get(scope, id)?.templateId;
  };
  const isAsOtherLeftIt: IsSettled = (scope, id) =>
    isLinkedByOther(scope, id) &&
    jsonEqual(other.record(scope, id)!.components, draft.get(scope, id)?.components);
  followTemplates(tx, isLinkedByOther);
  keepLinks(tx, isAsOtherLeftIt);
  for (const [scope, id] of allEdits(tx.seal())) draft.touched.set(scope, id, true);
}
