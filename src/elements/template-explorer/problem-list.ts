import { html, nothing } from 'lit';
import { CircleCheck, TriangleAlert } from 'lucide';
import type { Editor } from '../../core/editor/editor.js';
import { displayName } from '../../core/model/record.js';
import { scopeOf } from '../../core/model/target.js';
import type { Problem, ProblemKind } from '../../core/problems/problem.js';
import { Problems } from '../../core/problems/problems.js';
import { icon } from '../shared/icon.js';
import type { Panel } from '../shared/panel.js';
import { allows, mayEdit } from '../../core/editor/permissions.js';
import { goTo, replaceWith } from '../shared/selection-actions.js';
import type { StringKey } from '../strings/strings.js';

type Remedy = [label: StringKey, fix: (button: Element) => unknown];

function describePlace(panel: Panel, { targets, sceneId }: Problem): string {
  const { project } = panel.editor;
  const [first] = targets;
  const record = first && project.get(first);
  const scope = first && scopeOf(first);
  const scene = project.scenes.get(sceneId ?? scope);
  const steps = [scene, record].flatMap((step) => (step ? displayName(step) : []));
  const names = (scope === null ? [panel.t('explorer.templates'), ...steps] : steps).join(' › ');
  return targets.size > 1 ? panel.t('action.andMore', { names, count: targets.size - 1 }) : names;
}

/** With nothing selected, the inspector shows the project's settings. */
function goToProblem(editor: Editor, problem: Problem): void {
  if (problem.sceneId) editor.showScene(problem.sceneId);
  const isActor = (target: object): boolean => 'scene' in target;
  const all = [...problem.targets].filter((target) => editor.project.get(target));
  // The inspector edits actors or templates, not both at once.
  const targets = all.filter((target) => isActor(target) === isActor(all[0]!));
  const [first] = targets;
  goTo(editor, targets);
  if (!first || ('template' in first && !allows(editor, 'tabs', 'templates'))) return;
  editor.request({ action: 'reveal', targets });
  if (isActor(first)) editor.request({ action: 'frame', targets });
}

function remedy(panel: Panel, { kind, targets, sceneId }: Problem): Remedy | undefined {
  const { editor } = panel;
  const [first] = targets;
  if (!mayEdit(editor, first ? scopeOf(first) : '')) return undefined;
  const repair = (): void =>
    editor.transact('repair', () => {
      for (const target of sceneId ? [{ scene: sceneId }] : targets) editor.repair(target);
    });
  const remedies: Partial<Record<ProblemKind, Remedy>> = {
    'missing-template': ['explorer.relink', (button) => replaceWith(panel, button, [...targets])],
    'base-loop': ['action.unpack', () => editor.unpack(first!)],
    'repeated-id': ['explorer.repair', repair],
    'missing-lists': ['explorer.repair', repair],
    'start-scene': [
      'explorer.useFirstScene',
      () => editor.setStartScene(editor.project.sceneIds[0] ?? editor.createScene()),
    ],
  };
  return remedies[kind];
}

/** The first `limit` problems, each a button that leads to its place. */
export function problemList(panel: Panel, limit: number, showMore: () => void): unknown {
  const { editor } = panel;
  const { list, checking } = editor.service(Problems);
  if (!list.length) {
    return html`<div class="empty">
      ${checking ? nothing : icon(CircleCheck)}
      ${panel.t(checking ? 'explorer.checking' : 'explorer.noProblems')}
    </div>`;
  }
  const renderProblem = (problem: Problem): unknown => {
    const [label, fix] = remedy(panel, problem) ?? [];
    const onFix = ({ currentTarget }: Event): unknown =>
      panel.attempt(async () => {
        await fix!(currentTarget as Element);
        // The row is about to go, and would take the focus with it.
        panel.focus();
      });
    return html`<li part="problem">
      <button class="problem" @click=${() => panel.attempt(() => goToProblem(editor, problem))}>
        ${icon(TriangleAlert)}
        <span class="grow"
          >${panel.format(problem.message)}
          <span class="muted">${describePlace(panel, problem)}</span></span
        >
      </button>
      ${label && html`<button class="fix" part="button" @click=${onFix}>${panel.t(label)}</button>`}
    </li>`;
  };
  return html`<ul class="problems">
    ${list.slice(0, limit).map(renderProblem)}
    <li ?hidden=${list.length <= limit}>
      <button class="fix" @click=${showMore}>${panel.t('explorer.showMore')}</button>
    </li>
  </ul>`;
}
