import { html, nothing, render } from 'lit';
import { CircleAlert, X } from 'lucide';
import type { Editor } from '../../core/editor/editor.js';
import type { NoticeLevel } from '../../core/editor/events.js';
import type { EditorElement } from './editor-element.js';
import { icon, iconButton } from './icon.js';

const SHOWN_MS = { info: 4000, error: 10_000 };

/** Shows each of an editor's notices once, on the best of the elements connected to it. */
export class Notices {
  readonly #hosts = new Map<EditorElement, { status: HTMLElement; toast: HTMLElement }>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(editor: Editor) {
    editor.subscribe((event) => {
      const host = event.type === 'notice' && this.host;
      if (host) this.#show(host, host.format(event.message), event.level);
    });
  }

  /** Where to show what concerns the whole editor: a viewport if one is on screen. */
  get host(): EditorElement | undefined {
    const all = [...this.#hosts.keys()];
    const visible = all.filter((host) => host.offsetWidth > 0);
    return visible.find((host) => host.localName === 'scene-viewport') ?? visible[0] ?? all[0];
  }

  /** Returns a function that takes the element out again. */
  add(host: EditorElement): () => void {
    // A live region speaks only if it was in the page before its text came.
    const status = document.createElement('div');
    status.role = 'status';
    status.className = 'visually-hidden';
    const toast = document.createElement('div');
    toast.className = 'toast';
    host.floating.append(status, toast);
    this.#hosts.set(host, { status, toast });
    return () => {
      this.#hosts.delete(host);
      status.remove();
      toast.remove();
    };
  }

  #show(host: EditorElement, text: string, level: NoticeLevel): void {
    const { status, toast } = this.#hosts.get(host)!;
    status.replaceChildren(text);
    if (level === 'announcement') return;
    this.#dismiss();
    render(
      html`<div class="notice row ${level}" part="notice">
        ${level === 'error' ? icon(CircleAlert) : nothing}
        <span class="grow">${text}</span>
        ${iconButton(host, { icon: X, label: host.t('common.close'), run: () => this.#dismiss() })}
      </div>`,
      toast,
    );
    this.#timer = setTimeout(() => this.#dismiss(), SHOWN_MS[level]);
  }

  #dismiss(): void {
    clearTimeout(this.#timer);
    for (const [host, { toast }] of this.#hosts) {
      if (toast.matches(':focus-within')) host.focus({ preventScroll: true });
      render(nothing, toast);
    }
  }
}
