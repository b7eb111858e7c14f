import type { EditorElement } from '../shared/editor-element.js';

/** Listens on a viewport's canvas. The viewport shows what a listener changes, or throws. */
export type Listen = <Type extends keyof HTMLElementEventMap>(
  types: Type[],
  listener: (event: HTMLElementEventMap[Type]) => unknown,
) => void;

export function surfaceEvents(
  host: EditorElement,
  surface: HTMLElement,
  signal: AbortSignal,
): Listen {
  return (types, listener) => {
    for (const type of types) {
      surface.addEventListener(
        type,
        (event) => {
          host.attempt(() => listener(event));
          host.requestUpdate();
        },
        { signal, passive: false },
      );
    }
  };
}
