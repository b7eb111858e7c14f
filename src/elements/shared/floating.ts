import type { EditorHost } from './editor-host.js';

/** Adds an element to what floats over the host. */
export function addFloating<Tag extends 'div' | 'dialog'>(
  host: EditorHost,
  tag: Tag,
  className: string,
  part = '',
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className, part });
  return host.floating.appendChild(element);
}

/** Keeps what is typed in a menu or dialog from the shortcuts of the panel around it. */
export function containKeys(element: HTMLElement): void {
  for (const type of ['keydown', 'copy', 'cut', 'paste', 'contextmenu']) {
    element.addEventListener(type, (event) => event.stopPropagation());
  }
}
