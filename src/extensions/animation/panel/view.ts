import type { Panel } from '../../../classes.js';
import type { Subject } from '../model/subject.js';
import type { Timeline } from '../timeline.js';

/** What each part of the panel is drawn from. */
export interface View {
  readonly panel: Panel;
  readonly timeline: Timeline;
  readonly subject: Subject;
  readonly isEditable: boolean;
}

export function nameOf({ panel }: View, { name }: { readonly name: string }): string {
  return name || panel.t('animation.unnamed');
}

/** Follows one press of the pointer. `end` gets no event when the press is cancelled. */
export function followPress(
  press: PointerEvent,
  move: (event: PointerEvent) => void,
  end: (event?: PointerEvent) => void = () => {},
): void {
  const element = press.currentTarget as HTMLElement;
  const pressed = new AbortController();
  const options = { signal: pressed.signal };
  const finish = (event?: PointerEvent): void => {
    pressed.abort();
    end(event);
  };
  if (press.isTrusted) element.setPointerCapture(press.pointerId);
  element.addEventListener('pointermove', move, options);
  element.addEventListener('pointerup', finish, options);
  element.addEventListener('lostpointercapture', () => finish(), options);
}

/** How far the pointer goes before a press is a drag, in CSS pixels. */
const DRAG_DISTANCE = 4;

export const isDrag = (press: PointerEvent, event: PointerEvent): boolean =>
  Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_DISTANCE;
