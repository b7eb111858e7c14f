import type { Point } from '../../core/resolve/matrix.js';
import { distance, pin, toWorld, zoomAbout } from '../../tools/camera.js';
import { handTool } from '../../tools/hand-tool.js';
import { dropTool } from '../../tools/template-tool.js';
import { mayPlace } from '../../tools/tools.js';
import { Notices } from '../shared/notices.js';
import { TEMPLATE_DRAG_TYPE, TemplateDrag } from '../shared/template-drag.js';
import type { CanvasView } from './canvas-view.js';
import { openContextMenu } from './menus.js';

/** Pixels of wheel that double the zoom. A trackpad's pinch comes as a wheel with small steps. */
const WHEEL_DOUBLING = 400;
const PINCH_DOUBLING = 80;
/** The bit of `buttons` for each `button`. */
const BUTTON_BITS = [1, 4, 2];

function middle(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** Turns the mouse, pen, fingers, wheel and dragged templates over a viewport into tool input. */
export function listenToPointers(view: CanvasView): void {
  const { editor, surface, driver, player, on } = view;
  /** Where each pointer that is down was last seen. */
  const held = new Map<number, Point>();

  /** The page may have scaled the viewport. */
  const screenOf = (event: MouseEvent): Point => {
    const { left, top, width, height } = surface.getBoundingClientRect();
    const along = (offset: number, shown: number, side: number): number =>
      (offset - shown / 2) * (Math.abs(side - shown) < 0.05 ? 1 : side / shown);
    return {
      x: along(event.clientX - left, width, view.size.x),
      y: along(event.clientY - top, height, view.size.y),
    };
  };
  const track = (event: MouseEvent): Point => {
    const screen = screenOf(event);
    driver.input = {
      screen,
      shift: event.shiftKey,
      alt: event.altKey,
      mod: event.ctrlKey || event.metaKey,
      touch: (event as PointerEvent).pointerType === 'touch',
    };
    if (view.isPlaying) {
      player.input.pointer = toWorld(view.camera, screen);
      BUTTON_BITS.forEach((bit, at) => player.input.setKey(`Mouse${at}`, !!(event.buttons & bit)));
    }
    return screen;
  };

  on(['pointerdown'], (event) => {
    // What is typed in a field is stored before the press can change the selection.
    surface.focus({ preventScroll: true });
    surface.classList.add('pointed');
    view.measure();
    const screen = track(event);
    if (event.button > 1 && !view.isPlaying) return;
    if (event.isPrimary) held.clear();
    held.set(event.pointerId, screen);
    if (event.isTrusted) surface.setPointerCapture(event.pointerId);
    if (held.size > 1) driver.cancel();
    else if (!view.isPlaying) driver.press(event.button ? handTool : undefined);
  });
  // The middle button would start the browser's own scrolling, and a drag its selecting.
  on(['mousedown'], (event) => event.preventDefault());

  on(['pointermove'], (event) => {
    const from = held.get(event.pointerId);
    if (held.size && !from) return;
    const to = track(event);
    if (!from) return;
    held.set(event.pointerId, to);
    const other = [...held.values()].find((point) => point !== to);
    if (!other || view.isPlaying) return driver.move();
    const { camera } = view;
    const zoom = (camera.zoom * distance(to, other)) / distance(from, other) || camera.zoom;
    view.camera = pin(toWorld(camera, middle(from, other)), middle(to, other), zoom);
    driver.input = undefined;
  });

  on(['pointerup'], (event) => {
    if (!held.delete(event.pointerId)) return;
    track(event);
    driver.release();
  });
  on(
    ['pointercancel', 'lostpointercapture'],
    (event) => held.delete(event.pointerId) && driver.cancel(),
  );
  on(['pointerleave'], () => driver.isPressed || (driver.input = undefined));

  on(['dblclick'], (event) => {
    if (view.isPlaying) return;
    track(event);
    driver.doubleClick();
  });

  on(['contextmenu'], (event) => {
    event.preventDefault();
    if (view.isPlaying) return;
    driver.cancel();
    const isPointed = event.button === 2 || !!driver.input?.touch;
    openContextMenu(view, { x: event.clientX, y: event.clientY }, isPointed);
  });

  on(['wheel'], (event) => {
    // Without the focus the wheel is the page's, but for a pinch, which never scrolls.
    const hasFocus = [...editor.service(Notices).hosts].some((it) => it.shadowRoot!.activeElement);
    if (view.isPlaying || !(hasFocus || event.ctrlKey)) return;
    event.preventDefault();
    const screen = track(event);
    const { camera } = view;
    const [x, y] = [event.deltaX, event.deltaY].map((by) => by * (event.deltaMode ? 32 : 1));
    if (event.shiftKey || Math.abs(x!) > Math.abs(y!)) {
      view.camera = { ...camera, x: camera.x + (x! || y!) / camera.zoom };
    } else {
      const isPinch = event.ctrlKey && Math.abs(y!) < 50;
      const doublings = -y! / (isPinch ? PINCH_DOUBLING : WHEEL_DOUBLING);
      view.camera = zoomAbout(camera, 2 ** doublings, screen);
    }
    driver.move();
  });

  const accepts = (event: DragEvent): boolean => {
    const isTemplate = !!event.dataTransfer?.types.includes(TEMPLATE_DRAG_TYPE);
    if (!isTemplate || !mayPlace(editor)) return false;
    event.preventDefault();
    track(event);
    return true;
  };
  on(['dragenter', 'dragover'], (event) => {
    if (!accepts(event)) return;
    const { templateId } = editor.service(TemplateDrag);
    event.dataTransfer!.dropEffect = 'copy';
    driver.standIn = templateId === undefined ? handTool : dropTool(templateId);
  });
  on(['drop'], (event) => {
    if (!accepts(event)) return;
    surface.focus({ preventScroll: true });
    driver.click(dropTool(event.dataTransfer!.getData(TEMPLATE_DRAG_TYPE)));
  });
  on(['dragleave', 'drop'], () => (driver.standIn = driver.input = undefined));
}
