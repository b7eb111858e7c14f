import type { Editor } from '../../core/editor/editor.js';
import { ConnectedHosts } from '../shared/connected-hosts.js';

function parentOf(element: Element): Element | undefined {
  const root = element.getRootNode() as Partial<ShadowRoot>;
  return element.assignedSlot ?? element.parentElement ?? root.host;
}

/** Whether the wheel would have anything to scroll. What is around a frame cannot be known. */
function isInScrollingPage(start: Element): boolean {
  const { scrollingElement, defaultView } = start.ownerDocument;
  if (defaultView !== defaultView?.top) return true;
  for (let element = parentOf(start); element; element = parentOf(element)) {
    const scrolls =
      element === scrollingElement || /auto|scroll/.test(getComputedStyle(element).overflowY);
    if (scrolls && element.scrollHeight > element.clientHeight) return true;
  }
  return false;
}

/**
 * Whether the user is working in the editor, and not just passing it on the way down a page. Only
 * then may a viewport keep the wheel and fingers for itself.
 */
export class Attention {
  readonly #hosts: ConnectedHosts;
  /** The user has turned back to the page, though the focus is still in the editor. */
  #hasLeft = false;

  constructor(editor: Editor, surface: HTMLElement, signal: AbortSignal, changed: () => void) {
    this.#hosts = editor.service(ConnectedHosts);
    const isInEditor = (event: Event): boolean =>
      this.#hosts.all.some((host) => event.composedPath().includes(host));
    let wasHeld = this.isHeld;
    const on = <Type extends keyof DocumentEventMap>(
      type: Type,
      listener?: (event: DocumentEventMap[Type]) => void,
    ): void => {
      const hear = (event: DocumentEventMap[Type]): void => {
        listener?.(event);
        if (wasHeld !== this.isHeld) changed();
        wasHeld = this.isHeld;
      };
      surface.ownerDocument.addEventListener(type, hear, { capture: true, signal });
    };

    on('focusout');
    on('focusin', () => (this.#hasLeft = false));
    // A finger that scrolls the page over the editor is cancelled, and never comes up.
    on('pointerup', (event) => (this.#hasLeft &&= !isInEditor(event)));
    // Scrolling by touch leaves the focus where it was.
    on('pointerdown', (event) => {
      if (event.pointerType === 'touch' && !isInEditor(event)) this.#hasLeft = true;
    });
    on('keydown', (event) => {
      if (event.key === 'Escape' && isInScrollingPage(surface)) this.#hasLeft = true;
    });
  }

  get isHeld(): boolean {
    const hasFocus = this.#hosts.all.some((host) => host.shadowRoot?.activeElement);
    return hasFocus && !this.#hasLeft;
  }
}
