import { isGroup } from '../../../core/commands/group.js';
import { mayEditSelection } from '../../../core/editor/permissions.js';
import { idOf, scopeOf, targetIn, type Target } from '../../../core/model/target.js';
import { announce } from '../../../tools/announce.js';
import { askFirst } from '../ask-first.js';
import { watchDistortion } from '../distortion.js';
import type { Action, ActionContext } from './action.js';

/** A root template has nothing above it to hold a group. */
function mayGroup({ editor, selection }: ActionContext): boolean {
  const isRoot = (id: string): boolean => editor.project.templates.get(id)?.parentId === null;
  return selection.size > 0 && mayEditSelection(editor) && ![...selection.idsIn(null)].some(isRoot);
}

function isGroupIn({ editor: { project } }: ActionContext, target: Target): boolean {
  const record = project.get(target);
  return !!record && isGroup(project, scopeOf(target), record);
}

function group({ editor, panel, selection }: ActionContext): void {
  const tellDistorted = watchDistortion(editor, selection);
  const done = (made: Target): void => {
    tellDistorted(selection.targets);
    editor.select([made]);
    announce(editor, 'arrange.didGroup', { count: selection.size });
  };
  askFirst(panel, 'group', () => editor.group(selection), done);
}

function ungroup(context: ActionContext): void {
  const { editor, panel, selection } = context;
  const groups = selection.targets.filter((target) => isGroupIn(context, target));
  const children = groups.flatMap((target) => {
    const scope = scopeOf(target);
    const records = editor.project.tree(scope).children(idOf(target));
    return records.map(({ id }) => targetIn(scope, id));
  });
  const tellDistorted = watchDistortion(editor, children);
  const done = (freed: Target[]): void => {
    tellDistorted(freed);
    editor.select(editor.selection.with(freed));
    announce(editor, 'arrange.didUngroup', { count: freed.length });
  };
  askFirst(panel, 'ungroup', () => editor.ungroup(groups), done);
}

const inBothPanels = {
  within: ['scene-viewport', 'template-explorer'],
  places: ['viewport-menu', 'explorer-menu'],
  group: 'group',
};

export const groupActions: readonly Action[] = [
  {
    ...inBothPanels,
    id: 'group',
    label: 'arrange.group',
    keys: ['$mod+g'],
    when: mayGroup,
    run: group,
  },
  {
    ...inBothPanels,
    id: 'ungroup',
    label: 'arrange.ungroup',
    keys: ['$mod+Shift+g'],
    when: (context) =>
      mayEditSelection(context.editor) &&
      context.selection.targets.some((target) => isGroupIn(context, target)),
    run: ungroup,
  },
];
