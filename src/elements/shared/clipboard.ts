import type { PasteDestination } from '../../core/commands/clipboard.js';
import type { Editor } from '../../core/editor/editor.js';
import { mayEdit, mayEditSelection } from '../../core/editor/permissions.js';
import { scopeOf, targetIn, type Scope } from '../../core/model/target.js';
import type { Point } from '../../core/resolve/matrix.js';
import { announce } from '../../tools/announce.js';
import { centreOn } from '../../tools/transforms.js';
import type { Panel } from './panel.js';
import { describeShortcut } from './shortcuts.js';

/** What any editor on the page last copied, for menus that may not read the system clipboard. */
let lastCopied: string | undefined;

function scopeAt(destination: PasteDestination): Scope {
  return 'scene' in destination ? destination.scene : null;
}

/** The top of what the viewport shows. */
export function stageTop(editor: Editor): PasteDestination {
  const { templateId, sceneId = '' } = editor.view.state;
  return templateId === undefined ? { scene: sceneId } : { template: templateId };
}

/** Beside the last selected record of `top`'s tree, or else at `top`. */
export function besideSelection(editor: Editor, top: PasteDestination): PasteDestination {
  const scope = scopeAt(top);
  const last = editor.selection.targets.findLast((target) => scopeOf(target) === scope);
  const parentId = last && editor.project.get(last)?.parentId;
  return typeof parentId === 'string' ? targetIn(scope, parentId) : top;
}

export function mayPaste(editor: Editor, destination: PasteDestination): boolean {
  return mayEdit(editor, scopeAt(destination));
}

function write(editor: Editor, event: ClipboardEvent, isCut: boolean): void {
  const { selection } = editor;
  event.preventDefault();
  lastCopied = isCut ? editor.cut(selection) : editor.copy(selection);
  event.clipboardData!.setData('text/plain', lastCopied);
  announce(editor, isCut ? 'action.didCut' : 'action.didCopy', { count: selection.size });
}

function paste(editor: Editor, text: string, destination: PasteDestination, at?: Point): void {
  const pasted = editor.transact('paste', () => {
    const targets = editor.paste(text, destination);
    if (at) centreOn(editor, targets, at);
    return targets;
  });
  if ('scene' in destination) editor.showScene(destination.scene);
  editor.select(pasted);
  editor.request({ action: 'reveal', targets: pasted });
  announce(editor, 'action.didPaste', { count: pasted.length });
}

/** `navigator.clipboard` is missing on plain http, while a copy event can always be raised. */
export function raiseCopy(panel: Panel, fill: (event: ClipboardEvent) => void): void {
  const { ownerDocument } = panel;
  const listener = (event: ClipboardEvent): void => {
    event.stopPropagation();
    panel.attempt(() => fill(event));
  };
  ownerDocument.defaultView!.addEventListener('copy', listener, true);
  ownerDocument.execCommand('copy');
  ownerDocument.defaultView!.removeEventListener('copy', listener, true);
}

export function copyFromMenu(panel: Panel, isCut: boolean): void {
  raiseCopy(panel, (event) => write(panel.editor, event, isCut));
}

export async function pasteFromMenu(
  { editor }: Panel,
  to: PasteDestination,
  at?: Point,
): Promise<void> {
  const { clipboard } = navigator as Partial<Navigator>;
  const text = (await clipboard?.readText().catch(() => undefined)) ?? lastCopied;
  if (text !== undefined) return paste(editor, text, to, at);
  editor.notify({
    key: 'action.pasteByKey',
    params: { shortcut: describeShortcut('$mod+v', editor) },
  });
}

/** Answers a `copy`, `cut` or `paste` event if the focus is in the panel and not in a field. */
function onClipboardEvent(panel: Panel, event: ClipboardEvent, top = stageTop(panel.editor)): void {
  const { editor } = panel;
  const focused = panel.shadowRoot!.activeElement;
  if (event.defaultPrevented || !focused || panel.floating.contains(focused)) return;
  if (focused.matches('input, textarea')) return;
  panel.attempt(() => {
    if (event.type === 'paste') {
      if (!mayPaste(editor, top)) return;
      event.preventDefault();
      paste(editor, event.clipboardData!.getData('text/plain'), besideSelection(editor, top));
    } else if (editor.selection.size && !editor.view.state.live) {
      write(editor, event, event.type === 'cut' && mayEditSelection(editor));
    }
  });
}

/**
 * Gives a panel the clipboard keys while it is connected. Browsers aim these events at the text
 * selection or the outermost shadow host, not at the focused element, so the document hears them.
 */
export function followClipboard(panel: Panel, top?: () => PasteDestination): void {
  panel.addController({
    hostConnected() {
      const signal = panel.whileConnected;
      const listener = (event: ClipboardEvent): void => onClipboardEvent(panel, event, top?.());
      for (const type of ['copy', 'cut', 'paste'] as const) {
        panel.ownerDocument.addEventListener(type, listener, { capture: true, signal });
      }
    },
  });
}
