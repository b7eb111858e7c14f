import { defaultValue, visibleFields } from '../../../src/core/components/field-values.js';
import { valueAt } from '../../../src/core/components/value-path.js';
import { createProject, Editor, type FieldPath, type Target } from '../../../src/core/index.js';
import type { StartedGame } from '../../support/real-engine.js';

const SYSTEMS = [
  'CharacterController',
  'PhysicsSystem',
  'Interpolator',
  'MouseInputSystem',
  'KeyboardInputSystem',
  'MouseControlSystem',
  'KeyboardControlSystem',
  'BehaviorSystem',
  'AudioSystem',
];

/** File > New, with all of dacha's systems. */
export function newGame() {
  const editor = new Editor(createProject());
  for (const name of SYSTEMS) editor.setOption('systems', name, 'useWindow', true);
  const scene = editor.project.sceneIds[0]!;
  const add = (...components: string[]) => {
    const target = { scene, actor: editor.createActor({ sceneId: scene }) };
    for (const name of components) editor.addComponent(target, name);
    return target;
  };
  return { editor, scene, add };
}

export const configOf = (editor: Editor, target: Target, name: string) =>
  editor.project.get(target)!.components.find((entry) => entry.name === name)!.config!;

export type Edit = [path: FieldPath, value: unknown];

/** What the inspector offers in a config: each option, each tick, each + of a list that is empty. */
export function* offeredEdits(field, value, path: FieldPath = []): Generator<Edit> {
  if (field.kind === 'struct') {
    for (const [key, inner] of visibleFields(field.fields, value)) {
      yield* offeredEdits(inner, valueAt(value, [key]), [...path, key]);
    }
  } else if (field.kind === 'list') {
    if (value.length) yield* offeredEdits(field.item, value[0], [...path, 0]);
    else yield [[...path, 0], defaultValue(field.item)];
  } else if (field.kind === 'optional' && value === undefined) {
    yield [path, defaultValue(field.item)];
  } else if (field.kind === 'boolean') {
    yield [path, !value];
  } else if (field.kind === 'select' && Array.isArray(field.options)) {
    for (const option of field.options) if (option !== value) yield [path, option];
  }
}

/** Actors with a component in every form that clicks alone can reach, each click being tried once. */
export function addEveryForm({ editor, add }: ReturnType<typeof newGame>, name: string) {
  const struct = { kind: 'struct', fields: editor.components.get(name)!.fields };
  const targets: Target[] = [add(name)];
  const tried = new Set<string>();
  for (const target of targets) {
    for (const [path, value] of offeredEdits(struct, configOf(editor, target, name))) {
      const key = JSON.stringify([path, typeof value === 'object' || value]);
      if (tried.has(key)) continue;
      tried.add(key);
      const [copy] = editor.duplicate(target);
      editor.setField(copy!, name, path, value);
      targets.push(copy!);
    }
  }
  return targets;
}

/** Clicks, presses the space bar, and runs until any animation has gone round. */
export function playAround({ step }: StartedGame) {
  const types = ['mousedown', 'mouseup', 'mousemove', 'click', 'dblclick', 'mouseenter'];
  for (const type of types) window.dispatchEvent(new MouseEvent(type));
  window.dispatchEvent(new KeyboardEvent('keydown', { code: 'Space' }));
  step(12);
}
