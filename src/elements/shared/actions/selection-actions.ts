import { Unlink } from 'lucide';
import { allows, mayEdit, mayEditSelection } from '../../../core/editor/permissions.js';
import { displayName } from '../../../core/model/record.js';
import { scopeOf, type Target } from '../../../core/model/target.js';
import { isInheritedChild } from '../../../core/resolve/stand-ins.js';
import { announce } from '../../../tools/announce.js';
import { besideSelection, copySelection, mayPaste, pasteClipboard } from '../clipboard.js';
import { duplicateBeside } from '../in-view.js';
import { deleteTargets, goTo, replaceWith, toggleMark } from '../selection-actions.js';
import type { Action, ActionContext } from './action.js';
import { groupActions } from './group-actions.js';

const inBothPanels = {
  within: ['scene-viewport', 'template-explorer'],
  places: ['viewport-menu', 'explorer-menu'],
};

function isEditable({ editor, selection }: ActionContext): boolean {
  return selection.size > 0 && mayEditSelection(editor);
}

function isInViewport({ editor: { scope }, selection }: ActionContext): boolean {
  return scope !== undefined && selection.idsIn(scope).size > 0;
}

const clipboardActions: Action[] = [
  {
    ...inBothPanels,
    id: 'cut',
    label: 'action.cut',
    keys: ['$mod+x'],
    group: 'clipboard',
    when: isEditable,
    run: (context) => copySelection(context, 'cut'),
  },
  {
    ...inBothPanels,
    id: 'copy',
    label: 'action.copy',
    keys: ['$mod+c'],
    group: 'clipboard',
    when: ({ editor, selection }) => selection.size > 0 && !editor.view.state.live,
    run: (context) => copySelection(context, 'copy'),
  },
  {
    ...inBothPanels,
    id: 'paste',
    label: 'action.paste',
    keys: ['$mod+v'],
    group: 'clipboard',
    when: ({ editor, destination, point }) => !point && mayPaste(editor, destination),
    run: (context) => pasteClipboard(context, besideSelection(context.editor, context.destination)),
  },
  {
    ...inBothPanels,
    id: 'paste-here',
    label: 'action.pasteHere',
    group: 'clipboard',
    when: ({ editor, destination, point }) => !!point && mayPaste(editor, destination),
    run: (context) => pasteClipboard(context, context.destination),
  },
  {
    ...inBothPanels,
    id: 'paste-inside',
    label: 'action.pasteInside',
    group: 'clipboard',
    when: ({ editor, selection }) =>
      selection.size === 1 && mayPaste(editor, selection.targets[0]!),
    run: (context) => pasteClipboard(context, context.selection.targets[0]!),
  },
];

const editActions: Action[] = [
  {
    ...inBothPanels,
    id: 'duplicate',
    label: 'action.duplicate',
    keys: ['$mod+d'],
    group: 'edit',
    when: isEditable,
    run({ editor, selection }) {
      const copies = duplicateBeside(editor, selection);
      editor.select(copies);
      editor.request({ action: 'reveal', targets: copies });
      announce(editor, 'action.didDuplicate', { count: editor.selection.size });
    },
  },
  {
    ...inBothPanels,
    id: 'rename',
    label: 'action.rename',
    keys: ['F2'],
    group: 'edit',
    when: (context) => isEditable(context) && context.selection.size === 1,
    run: ({ editor, selection: { targets } }) => editor.request({ action: 'rename', targets }),
  },
  {
    ...inBothPanels,
    id: 'delete',
    label: 'action.delete',
    keys: ['Delete', 'Backspace', '$mod+Backspace'],
    group: 'delete',
    danger: true,
    when: isEditable,
    run: ({ panel, selection }) => deleteTargets(panel, selection),
  },
];

const markActions: Action[] = [
  {
    ...inBothPanels,
    id: 'frame',
    label: 'action.frame',
    group: 'mark',
    when: isInViewport,
    run: ({ editor, selection: { targets } }) => editor.request({ action: 'frame', targets }),
  },
  ...(
    [
      ['lock', 'locked', '$mod+Shift+l'],
      ['hide', 'hidden', '$mod+Shift+h'],
    ] as const
  ).map(([id, mark, keys]): Action => ({
    ...inBothPanels,
    id,
    label: `action.${mark}`,
    keys: [keys],
    group: 'mark',
    when: isInViewport,
    checked: ({ editor, selection }) =>
      selection.targets.every((target) => editor.view.state[mark].has(target)),
    run: ({ editor, selection }) => toggleMark(editor, mark, selection),
  })),
];

