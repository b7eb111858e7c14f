import { FilePlus, LayoutGrid, Plus } from 'lucide';
import { storedId } from '../../core/model/record.js';
import type { Action, ActionContext } from '../shared/actions/action.js';
import { openActionMenu } from '../shared/actions/controls.js';
import { raiseCopy } from '../shared/clipboard.js';
import { pickTemplate } from '../shared/template-picker.js';
import { parentFolder } from '../shared/template-folders.js';
import { chooseFolder } from './folder-edits.js';
import { folderItem, itemOf, sceneItem, type Item } from './forest.js';
import { addNode, addScene, deleteScene, duplicateScene, nest, step } from './tree-edits.js';
import type { TreeState } from './tree-state.js';

export type TreeTab = 'scenes' | 'templates';

/** What an explorer gives the actions that run in it. */
export interface ExplorerContext extends ActionContext {
  /** The list that shows. The problems tab has none. */
  readonly tree: TreeState | undefined;
  /** The lists of the tabs that the explorer has, whether or not they show. */
  readonly trees: Partial<Record<TreeTab, TreeState>>;
  readonly showTab: (tab: TreeTab) => void;
  readonly search: () => void;
  readonly switchLayout: () => void;
}

type TreeContext = ExplorerContext & { readonly tree: TreeState };

interface TreeAction extends Action {
  when?(context: TreeContext): boolean;
  checked?(context: TreeContext): boolean;
  run(context: TreeContext): unknown;
}

/** The scene whose own row is selected. */
function sceneOfRow({ editor, tree }: TreeContext): string | undefined {
  const id = editor.project.scenes.get(tree.selectedScene)?.id;
  return id !== undefined && tree.isSelected(sceneItem(id)) ? id : undefined;
}

/** That scene, if it can be edited. */
function selectedScene(context: TreeContext): string | undefined {
  return context.tree.editable ? sceneOfRow(context) : undefined;
}

function onlyItem({ selection }: TreeContext): Item | undefined {
  return selection.size === 1 ? itemOf(selection.targets[0]!) : undefined;
}

const isScene = (context: TreeContext): boolean => selectedScene(context) !== undefined;
const isTemplate = (context: TreeContext): boolean => onlyItem(context)?.tree === null;

/** Its button and menu item are on its own tab. Asked for from elsewhere, it goes to that tab. */
function addAction(
  tab: TreeTab,
  add: (tree: TreeState) => void,
  face: Pick<Action, 'id' | 'label' | 'icon'>,
): Action {
  return {
    ...face,
    places: ['explorer-bar', 'explorer-menu'],
    group: 'add',
    within: ['template-explorer'],
    when: ({ tree, trees, place }: ExplorerContext) =>
      !!trees[tab]?.editable && (!place || tree === trees[tab]),
    run({ trees, showTab }: ExplorerContext) {
      showTab(tab);
      add(trees[tab]!);
    },
  };
}

const addItem = { places: ['explorer-menu'], group: 'add' };

const addActions: TreeAction[] = [
  {
    id: 'show-palette',
    label: 'explorer.palette',
    icon: LayoutGrid,
    places: ['explorer-bar'],
    group: 'tools',
    when: ({ tree }) => tree.top === null,
    checked: ({ tree }) => tree.isPalette,
    run: ({ switchLayout }) => switchLayout(),
  },
  {
    ...addItem,
    id: 'new-child',
    label: 'explorer.newChild',
    when: ({ tree, selection }) => tree.editable && !tree.isPalette && selection.size === 1,
    run: (context) => addNode(context.tree, onlyItem(context)),
  },
  {
    ...addItem,
    id: 'nest-template',
    label: 'explorer.nest',
    when: (context) => context.tree.editable && isTemplate(context),
    async run(context) {
      const template = await pickTemplate(context.panel, context.anchor);
      if (template !== undefined) nest(context.tree, [{ template }], onlyItem(context)!.id);
    },
  },
  {
    ...addItem,
    id: 'place-template',
    label: 'explorer.place',
    when: (context) => context.tree.mayPlace && isTemplate(context),
    run: (context) => context.editor.view.set({ tool: 'template', placing: onlyItem(context)!.id }),
  },
];

const sceneItemOfMenu = { places: ['explorer-menu'], when: isScene };

const sceneActions: TreeAction[] = [
  {
    ...sceneItemOfMenu,
    id: 'duplicate-scene',
    label: 'action.duplicate',
    keys: ['$mod+d'],
    group: 'edit',
    run: (context) => duplicateScene(context.tree, selectedScene(context)!),
  },
  {
    ...sceneItemOfMenu,
    id: 'rename-scene',
    label: 'action.rename',
    keys: ['F2'],
    group: 'edit',
    run: (context) => context.tree.rename(sceneItem(selectedScene(context))),
  },
  {
    ...sceneItemOfMenu,
    id: 'set-start-scene',
    label: 'explorer.start',
    group: 'edit',
    checked: (context) => context.editor.project.settings.startSceneId === selectedScene(context),
    run: (context) => context.editor.setStartScene(selectedScene(context)!),
  },
  {
    id: 'copy-scene-id',
    label: 'inspector.copyId',
    places: ['explorer-menu'],
    group: 'edit',
    when: (context) => sceneOfRow(context) !== undefined,
    run(context) {
      const { editor, panel } = context;
      raiseCopy(panel, (event) => {
        event.preventDefault();
        const scene = editor.project.scenes.get(sceneOfRow(context))!;
        event.clipboardData!.setData('text/plain', storedId(scene));
        editor.notify({ key: 'inspector.idCopied' });
      });
    },
  },
  {
    ...sceneItemOfMenu,
    id: 'delete-scene',
    label: 'action.delete',
    keys: ['Delete', 'Backspace', '$mod+Backspace'],
    group: 'delete',
    danger: true,
    run: (context) => deleteScene(context.tree, selectedScene(context)!),
  },
];

