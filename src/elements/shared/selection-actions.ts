import type { Editor } from '../../core/editor/editor.js';
import { TargetSet } from '../../core/editor/target-set.js';
import { displayName } from '../../core/model/record.js';
import type { Target } from '../../core/model/target.js';
import { announce } from '../../tools/announce.js';
import { askFirst } from './ask-first.js';
import { confirmDeletion } from './confirm-deletion.js';
import type { EditorHost } from './editor-host.js';
import type { Anchor } from './popup.js';
import { pickTemplate } from './template-picker.js';

/** Selects the targets, and shows the scene of the first unless some are in view already. */
export function goTo(editor: Editor, targets: Iterable<Target>): void {
  const selection = new TargetSet(targets);
  const [first] = selection;
  if (first && 'scene' in first) {
    const { sceneId = first.scene } = editor.view.state;
    editor.showScene(selection.idsIn(sceneId).size ? sceneId : first.scene);
  }
  editor.select(selection);
}

/** Locks or hides the targets, or frees them when all of them already are. */
export function toggleMark(editor: Editor, mark: 'locked' | 'hidden', targets: TargetSet): void {
  const marked = editor.view.state[mark];
  const isOn = targets.targets.every((target) => marked.has(target));
  editor.view.set({ [mark]: isOn ? marked.without(targets) : marked.with(targets) });
  announce(editor, isOn ? `action.${mark}Off` : `action.${mark}On`);
}

/** Asks for a template, and makes the targets follow it. */
export async function replaceWith(
  panel: EditorHost,
  anchor: Anchor,
  targets: readonly Target[],
): Promise<void> {
  const { editor } = panel;
  const current = editor.project.get(targets[0]!)?.templateId;
  const children = !editor.project.templates.has(current!);
  const id = await pickTemplate(panel, anchor, { current, children });
  if (id === undefined) return;
  const name = displayName(editor.project.templates.get(id)!);
  askFirst(
    panel,
    'replace',
    () => editor.replaceTemplate(targets, id),
    () => announce(editor, 'action.didReplace', { name }),
  );
}

/** Asks first where templates would go, or references break. */
export async function deleteTargets(panel: EditorHost, targets: TargetSet): Promise<void> {
  const { editor } = panel;
  const templateIds = [...targets.idsIn(null)];
  const remove = (): void => editor.delete(targets);
  const done = (): void => announce(editor, 'action.didDelete', { count: targets.size });
  if (templateIds.length && !(await confirmDeletion(panel, templateIds))) return;
  // That question has named all that the templates' going breaks.
  if (templateIds.length < targets.size) return askFirst(panel, 'delete', remove, done);
  editor.transact('delete', remove, { broken: 'allow' });
  done();
}
