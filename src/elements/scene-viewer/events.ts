import type { Point } from '../../core/resolve/matrix.js';

export interface ActorClickDetail {
  readonly id: string;
  readonly name: string;
  /** The actors that it is under, nearest first. */
  readonly ancestors: readonly { readonly id: string; readonly name: string }[];
  /** Where the click was, in the world. */
  readonly point: Point;
}

declare global {
  /** It bubbles, so the document can listen for all viewers. */
  interface GlobalEventHandlersEventMap {
    'actor-click': CustomEvent<ActorClickDetail>;
  }
}