function selectedFolder({ tree }: TreeContext): string | undefined {
  const path = tree.selectedFolder;
  if (path === undefined || !tree.editable) return undefined;
  const item = folderItem(path);
  return tree.isSelected(item) && tree.outline.indexOf(item) >= 0 ? path : undefined;
}

const folderItemOfMenu = {
  places: ['explorer-menu'],
  when: (context: TreeContext) => selectedFolder(context) !== undefined,
};

const folderActions: TreeAction[] = [
  {
    id: 'move-to-folder',
    label: 'explorer.toFolder',
    places: ['explorer-menu'],
    group: 'arrange',
    when: (context) => context.tree.top === null && mayMoveRows(context),
    run: ({ tree, anchor }) => chooseFolder(tree, anchor),
  },
  {
    ...folderItemOfMenu,
    id: 'rename-folder',
    label: 'action.rename',
    keys: ['F2'],
    group: 'edit',
    run: (context) => context.tree.rename(folderItem(selectedFolder(context)!)),
  },
  {
    ...folderItemOfMenu,
    id: 'remove-folder',
    label: 'explorer.removeFolder',
    keys: ['Delete', 'Backspace'],
    group: 'delete',
    run(context) {
      const path = selectedFolder(context)!;
      context.tree.moveFolder(path, parentFolder(path));
    },
  },
];

function mayMoveRows({ tree, selection }: TreeContext): boolean {
  return tree.editable && selection.size > 0;
}

function moveAction(id: string, way: 'Up' | 'Down' | 'Right' | 'Left'): TreeAction {
  const isAmongSiblings = way === 'Up' || way === 'Down';
  return {
    id,
    label: `explorer.move${way}`,
    keys: [`Alt+Arrow${way}`],
    places: ['move-menu'],
    group: 'arrange',
    // Alt+← would otherwise take the browser back a page.
    when: ({ tree }) => tree.editable,
    enabled: (context: TreeContext) =>
      mayMoveRows(context) || (isAmongSiblings && isScene(context)),
    run: ({ tree }) => step(tree, way),
  };
}

const rowActions: TreeAction[] = [
  {
    id: 'move-menu',
    label: 'explorer.move',
    places: ['explorer-menu'],
    group: 'arrange',
    when: (context) => !context.tree.isPalette && (mayMoveRows(context) || isScene(context)),
    run: ({ panel, anchor }) =>
      openActionMenu(panel, 'move-menu', anchor, panel.t('explorer.move')),
  },
  moveAction('move-up', 'Up'),
  moveAction('move-down', 'Down'),
  moveAction('move-in', 'Right'),
  moveAction('move-out', 'Left'),
  {
    id: 'rename-row',
    label: 'action.rename',
    keys: ['F2'],
    group: 'edit',
    when({ tree, selection }) {
      const { active } = tree;
      return tree.editable && !!active && (selection.size > 1 || !tree.isSelected(active));
    },
    run: ({ tree }) => tree.rename(tree.active!),
  },
  {
    id: 'select-rows',
    label: 'viewport.selectAll',
    keys: ['$mod+a'],
    group: 'select',
    run: ({ tree }) => tree.selectAll(),
  },
  {
    id: 'deselect-rows',
    label: 'help.cancel',
    keys: ['Escape'],
    group: 'select',
    when: ({ editor }) => editor.selection.size > 0,
    run: ({ editor }) => editor.select([]),
  },
  {
    id: 'search-rows',
    label: 'explorer.search',
    keys: ['$mod+f'],
    group: 'select',
    run: ({ search }) => search(),
  },
];

/** Has an action apply only in an explorer that shows a list. */
function inTree(action: TreeAction): TreeAction {
  return {
    ...action,
    within: ['template-explorer'],
    when: (context) => !!context.tree && (action.when?.(context) ?? true),
  };
}

export const explorerActions: readonly Action[] = [
  addAction('scenes', addScene, { id: 'new-scene', label: 'explorer.newScene', icon: FilePlus }),
  addAction('scenes', addNode, { id: 'new-actor', label: 'explorer.newActor', icon: Plus }),
  addAction('templates', addNode, {
    id: 'new-template',
    label: 'explorer.newTemplate',
    icon: Plus,
  }),
  ...[...addActions, ...sceneActions, ...folderActions, ...rowActions].map(inTree),
];
