import {
  autoUpdate,
  computePosition,
  flip,
  offset,
  shift,
  size,
  type VirtualElement,
} from '@floating-ui/dom';
import type { Point } from '../../core/resolve/matrix.js';

/** An element to open under, or a point in the window's coordinates. */
export type Anchor = Element | Point;

const GAP = 2;
const WINDOW_MARGIN = 8;

/** The spot of `host` that is at `point` now, wherever the host goes. */
function spotOn(host: Element, point: Point): VirtualElement {
  const start = host.getBoundingClientRect();
  const [x, y] = [point.x - start.x, point.y - start.y];
  return {
    contextElement: host,
    getBoundingClientRect() {
      const now = host.getBoundingClientRect();
      return new DOMRect(now.x + x, now.y + y);
    },
  };
}

/** Keeps a popover at its anchor and inside the window, until the result is called. */
export function followAnchor(popover: HTMLElement, anchor: Anchor, host: Element): () => void {
  const reference = anchor instanceof Element ? anchor : spotOn(host, anchor);
  const padding = WINDOW_MARGIN;
  const middleware = [
    offset(GAP),
    flip({ padding }),
    shift({ padding, crossAxis: true }),
    size({
      padding,
      apply({ availableWidth, availableHeight }) {
        popover.style.setProperty('--_room-x', `${availableWidth}px`);
        popover.style.setProperty('--_room-y', `${availableHeight}px`);
      },
    }),
  ];
  const place = async (): Promise<void> => {
    // A render may have replaced the anchor, which then has no place to follow.
    if (anchor instanceof Element && !anchor.isConnected) return;
    const options = { strategy: 'fixed', placement: 'bottom-start', middleware } as const;
    const { x, y } = await computePosition(reference, popover, options);
    Object.assign(popover.style, { left: `${x}px`, top: `${y}px` });
  };
  // A picker shrinks as the user types, and its search field must not jump.
  return autoUpdate(reference, popover, place, { elementResize: false });
}
