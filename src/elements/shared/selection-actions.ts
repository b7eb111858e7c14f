import type { PasteDestination } from '../../core/commands/clipboard.js';
import type { Editor } from '../../core/editor/editor.js';
import { allows, mayEdit, mayEditSelection } from '../../core/editor/permissions.js';
import { TargetSet } from '../../core/editor/target-set.js';
import { displayName } from '../../core/model/record.js';
import { scopeOf, type Target } from '../../core/model/target.js';
import { isInheritedChild } from '../../core/resolve/lineage.js';
import type { Point } from '../../core/resolve/matrix.js';
import { announce } from '../../tools/announce.js';
import type { StringKey } from '../strings/strings.js';
import { besideSelection, copyFromMenu, mayPaste, pasteFromMenu, stageTop } from './clipboard.js';
import { confirmDeletion } from './confirm-deletion.js';
import type { MenuGroups, MenuItem } from './menu.js';
import type { Panel } from './panel.js';
import type { Anchor } from './popup.js';
import type { Shortcuts } from './shortcuts.js';
import { pickTemplate } from './template-picker.js';

export { announce };

/** Selects the targets, and shows the scene of the first unless some are in view already. */
export function goTo(editor: Editor, targets: Iterable<Target>): void {
  const selection = new TargetSet(targets);
  const [first] = selection;
  if (first && 'scene' in first) {
    const { sceneId = '' } = editor.view.state;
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
  panel: Panel,
  anchor: Anchor,
  targets: readonly Target[],
): Promise<void> {
  const { editor } = panel;
  const current = editor.project.get(targets[0]!)?.templateId;
  const children = !editor.project.templates.has(current!);
  const id = await pickTemplate(panel, anchor, { current, children });
  if (id === undefined) return;
  editor.replaceTemplate(targets, id);
  announce(editor, 'action.didReplace', { name: displayName(editor.project.templates.get(id)!) });
}

function findUsages(editor: Editor, template: string): void {
  const found = editor.usages(template);
  const name = displayName(editor.project.templates.get(template)!);
  if (!found.length) return editor.notify({ key: 'action.noUsages', params: { name } });
  goTo(editor, found);
  editor.request({ action: 'usages', targets: [{ template }] });
  announce(editor, 'explorer.usages', { name, count: found.length });
}

async function deleteSelection(panel: Panel): Promise<void> {
  const { editor } = panel;
  const { selection } = editor;
  const templateIds = [...selection.idsIn(null)];
  if (templateIds.length && !(await confirmDeletion(panel, templateIds))) return;
  editor.delete(selection);
  announce(editor, 'action.didDelete', { count: selection.size });
}

/** Selects what was just made, and lets the user name it. */
function nameNew(editor: Editor, target: Target): void {
  goTo(editor, [target]);
  editor.request({ action: 'rename', targets: [target] });
}

export function menuItem(
  panel: Panel,
  key: StringKey,
  run: () => unknown,
  shortcut?: string,
): MenuItem {
  return { label: panel.t(key), run, shortcut };
}

/** The keys of the items that have one. */
export function shortcutsOf(panel: Panel, items: readonly (MenuItem | false)[]): Shortcuts {
  const shortcuts: Record<string, () => void> = {};
  for (const item of items) {
    if (item && item.shortcut) shortcuts[item.shortcut] = () => void panel.attempt(item.run);
  }
  return shortcuts;
}

/** Duplicate, Rename, Delete, Frame, Lock and Hide. Each is false where it does not apply. */
function basicActions(panel: Panel): (MenuItem | false)[] {
  const { editor } = panel;
  const { selection, scope } = editor;
  const { targets } = selection;
  const edits = mayEditSelection(editor);
  const isOnStage = scope !== undefined && selection.idsIn(scope).size > 0;
  const duplicate = (): void => {
    editor.select(editor.duplicate(selection));
    announce(editor, 'action.didDuplicate', { count: editor.selection.size });
  };
  const request = (action: 'rename' | 'frame', shortcut?: string): MenuItem =>
    menuItem(panel, `action.${action}`, () => editor.request({ action, targets }), shortcut);
  const mark = (name: 'locked' | 'hidden', shortcut: string): MenuItem => ({
    ...menuItem(panel, `action.${name}`, () => toggleMark(editor, name, selection), shortcut),
    get checked() {
      return targets.every((target) => editor.view.state[name].has(target));
    },
  });
  return [
    edits && menuItem(panel, 'action.duplicate', duplicate, '$mod+d'),
    edits && targets.length === 1 && request('rename', 'F2'),
    edits && {
      ...menuItem(panel, 'action.delete', () => deleteSelection(panel), 'Delete'),
      danger: true,
    },
    isOnStage && request('frame'),
    isOnStage && mark('locked', '$mod+Shift+l'),
    isOnStage && mark('hidden', '$mod+Shift+h'),
  ];
}

export function selectionShortcuts(panel: Panel): Shortcuts {
  const shortcuts = shortcutsOf(panel, basicActions(panel));
  const remove = shortcuts.Delete;
  return { ...shortcuts, ...(remove && { Backspace: remove, '$mod+Backspace': remove }) };
}

function templateActions(panel: Panel, anchor: Anchor): (MenuItem | false)[] {
  const { editor } = panel;
  const { project, selection } = editor;
  const { targets } = selection;
  const [first] = targets;
  if (!first || editor.view.state.live) return [];
  const designs = mayEdit(editor, null);
  const linked = targets.filter((target) => project.get(target)?.templateId);
  // A child that came with its parent is unpacked and replaced with it.
  const roots = linked.filter((target) => {
    const scope = scopeOf(target);
    const record = project.get(target)!;
    const isCarried = isInheritedChild(project, project.tree(scope), record);
    return !isCarried || !selection.idsIn(scope).has(record.parentId!);
  });
  const id = 'template' in first ? first.template : project.get(first)?.templateId;
  const template = targets.length === 1 && project.templates.get(id)?.id;
  const unpack = (): void => {
    editor.transact('unpack', () => roots.forEach((target) => editor.unpack(target)));
    announce(editor, 'action.didUnpack');
  };
  return [
    !!template &&
      allows(editor, 'tabs', 'templates') &&
      menuItem(panel, 'action.open', () => editor.openTemplate(template)),
    !!template && menuItem(panel, 'action.usages', () => findUsages(editor, template)),
    designs &&
      !selection.idsIn(null).size &&
      menuItem(panel, 'action.makeTemplate', () =>
        nameNew(editor, { template: editor.createTemplateFrom(selection) }),
      ),
    designs &&
      !!template &&
      'template' in first &&
      menuItem(panel, 'action.variant', () =>
        nameNew(editor, { template: editor.createVariant(template) }),
      ),
    mayEditSelection(editor) &&
      roots.length > 0 &&
      menuItem(panel, 'action.replace', () => replaceWith(panel, anchor, roots)),
    designs && roots.length > 0 && menuItem(panel, 'action.unpack', unpack),
  ];
}

/** What can be done with the selection. With none, a paste goes to `top`. `at` is in the world. */
export function selectionMenu(
  panel: Panel,
  anchor: Anchor,
  top: PasteDestination = stageTop(panel.editor),
  at?: Point,
): MenuGroups {
  const { editor } = panel;
  const { targets } = editor.selection;
  const [duplicate, rename, remove, ...onStage] = basicActions(panel);
  const paste = (key: StringKey, to: PasteDestination, shortcut?: string): MenuItem | false =>
    mayPaste(editor, to) && menuItem(panel, key, () => pasteFromMenu(panel, to, at), shortcut);
  return [
    [
      !!remove && menuItem(panel, 'action.cut', () => copyFromMenu(panel, true), '$mod+x'),
      targets.length > 0 &&
        !editor.view.state.live &&
        menuItem(panel, 'action.copy', () => copyFromMenu(panel, false), '$mod+c'),
      at
        ? paste('action.pasteHere', top)
        : paste('action.paste', besideSelection(editor, top), '$mod+v'),
      targets.length === 1 && paste('action.pasteInside', targets[0]!),
      duplicate,
      rename,
    ],
    templateActions(panel, anchor),
    onStage,
    [remove],
  ];
}
