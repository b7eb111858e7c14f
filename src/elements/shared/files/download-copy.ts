import { html } from 'lit';
import type { Editor } from '../../../core/editor/editor.js';
import { Strings } from '../../strings/strings.js';
import { download } from '../download.js';
import { ask } from './questions.js';

/** A sandbox drops a download without a word, and only a frame of our own origin shows its flags. */
function downloadPolicy(): 'allowed' | 'blocked' | 'unknown' {
  for (let view: Window = window; view !== view.parent; view = view.parent) {
    const frame = view.frameElement as HTMLIFrameElement | null;
    if (!frame) return 'unknown';
    if (frame.hasAttribute('sandbox') && !frame.sandbox.contains('allow-downloads')) {
      return 'blocked';
    }
  }
  // A page that its own headers sandbox has no origin.
  return origin === 'null' ? 'unknown' : 'allowed';
}

/** The way out of a page that allows neither downloads nor the clipboard API. */
function textToCopy(editor: Editor, text: string): unknown {
  const label = editor.service(Strings).format({ key: 'save.showText' });
  return html`<details>
    <summary>${label}</summary>
    <textarea
      readonly
      rows="8"
      aria-label=${label}
      .value=${text}
      @focus=${(event: FocusEvent) => (event.target as HTMLTextAreaElement).select()}
    ></textarea>
  </details>`;
}

/**
 * Downloads a project's text, or a zip that holds it. `arrived` is called at once where downloads are known to work, and
 * elsewhere only when the user says that the file came.
 */
export function downloadCopy(
  editor: Editor,
  { name, text, zip }: { name: string; text: string; zip?: Blob },
  arrived?: () => void,
): void {
  const policy = downloadPolicy();
  if (policy === 'blocked') {
    return void ask(editor, 'save.blocked', { more: textToCopy(editor, text) });
  }
  download(zip ?? new Blob([text], { type: 'application/json' }), name);
  const confirm = (): void => {
    arrived?.();
    editor.notify({ key: 'save.downloaded', params: { name } });
  };
  if (policy === 'allowed') return confirm();
  void ask(editor, 'save.unconfirmed', {
    params: { name },
    more: textToCopy(editor, text),
    buttons: [['save.arrived']],
  }).then((answer) => answer && confirm());
}
