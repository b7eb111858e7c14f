import {
  mayEdit,
  type Config,
  type Editor,
  type SceneNode,
  type SceneSource,
  type Scope,
  type Target,
} from '../../../core/index.js';
import { animationStates, type AnimationState } from '../../../runtime/index.js';

/** A selection larger than this is not searched for an animated actor. */
const MOST_SELECTED = 50;

/** An actor or a template, with the tree that it is in. */
export interface Located {
  readonly editor: Editor;
  readonly target: Target;
  readonly scope: Scope;
  readonly source: SceneSource;
  readonly node: SceneNode;
}

/** An actor or a template that has an Animatable, as it is at one moment. */
export interface Subject extends Located {
  readonly config: Config;
  readonly states: readonly AnimationState[];
}

export const targetIn = (scope: Scope, id: string): Target =>
  scope === null ? { template: id } : { scene: scope, actor: id };

export function locate(editor: Editor, target: Target): Located | undefined {
  const node = editor.project.get(target);
  const scope = 'template' in target ? null : target.scene;
  return node && { editor, target, scope, source: editor.resolver(scope), node };
}

export function subjectAt(editor: Editor, target: Target): Subject | undefined {
  const at = locate(editor, target);
  const config = at?.source.component(at.node, 'Animatable');
  return config && { ...at!, config, states: animationStates(config) };
}

function subjectAround(editor: Editor, target: Target): Subject | undefined {
  const at = locate(editor, target);
  if (!at) return undefined;
  const { parentId } = at.node;
  const own = subjectAt(editor, target);
  return own || parentId === null ? own : subjectAround(editor, targetIn(at.scope, parentId));
}

/** The animated actor that is selected, or that all of the selection is part of. */
export function selectedSubject(editor: Editor): Subject | undefined {
  const { targets } = editor.selection;
  if (targets.length > MOST_SELECTED) return undefined;
  const [first, ...others] = targets.map((target) => subjectAround(editor, target));
  return others.every((other) => other?.node === first?.node) ? first : undefined;
}

/** Whether the viewport shows it. A template is shown only while it is open. */
export function isOnStage({ editor, scope, node }: Located): boolean {
  return !editor.view.state.live && editor.scope === scope && !!editor.stage?.node(node.id);
}

export function mayAnimate({ editor, scope }: Located): boolean {
  const { components } = editor.view.state.allowed;
  return mayEdit(editor, scope) && (components?.includes('Animatable') ?? true);
}