/** The one selected template, or the template of the one selected instance. */
function selectedTemplate({ editor, selection }: ActionContext): string | undefined {
  const { project, view } = editor;
  const [first] = selection.targets;
  if (!first || selection.size > 1 || view.state.live) return undefined;
  const id = 'template' in first ? first.template : project.get(first)?.templateId;
  return project.templates.get(id)?.id;
}

/** Whether it is an instance or a variant. A child that is selected with its parent goes with it. */
function isLinkedRoot({ editor: { project }, selection }: ActionContext, target: Target): boolean {
  const scope = scopeOf(target);
  const record = project.get(target);
  if (!record?.templateId) return false;
  const isCarried = isInheritedChild(project, project.tree(scope), record);
  return !isCarried || !selection.idsIn(scope).has(record.parentId!);
}

function hasLinkedRoot(context: ActionContext): boolean {
  return context.selection.targets.some((target) => isLinkedRoot(context, target));
}

function linkedRoots(context: ActionContext): Target[] {
  return context.selection.targets.filter((target) => isLinkedRoot(context, target));
}

function mayDesign({ editor }: ActionContext): boolean {
  return mayEdit(editor, null);
}

/** Selects a template that was just made, and lets the user name it. */
function nameNew({ editor }: ActionContext, template: string): void {
  goTo(editor, [{ template }]);
  editor.request({ action: 'rename', targets: [{ template }] });
}

function findUsages(context: ActionContext): void {
  const { editor } = context;
  const template = selectedTemplate(context)!;
  const found = editor.usages(template);
  const name = displayName(editor.project.templates.get(template)!);
  if (!found.length) return editor.notify({ key: 'action.noUsages', params: { name } });
  goTo(editor, found);
  editor.request({ action: 'usages', targets: [{ template }] });
  announce(editor, 'explorer.usages', { name, count: found.length });
}

function unpack(context: ActionContext): void {
  const { editor } = context;
  const roots = linkedRoots(context);
  editor.transact('unpack', () => roots.forEach((target) => editor.unpack(target)));
  announce(editor, 'action.didUnpack');
}

const templateItem = { ...inBothPanels, group: 'template' };

const templateActions: Action[] = [
  {
    ...templateItem,
    id: 'open-template',
    label: 'action.open',
    when: (context) => !!selectedTemplate(context) && allows(context.editor, 'tabs', 'templates'),
    run: (context) => context.editor.openTemplate(selectedTemplate(context)!),
  },
  {
    ...templateItem,
    id: 'find-usages',
    label: 'action.usages',
    when: (context) => !!selectedTemplate(context),
    run: findUsages,
  },
  {
    ...templateItem,
    id: 'make-template',
    label: 'action.makeTemplate',
    when: (context) =>
      mayDesign(context) && context.selection.size > 0 && !context.selection.idsIn(null).size,
    run: (context) => nameNew(context, context.editor.createTemplateFrom(context.selection)),
  },
  {
    ...templateItem,
    id: 'create-variant',
    label: 'action.variant',
    when: (context) =>
      mayDesign(context) && !!selectedTemplate(context) && context.selection.idsIn(null).size > 0,
    run(context) {
      const variant = context.editor.createVariant(selectedTemplate(context)!);
      context.editor.openTemplate(variant);
      nameNew(context, variant);
    },
  },
  {
    ...templateItem,
    id: 'replace-template',
    label: 'action.replace',
    when: (context) => isEditable(context) && hasLinkedRoot(context),
    run: (context) => replaceWith(context.panel, context.anchor, linkedRoots(context)),
  },
  {
    ...templateItem,
    id: 'unpack',
    label: 'action.unpack',
    icon: Unlink,
    places: [...templateItem.places, 'inspector-bar'],
    within: [...templateItem.within, 'actor-inspector'],
    when: (context) => mayDesign(context) && hasLinkedRoot(context),
    run: unpack,
  },
];

/** What can be done with the selection, in the viewport and the explorer alike. */
export const selectionActions: readonly Action[] = [
  ...clipboardActions,
  ...editActions,
  ...templateActions,
  ...groupActions,
  ...markActions,
];
