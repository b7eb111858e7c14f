import type { Point } from '../../core/resolve/matrix.js';
import { Picker, select } from '../../tools/picking.js';
import { menuGroups } from '../shared/actions/controls.js';
import { openMenu } from '../shared/menu.js';
import type { CanvasView } from './canvas-view.js';

/** From a pointer, it first selects what is under it, unless that is selected already. */
export function openContextMenu(view: CanvasView, anchor: Point, isPointed: boolean): void {
  const { host, editor, driver } = view;
  const picker = new Picker(driver);
  const [top] = picker.at(driver.pointer);
  if (isPointed && (top === undefined || !picker.isHeld(top))) {
    select(editor, top === undefined ? [] : [picker.owner(top)]);
  }
  const point = isPointed ? driver.pointer : undefined;
  const groups = menuGroups(host, 'viewport-menu', { anchor, point });
  openMenu(host, anchor, host.t('viewport.label'), groups);
}
