import { CENTRE } from '../../tools/camera.js';
import { handTool } from '../../tools/hand-tool.js';
import { lastSelected, select } from '../../tools/picking.js';
import { pointerTool } from '../../tools/pointer-tool.js';
import { instanceAt, pickTemplate } from '../../tools/template-tool.js';
import { mayPlace, Tools } from '../../tools/tools.js';
import { selectionShortcuts, shortcutsOf } from '../shared/selection-actions.js';
import { runShortcut, type Shortcuts } from '../shared/shortcuts.js';
import { toolShortcuts } from '../shared/tool-shortcuts.js';
import type { CanvasView } from './canvas-view.js';
import { cameraCommands, closeTemplate, overlayCommands, selectAllCommand } from './commands.js';
import { boundsOf } from './framing.js';
import { openShortcutSheet } from './shortcut-sheet.js';

const ARROWS = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

/** Selects an actor, and brings it into view. */
function visit(view: CanvasView, id: string | null | undefined): void {
  if (id == null) return;
  select(view.editor, [id]);
  view.reveal(boundsOf(view.renderer, [id]));
}

function visitSibling(view: CanvasView, by: 1 | -1): void {
  const { editor } = view;
  const current = lastSelected(editor);
  const siblings = editor.stage?.children(current?.parentId ?? null) ?? [];
  const at = siblings.findIndex(({ id }) => id === current?.id);
  visit(view, siblings.at((at < 0 ? Math.min(by, 0) : at + by) % siblings.length)?.id);
}

/** Each press backs out of one thing. Returns false when there was nothing. */
function escape(view: CanvasView): boolean {
  const { editor, driver } = view;
  const { tool, templateId } = editor.view.state;
  if (driver.cancel()) return true;
  if (tool !== 'pointer' && editor.service(Tools).available.includes(pointerTool)) {
    editor.view.set({ tool: 'pointer' });
  } else if (editor.selection.size) select(editor, []);
  else if (templateId !== undefined) closeTemplate(view);
  else return false;
  return true;
}

/** The keys that work anywhere in the viewport, its buttons included. */
export function viewportShortcuts(view: CanvasView): Shortcuts {
  const { host, editor, driver } = view;
  const commands = [...cameraCommands(view), ...overlayCommands(view), selectAllCommand(view)];
  const zoomIn = commands[0]!.run;
  const help = (): void => openShortcutSheet(view);
  return {
    ...shortcutsOf(host, commands),
    ...selectionShortcuts(host),
    // Which of these need Shift depends on the keyboard's layout.
    '=': zoomIn,
    'Shift++': zoomIn,
    '?': help,
    'Shift+?': help,
    Escape: () => escape(view),
    n: () => visitSibling(view, 1),
    'Shift+n': () => visitSibling(view, -1),
    i: () =>
      mayPlace(editor) &&
      pickTemplate(editor, instanceAt(driver.pointer, driver) ?? lastSelected(editor)?.id),
    ...toolShortcuts(editor),
  };
}

/** The keys that belong to the canvas itself: the game's, Space, Enter, arrows and modifiers. */
export function listenToKeys(view: CanvasView): void {
  const { editor, surface, driver, player, on } = view;

  const enter = ({ shiftKey }: KeyboardEvent): void => {
    const current = driver.tool === pointerTool && lastSelected(editor);
    if (current) {
      return visit(view, shiftKey ? current.parentId : editor.stage!.children(current.id)[0]?.id);
    }
    driver.input ??= { screen: CENTRE };
    driver.click();
  };

  on(['keydown', 'keyup'], (event) => {
    const { key, code, shiftKey: shift, altKey: alt } = event;
    const isDown = event.type === 'keydown';
    const mod = event.ctrlKey || event.metaKey;
    if (!isDown) player.input.setKey(code, false);
    if (view.isPlaying) {
      if (!isDown) return;
      player.input.setKey(code, true);
      // Tab is the way out, and the browser keeps its own keys.
      if (!mod && !/^(Tab|F\d+)$/.test(key)) event.preventDefault();
      return;
    }
    const arrow = ARROWS.get(key);
    if (key === ' ') {
      driver.standIn = isDown ? handTool : undefined;
      event.preventDefault();
    } else if (arrow) {
      if (!event.repeat) driver.commit();
      if (!isDown || mod || alt) return;
      event.preventDefault();
      driver.arrow(arrow, shift);
    } else if (driver.input && /^(Shift|Alt|Control|Meta)$/.test(key)) {
      // Alt on its own would move the focus to the browser's menu.
      if (key === 'Alt') event.preventDefault();
      driver.input = { ...driver.input, shift, alt, mod };
      driver.move();
    } else if (isDown && !driver.isPressed) {
      runShortcut(event, { Enter: enter, 'Shift+Enter': enter });
    }
  });

  on(['blur'], () => {
    // The focus ring is for those who come by keyboard.
    surface.classList.remove('pointed');
    if (!surface.matches(':hover')) driver.input = undefined;
    driver.standIn = undefined;
    driver.commit();
    player.input.releaseAll();
  });
}
