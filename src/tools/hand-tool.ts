import { Hand } from 'lucide';
import { pin } from './camera.js';
import type { Press, Tool, ToolContext, ToolPointer } from './tool.js';

export function pan(start: ToolPointer, context: ToolContext): Press {
  const before = context.camera;
  return {
    move({ screen }) {
      context.camera = pin(start, screen, context.camera.zoom);
      return { cursor: 'grabbing' };
    },
    cancel: () => (context.camera = before),
  };
}

export const handTool: Tool = {
  id: 'hand',
  label: 'tool.hand',
  icon: Hand,
  shortcut: 'h',
  cursor: 'grab',
  viewOnly: true,
  press: pan,
};
