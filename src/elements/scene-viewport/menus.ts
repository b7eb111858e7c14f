import type { Point } from '../../core/resolve/matrix.js';
import { Picker, select, selectedIds } from '../../tools/picking.js';
import { menuGroups } from '../shared/actions/controls.js';
import { openMenu, type MenuItem } from '../shared/menu.js';
import { pick } from '../shared/picker.js';
import type { CanvasView } from './canvas-view.js';

/** Any more of a stack are in a list of their own. */
const LISTED = 6;

/** An item for each actor whose box is under the pointer, top first, to reach a covered one. */
function stackItems({ host, editor }: CanvasView, stack: string[], anchor: Point): MenuItem[] {
  const { stage } = editor;
  const selected = selectedIds(editor);
  if (!stage || (stack.length === 1 && selected.has(stack[0]!))) return [];
  const nameOf = (id: string): string => {
    const node = stage.node(id)!;
    const parent = node.parentId === null ? undefined : stage.node(node.parentId);
    return [parent, node].flatMap((each) => (each ? each.name || each.id : [])).join(' › ');
  };
  const items = stack.slice(0, LISTED).map((id): MenuItem => ({
    label: host.t('viewport.selectThis', { name: nameOf(id) }),
    checked: selected.has(id),
    run: () => select(editor, [id]),
  }));
  if (stack.length <= LISTED) return items;
  const label = host.t('viewport.stack', { count: stack.length });
  const pickFromAll = async (): Promise<void> => {
    const choices = stack.map((value) => ({ value, label: nameOf(value) }));
    const id = await pick(host, anchor, { label, choices });
    if (id !== undefined) select(editor, [id]);
  };
  return [...items, { label, run: pickFromAll }];
}

/** From a pointer, it first selects what is under it, unless that is selected already. */
export function openContextMenu(view: CanvasView, anchor: Point, isPointed: boolean): void {
  const { host, editor, driver } = view;
  const picker = new Picker(driver);
  const stack = isPointed ? picker.at(driver.pointer, 'box') : [];
  const [top] = picker.at(driver.pointer);
  if (isPointed && (top === undefined || !picker.isHeld(top))) {
    select(editor, top === undefined ? [] : [picker.owner(top)]);
  }
  const point = isPointed ? driver.pointer : undefined;
  const groups = menuGroups(host, 'viewport-menu', { anchor, point });
  openMenu(host, anchor, host.t('viewport.label'), [stackItems(view, stack, anchor), ...groups]);
}
