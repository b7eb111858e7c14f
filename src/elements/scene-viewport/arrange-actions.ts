import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  FlipHorizontal2,
  FlipVertical2,
  Scaling,
  SquareDashed,
} from 'lucide';
import { mayEditStage } from '../../core/editor/permissions.js';
import { announce } from '../../tools/announce.js';
import { align, distribute } from '../../tools/arrange.js';
import { flip } from '../../tools/flip.js';
import { lastSelected, selectedIds } from '../../tools/picking.js';
import { selectionFrame } from '../../tools/selection-frame.js';
import type { ToolContext } from '../../tools/tool.js';
import { Tools } from '../../tools/tools.js';
import type { Action, ActionContext } from '../shared/actions/action.js';
import { openActionMenu } from '../shared/actions/controls.js';
import type { ViewportAction } from './commands.js';

/** As with a drag, nothing is moved where the host has taken the Pointer tool away. */
function mayArrange({ editor }: ActionContext): boolean {
  const hasPointer = editor.service(Tools).available.some(({ id }) => id === 'pointer');
  return hasPointer && mayEditStage(editor);
}

/** An action on the selection, which needs at least `least` actors. */
function arranging(
  id: string,
  icon: Action['icon'],
  key: string,
  least: number,
  edit: (context: ToolContext) => void,
): ViewportAction {
  return {
    id,
    label: `arrange.${id}`,
    icon,
    keys: [key],
    places: ['arrange-menu'],
    group: id.split('-')[0],
    when: mayArrange,
    enabled: ({ editor }) => selectedIds(editor).size >= least,
    run({ editor, view }) {
      const { driver } = view.settle();
      if (driver.isPressed) return;
      const count = selectionFrame(driver).nodes.length;
      if (count < least) return editor.notify({ key: 'arrange.tooFew', params: { count: least } });
      edit(driver);
      announce(editor, 'arrange.done', { count });
    },
  };
}

const menu: ViewportAction = {
  id: 'arrange-menu',
  label: 'arrange.menu',
  icon: AlignStartVertical,
  places: ['viewport-bar', 'viewport-menu'],
  group: 'group',
  when: (context) => mayArrange(context) && hasSelection(context),
  run: ({ panel, anchor }) =>
    openActionMenu(panel, 'arrange-menu', anchor, panel.t('arrange.menu')),
};

function isPointing({ editor }: ActionContext): boolean {
  return editor.view.state.tool === 'pointer';
}

function hasSelection({ editor }: ActionContext): boolean {
  return selectedIds(editor).size > 0;
}

function hasCollider({ editor }: ActionContext): boolean {
  const node = editor.selection.size === 1 ? lastSelected(editor) : undefined;
  return !!node && !!editor.stage!.component(node, 'Collider');
}

/** A switch that gives the square handles another job than the size. */
function resizing(mode: 'scale' | 'collider', icon: Action['icon'], key: string): ViewportAction {
  const [provider, suits] = mode === 'scale' ? ['scale', hasSelection] : ['Collider', hasCollider];
  // A host may have taken those handles away.
  const applies = (context: ActionContext): boolean =>
    !!context.editor.registry('handles').get(provider) && suits(context);
  const isOn = ({ editor }: ActionContext): boolean => editor.view.state.resizing === mode;
  return {
    id: `resize-${mode}`,
    label: `arrange.resize-${mode}`,
    icon,
    keys: [key],
    places: ['viewport-bar'],
    group: 'tools',
    when: (context) =>
      mayArrange(context) && isPointing(context) && (isOn(context) || applies(context)),
    checked: isOn,
    run: (context) => context.editor.view.set({ resizing: isOn(context) ? 'size' : mode }),
  };
}

export const arrangeActions: readonly ViewportAction[] = [
  resizing('scale', Scaling, 'k'),
  resizing('collider', SquareDashed, 'Shift+c'),
  menu,
  arranging('align-left', AlignStartVertical, 'Alt+a', 2, (on) => align(on, 'x', 'start')),
  arranging('align-centre', AlignCenterVertical, 'Alt+h', 2, (on) => align(on, 'x', 'middle')),
  arranging('align-right', AlignEndVertical, 'Alt+d', 2, (on) => align(on, 'x', 'end')),
  arranging('align-top', AlignStartHorizontal, 'Alt+w', 2, (on) => align(on, 'y', 'start')),
  arranging('align-middle', AlignCenterHorizontal, 'Alt+v', 2, (on) => align(on, 'y', 'middle')),
  arranging('align-bottom', AlignEndHorizontal, 'Alt+s', 2, (on) => align(on, 'y', 'end')),
  arranging('distribute-x', AlignHorizontalSpaceBetween, 'Alt+Shift+h', 3, (on) =>
    distribute(on, 'x'),
  ),
  arranging('distribute-y', AlignVerticalSpaceBetween, 'Alt+Shift+v', 3, (on) =>
    distribute(on, 'y'),
  ),
  arranging('flip-x', FlipHorizontal2, 'Shift+h', 1, (on) => flip(on, 'x')),
  arranging('flip-y', FlipVertical2, 'Shift+v', 1, (on) => flip(on, 'y')),
  {
    id: 'show-guides',
    label: 'arrange.guides',
    places: ['view-menu'],
    group: 'view',
    when: ({ editor }) => !editor.readonly,
    checked: ({ editor }) => editor.view.state.guides,
    run: ({ editor: { view } }) => view.set({ guides: !view.state.guides }),
  },
];
