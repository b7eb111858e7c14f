import { ZoomIn } from 'lucide';
import { zoomAbout } from './camera.js';
import type { Tool } from './tool.js';

export const ZOOM_STEP = 1.5;
/** Dragging this many pixels to the right doubles the zoom. */
const DOUBLING_DISTANCE = 100;

export const zoomTool: Tool = {
  id: 'zoom',
  label: 'tool.zoom',
  icon: ZoomIn,
  shortcut: 'z',
  viewOnly: true,
  hover: ({ alt, shift }) => ({ cursor: alt || shift ? 'zoom-out' : 'zoom-in' }),
  press(start, context) {
    const before = context.camera;
    const zoom = (factor: number): void => {
      context.camera = zoomAbout(before, factor, start.screen);
    };
    return {
      click: ({ alt, shift }) => zoom(alt || shift ? 1 / ZOOM_STEP : ZOOM_STEP),
      move: ({ screen }) => zoom(2 ** ((screen.x - start.screen.x) / DOUBLING_DISTANCE)),
      cancel: () => zoom(1),
    };
  },
};
