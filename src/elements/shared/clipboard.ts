import type { PasteDestination } from '../../core/commands/clipboard.js';
import type { Editor } from '../../core/editor/editor.js';
import { mayEdit } from '../../core/editor/permissions.js';
import { scopeOf, targetIn, type Scope, type Target } from '../../core/model/target.js';
import { announce } from '../../tools/announce.js';
import { centreOn } from '../../tools/transforms.js';
import type { ActionContext } from './actions/action.js';
import { Actions, CLIPBOARD_KEYS } from './actions/actions.js';
import { askFirst } from './ask-first.js';
import { watchDistortion } from './distortion.js';
import type { EditorHost } from './editor-host.js';
import { describeShortcut, isTyping } from './shortcuts.js';

/** What any editor on the page last copied, for menus that may not read the system clipboard. */
let lastCopied: string | undefined;

function scopeAt(destination: PasteDestination): Scope {
  return 'scene' in destination ? destination.scene : null;
}

/** The top of what the viewport shows. */
export function stageTop(editor: Editor): PasteDestination {
  const { templateId, sceneId } = editor.view.state;
  if (templateId !== undefined) return { template: templateId };
  return sceneId === undefined ? { templates: true } : { scene: sceneId };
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

/** `navigator.clipboard` is missing on plain http, while a copy event can always be raised. */
export function raiseCopy(panel: EditorHost, fill: (event: ClipboardEvent) => void): void {
  const page = panel.ownerDocument.defaultView!;
  const copying = new AbortController();
  const options = { capture: true, signal: copying.signal };
  const listener = (event: ClipboardEvent): void => {
    event.stopPropagation();
    panel.attempt(() => fill(event));
  };
  // With no text selected, cancelling this is how a page tells Safari that it has something to copy.
  page.addEventListener('beforecopy', (event) => event.preventDefault(), options);
  page.addEventListener('copy', listener, options);
  page.document.execCommand('copy');
  copying.abort();
}

export function copySelection(context: ActionContext, how: 'cut' | 'copy'): void {
  const { editor, panel, selection, clipboard } = context;
  const text = (lastCopied = editor[how](selection));
  if (clipboard) clipboard.setData('text/plain', text);
  else {
    raiseCopy(panel, (event) => {
      event.preventDefault();
      event.clipboardData!.setData('text/plain', text);
    });
  }
  announce(editor, how === 'cut' ? 'action.didCut' : 'action.didCopy', { count: selection.size });
}

async function readClipboard(): Promise<string | undefined> {
  const { clipboard } = navigator as Partial<Navigator>;
  return (await clipboard?.readText().catch(() => undefined)) ?? lastCopied;
}

/** A menu has no paste event to take files from, and a browser gives scripts only a PNG. */
async function readClipboardImage(): Promise<File[]> {
  const { clipboard } = navigator as Partial<Navigator>;
  const items = (await clipboard?.read().catch(() => undefined)) ?? [];
  const type = 'image/png';
  const image = await items.find(({ types }) => types.includes(type))?.getType(type);
  return image ? [new File([image], 'image.png', { type })] : [];
}

/** Centres what it pastes on the context's `point`, if there is one. */
export async function pasteClipboard(
  { editor, panel, clipboard, point }: ActionContext,
  destination: PasteDestination,
): Promise<void> {
  const text = clipboard ? clipboard.getData('text/plain') : await readClipboard();
  const files = clipboard ? [...clipboard.files] : text === '' ? await readClipboardImage() : [];
  if (files.length) {
    const isExplorer = panel.localName === 'template-explorer';
    const into = isExplorer ? ({ templates: true } as const) : stageTop(editor);
    return editor.request({ action: 'import', files, destination: into, point });
  }
  if (text === undefined) {
    const shortcut = describeShortcut('$mod+v', editor);
    return editor.notify({ key: 'action.pasteByKey', params: { shortcut } });
  }
  const tellDistortion = watchDistortion(editor, editor.view.state.cut);
  const edit = (): Target[] => {
    const targets = editor.paste(text, destination);
    if (point) centreOn(editor, targets, point);
    return targets;
  };
  askFirst(panel, 'paste', edit, (pasted) => {
    if ('scene' in destination) editor.showScene(destination.scene);
    editor.select(pasted);
    editor.request({ action: 'reveal', targets: pasted });
    announce(editor, 'action.didPaste', { count: pasted.length });
    tellDistortion(pasted);
  });
}

/** Runs the action of a `copy`, `cut` or `paste` event, if the focus is in the panel and not in a field. */
function onClipboardEvent(panel: EditorHost, event: ClipboardEvent): void {
  const focused = panel.shadowRoot!.activeElement;
  if (event.defaultPrevented || !focused || panel.floating.contains(focused)) return;
  if (focused.matches('input, textarea')) return;
  const actions = panel.editor.service(Actions);
  const given = { panel, clipboard: event.clipboardData! };
  // What cannot be cut is copied.
  for (const id of event.type === 'cut' ? ['cut', 'copy'] : [event.type]) {
    const offer = actions.offer(id, given);
    if (offer && !offer.keys.includes(CLIPBOARD_KEYS[id]!)) return;
    if (!offer?.enabled) continue;
    event.preventDefault();
    return offer.run();
  }
}

/** On Linux, releasing the middle button pastes the text that was last selected anywhere. */
function preventMiddlePaste(event: MouseEvent): void {
  if (event.button === 1 && !isTyping(event)) event.preventDefault();
}

/**
 * Gives a panel the clipboard keys while it is connected. Browsers aim these events at the text
 * selection or the outermost shadow host, not at the focused element, so the document hears them.
 */
export function followClipboard(panel: EditorHost): void {
  panel.addEventListener('mouseup', preventMiddlePaste);
  panel.addEventListener('auxclick', preventMiddlePaste);
  panel.addController({
    hostConnected() {
      const signal = panel.whileConnected;
      const listener = (event: ClipboardEvent): void => onClipboardEvent(panel, event);
      for (const type of ['copy', 'cut', 'paste'] as const) {
        panel.ownerDocument.addEventListener(type, listener, { capture: true, signal });
      }
    },
  });
}
