import type { ProblemCheck, ProblemFix, Target } from '../../../core/index.js';
import { livePath, readPath, splitPath, type AnimationState } from '../../../runtime/index.js';
import type { animationStrings } from '../strings.js';
import { pathsOf } from './frame-edits.js';
import { descend } from './properties.js';
import { puppetOf, type Puppet } from './puppet.js';
import { setInitial } from './state-edits.js';
import { listAt } from './stored.js';
import { subjectAt, targetIn } from './subject.js';

type Finding = [
  key: keyof typeof animationStrings,
  params?: Record<string, string>,
  fix?: ProblemFix,
];

const KNOWN = ['Transform', 'Sprite', 'Mesh', 'Shape', 'BitmapText', 'Collider'];

/** Whether we know every live property there. A mesh's material is the game's own. */
export const isWhollyKnown = (component: string, property: readonly string[]): boolean =>
  KNOWN.includes(component) && property[0] !== 'material';

/** The paths that a state's groups and conditions read. */
export function pathsReadBy({ axes, transitions }: AnimationState): string[] {
  const operands = transitions
    .flatMap(({ conditions }) => conditions)
    .flatMap((condition) => (condition.type === 'comparator' ? condition.operands : []));
  return [...axes, ...operands.map(({ path }) => path)].flatMap((path) => path?.join('.') || []);
}

/** A missing child is left to the check of references. */
export function pathFinding(root: Puppet, path: string): Finding | undefined {
  const { children, component, property } = splitPath(path);
  const actor = descend(root, children);
  if (!actor || component === undefined) return undefined;
  const values = actor.component(component);
  if (!values) return ['animation.noComponent', { path, component }];
  if (!isWhollyKnown(component, property) || readPath(root, path) !== undefined) return undefined;
  const live = livePath(component, values, property.join('.'));
  if (live !== property.join('.')) return ['animation.storedName', { path, live }];
  return ['animation.noProperty', { path, component }];
}

const repeatsId = (items: readonly { id: string }[]): boolean =>
  new Set(items.map(({ id }) => id)).size < items.length;

function* stateFindings(state: AnimationState): Generator<Finding> {
  const { name, transitions, axes, clips } = state;
  if (repeatsId(transitions) || transitions.some(({ conditions }) => repeatsId(conditions))) {
    yield ['animation.repeatedTransition', { name }];
  }
  if (clips.length > 1 && axes.some((path) => !path.join(''))) yield ['animation.noAxis', { name }];
}

const startWithFirst: ProblemFix = {
  label: 'animation.startWithFirst',
  run(editor, { targets }) {
    for (const target of targets) {
      const subject = subjectAt(editor, target);
      if (subject?.states[0]) setInitial(subject, subject.states[0]);
    }
  },
};

/** What keeps an animation from playing as it was meant to. What crashes the engine is listed already. */
export const animationCheck: ProblemCheck = {
  id: 'animations',

  record({ editor, scope, record, report, read }) {
    if (!record.components.some(({ name }) => name === 'Animatable')) return;
    const subject = subjectAt(editor, targetIn(scope, record.id));
    if (!subject) return;
    const { config, states } = subject;
    const findings: Finding[] = states.flatMap((state) => [...stateFindings(state)]);
    if (states.length && !states.some(({ id }) => id === config.initialState)) {
      findings.push(['animation.noInitial', {}, startWithFirst]);
    }
    if (states.length < listAt(config, 'states').length) findings.push(['animation.dropped']);
    if (repeatsId(states)) findings.push(['animation.repeatedState']);

    const root = puppetOf(subject);
    const paths = states.flatMap((state) => [
      ...state.clips.flatMap(pathsOf),
      ...pathsReadBy(state),
    ]);
    for (const path of new Set(paths)) {
      const templateId = descend(root, splitPath(path).children)?.node?.templateId;
      if (templateId !== undefined) read({ template: templateId });
      const finding = pathFinding(root, path);
      if (finding) findings.push(finding);
    }
    for (const [key, params, fix] of findings) {
      report({ kind: 'animation', message: { key, params }, fixes: fix && [fix] });
    }
  },

  *affected({ records }, { project }): Generator<Target> {
    for (const [scope, edits] of records) {
      const parents = new Set<string | null | undefined>();
      for (const { before, after } of edits.values())
        parents.add(before?.parentId).add(after?.parentId);
      for (const id of parents) {
        const parent = project.tree(scope).get(id);
        if (!parent) continue;
        parents.add(parent.parentId);
        if (parent.components.some(({ name }) => name === 'Animatable'))
          yield targetIn(scope, parent.id);
      }
    }
  },
};
