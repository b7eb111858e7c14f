import { Picker, select } from '../../tools/picking.js';
import { instanceAt, pickTemplate } from '../../tools/template-tool.js';
import { mayPlace } from '../../tools/tools.js';
import type { Point } from '../../core/resolve/matrix.js';
import { scopeOf } from '../../core/model/target.js';
import { download } from '../shared/download.js';
import { openMenu, type MenuItem } from '../shared/menu.js';
import { menuItem, selectionMenu } from '../shared/selection-actions.js';
import type { CanvasView } from './canvas-view.js';
import { overlayCommands, selectAllCommand } from './commands.js';

/** A locked or hidden actor cannot be clicked, so the viewport needs its own way back. */
function releaseCommands({ host, editor }: CanvasView): (MenuItem | false)[] {
  return (['locked', 'hidden'] as const).map((mark) => {
    const marked = editor.view.state[mark];
    const release = (): void =>
      editor.view.set({ [mark]: marked.filter((target) => scopeOf(target) !== editor.scope) });
    return marked.idsIn(editor.scope!).size > 0 && menuItem(host, `viewport.${mark}`, release);
  });
}

/** From a pointer, it first selects what is under it, unless that is selected already. */
export function openContextMenu(view: CanvasView, anchor: Point, isPointed: boolean): void {
  const { host, editor, driver } = view;
  const picker = new Picker(driver);
  const [top] = picker.at(driver.pointer);
  if (isPointed && (top === undefined || !picker.isHeld(top))) {
    select(editor, top === undefined ? [] : [picker.owner(top)]);
  }
  const instance = isPointed ? instanceAt(driver.pointer, driver) : undefined;
  const groups = selectionMenu(host, anchor, undefined, isPointed ? driver.pointer : undefined);
  openMenu(host, anchor, host.t('viewport.label'), [
    ...groups.slice(0, -1),
    [
      instance !== undefined &&
        mayPlace(editor) &&
        menuItem(host, 'viewport.pick', () => pickTemplate(editor, instance), 'i'),
      selectAllCommand(view),
      ...releaseCommands(view),
    ],
    groups.at(-1)!,
  ]);
}

export function openViewMenu(view: CanvasView, anchor: Element): void {
  const { host, editor } = view;
  const exports = (['view', 'scene'] as const).map((area) =>
    menuItem(host, `viewport.export.${area}`, async () => {
      const name = editor.project.scenes.get(editor.scope)?.name || area;
      download(await host.toBlob({ area }), `${name}.png`);
    }),
  );
  openMenu(host, anchor, host.t('viewport.options'), [
    overlayCommands(view),
    releaseCommands(view),
    exports,
  ]);
}
