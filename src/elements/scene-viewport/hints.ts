import type { Editor } from '../../core/editor/editor.js';
import { mayEditStage } from '../../core/editor/permissions.js';
import { mayPlace, Tools } from '../../tools/tools.js';
import type { Hint } from '../shared/actions/action.js';
import type { StringKey } from '../strings/strings.js';

const offers = (editor: Editor, tool: string): boolean =>
  editor.service(Tools).available.some(({ id }) => id === tool);

function hints(group: string, when: Hint['when'], lines: [StringKey, ...string[]][]): Hint[] {
  return lines.map(([label, ...keys]) => ({ id: label, label, keys, group, when }));
}

/** What the pointer, fingers and held keys do in the viewport. */
export const viewportHints: readonly Hint[] = [
  ...hints('view', undefined, [
    ['help.pan', 'Space+drag', 'Middle-drag'],
    ['help.panSideways', 'Shift+Wheel'],
    ['help.panByTouch', 'Two-finger drag'],
    ['help.zoom', 'Wheel', 'Pinch'],
  ]),
  ...hints('view', (editor) => offers(editor, 'zoom'), [
    ['help.zoomToolIn', 'Click', 'Drag'],
    ['help.zoomToolOut', 'Alt+click'],
  ]),
  ...hints('select', (editor) => offers(editor, 'pointer'), [
    ['help.pick', 'Click'],
    ['help.add', 'Shift+click'],
    ['help.cycle', 'Alt+click'],
    ['help.deep', '$mod+click'],
    ['help.enter', 'Double-click'],
    ['help.marqueeEmpty', 'Drag'],
    ['help.marquee', '$mod+drag'],
    ['help.marqueeAdd', 'Shift+drag'],
    ['help.menu', 'Right-click', 'Long press'],
  ]),
  ...hints('transform', (editor) => offers(editor, 'pointer') && mayEditStage(editor), [
    ['help.move', 'Drag'],
    ['help.moveAlong', 'Shift+drag'],
    ['help.moveCopy', 'Alt+drag'],
    ['help.nudge', '← ↑ ↓ →'],
    ['help.nudgeFar', 'Shift+← ↑ ↓ →'],
    ['help.scale', 'Drag'],
    ['help.scaleEvenly', 'Shift+drag'],
    ['help.scaleAbout', 'Alt+drag'],
    ['help.moveFreely', '$mod+drag'],
    ['help.addPoint', 'Drag', 'Double-click'],
    ['help.removePoint', 'Double-click'],
    ['help.rotate', 'Drag'],
    ['help.rotateSteps', 'Shift+drag'],
  ]),
  ...hints('placing', mayPlace, [
    ['help.placeOne', 'Click'],
    ['help.paint', 'Drag'],
    ['help.fill', 'Shift+drag'],
    ['help.sample', 'Alt+click'],
    ['help.dropTemplate', 'Drag'],
  ]),
];
