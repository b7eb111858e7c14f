import { html, nothing, render } from 'lit';
import { CircleAlert, X } from 'lucide';
import type { Editor } from '../../core/editor/editor.js';
import type { NoticeLevel } from '../../core/editor/events.js';
import type { EditorElement } from './editor-element.js';
import { addFloating } from './floating.js';
import { icon, iconButton } from './icon.js';

const SHOWN_MS = { info: 4000, error: 10_000 };

/** Shows each of an editor's notices once, on the best of the elements connected to it. */
export class Notices {
  static readonly serviceKey = 'scene-elements/Notices';
  readonly hosts = new Set<EditorElement>();
  #dismiss: (() => void) | undefined;

  constructor(editor: Editor) {
    editor.subscribe((event) => {
      const host = event.type === 'notice' && this.host;
      if (host) this.#show(host, host.format(event.message), event.level);
    });
  }

  /** Where to show what concerns the whole editor: a viewport if one is on screen. */
  get host(): EditorElement | undefined {
    const all = [...this.hosts];
    const visible = all.filter((host) => host.offsetWidth > 0);
    return visible.find((host) => host.localName === 'scene-viewport') ?? visible[0] ?? all[0];
  }

  /** An element with one of these tags, which is on screen if any is. */
  find(tags: readonly string[]): EditorElement | undefined {
    const all = tags.flatMap((tag) => [...this.hosts].filter((host) => host.localName === tag));
    return all.find((host) => host.offsetWidth > 0) ?? all[0];
  }

  /** Gives a viewport the keys. */
  focusViewport(): void {
    this.find(['scene-viewport'])?.focus({ preventScroll: true });
  }

  /** Returns a function that takes the element out again. */
  add(host: EditorElement): () => void {
    this.hosts.add(host);
    return () => this.hosts.delete(host);
  }

  #show(host: EditorElement, text: string, level: NoticeLevel): void {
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
