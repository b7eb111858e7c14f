import { html, nothing } from 'lit';
import { CircleCheck, OctagonX, TriangleAlert } from 'lucide';
import type { Editor } from '../../core/editor/editor.js';
import { allows, mayEdit } from '../../core/editor/permissions.js';
import { toMessage } from '../../core/messages/format.js';
import { displayName } from '../../core/model/record.js';
import { scopeOf } from '../../core/model/target.js';
import type { Problem, ProblemFix } from '../../core/problems/problem.js';
import { Problems } from '../../core/problems/problems.js';
import { pickAsset } from '../shared/asset-picker.js';
import { icon } from '../shared/icon.js';
import type { Panel } from '../shared/panel.js';
import { goTo } from '../shared/selection-actions.js';
import { pickTemplate } from '../shared/template-picker.js';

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

/** A fix changes all of a problem's records, so the user must be allowed to edit each. */
function mayFix(editor: Editor, { targets }: Problem): boolean {
  if (mayEdit(editor, null)) return true;
  return editor.editable && [...targets].every((target) => scopeOf(target) !== null);
}

/** What the user picks for a fix. Undefined when they dismiss the picker. */
async function ask(panel: Panel, button: Element, fix: ProblemFix): Promise<string | undefined> {
  const { asks } = fix;
  if (!asks) return '';
  if (asks.kind === 'template') return pickTemplate(panel, button, { children: true });
  const label = panel.format(toMessage(fix.label));
  return pickAsset(panel, button, { label, extensions: asks.extensions, replaced: asks.default });
}

function fixButton(panel: Panel, problem: Problem, fix: ProblemFix): unknown {
  const onClick = ({ currentTarget }: Event): unknown =>
    panel.attempt(async () => {
      const answer = await ask(panel, currentTarget as Element, fix);
      if (answer === undefined) return;
      panel.editor.service(Problems).fix(problem, fix, answer);
      // The row is about to go, and would take the focus with it.
      panel.focus();
    });
  return html`<button class="fix" part="button" @click=${onClick}>
    ${panel.format(toMessage(fix.label))}
  </button>`;
}

function problemRow(panel: Panel, problem: Problem): unknown {
  const { editor } = panel;
  const isError = problem.severity === 'error';
  const fixes = mayFix(editor, problem) ? problem.fixes : [];
  const notes = [isError && panel.t('problem.error'), describePlace(panel, problem)];
  return html`<li part="problem" data-severity=${problem.severity}>
    <button class="problem" @click=${() => panel.attempt(() => goToProblem(editor, problem))}>
      ${icon(isError ? OctagonX : TriangleAlert)}
      <span class="grow"
        >${panel.format(problem.message)}
        <span class="muted">${notes.filter(Boolean).join(' · ')}</span></span
      >
    </button>
    <div class="fixes" ?hidden=${!fixes.length}>
      ${fixes.map((fix) => fixButton(panel, problem, fix))}
    </div>
  </li>`;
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
  return html`<ul class="problems">
    ${list.slice(0, limit).map((problem) => problemRow(panel, problem))}
    <li class="fixes" ?hidden=${list.length <= limit}>
      <button class="fix" @click=${showMore}>${panel.t('explorer.showMore')}</button>
    </li>
  </ul>`;
}
