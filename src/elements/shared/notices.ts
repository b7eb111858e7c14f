import { html, nothing, render } from 'lit';
import { CircleAlert, X } from 'lucide';
import type { Editor } from '../../core/editor/editor.js';
import type { NoticeLevel } from '../../core/editor/events.js';
import { ConnectedHosts } from './connected-hosts.js';
import type { EditorHost } from './editor-host.js';
import { addFloating } from './floating.js';
import { icon, iconButton } from './icon.js';

const SHOWN_MS = { info: 4000, error: 10_000 };

/** Shows each of an editor's notices once, on the best of the elements connected to it. */
export class Notices {
  static readonly serviceKey = 'scene-elements/Notices';
  #dismiss: (() => void) | undefined;

  constructor(editor: Editor) {
    editor.subscribe((event) => {
      const host = event.type === 'notice' && editor.service(ConnectedHosts).main;
      if (host) this.#show(host, host.format(event.message), event.level);
    });
  }

  #show(host: EditorHost, text: string, level: NoticeLevel): void {
    host.liveRegion.replaceChildren(text);
    if (level === 'announcement') return;
    this.#dismiss?.();
    const toast = addFloating(host, 'div', 'notice row', 'notice');
    const dismiss = (this.#dismiss = (): void => {
      if (toast.matches(':focus-within')) host.focus({ preventScroll: true });
      toast.remove();
    });
    render(
      html`${level === 'error' ? icon(CircleAlert) : nothing}
        <span class="grow">${text}</span>
        ${iconButton(host, { icon: X, label: host.t('common.close'), run: dismiss })}`,
      toast,
    );
    setTimeout(dismiss, SHOWN_MS[level]);
  }
}
