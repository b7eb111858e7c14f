import type { Editor } from '../core/editor/editor.js';
import { Picker } from './picking.js';
import type { ToolContext, ToolPointer } from './tool.js';
import { Tools } from './tools.js';

/**
 * Lets the user click an actor in the viewport, without selecting it. Resolves to its id, or to
 * undefined when the user backs out.
 */
export function pickActor(editor: Editor): Promise<string | undefined> {
  const tools = editor.service(Tools);
  const under = (pointer: ToolPointer, context: ToolContext): string | undefined =>
    new Picker(context).clickedAt(pointer);
  return new Promise((resolve) => {
    const finish = (pointer: ToolPointer, context: ToolContext): void => {
      resolve(under(pointer, context));
      tools.giveBack();
    };
    tools.borrow(
      {
        id: 'pick-actor',
        label: 'tool.pickActor',
        cursor: 'crosshair',
        hover: (pointer, context) => ({ hover: under(pointer, context) }),
        press: (_, context) => ({
          click: (pointer) => finish(pointer, context),
          drop: (pointer) => finish(pointer, context),
        }),
      },
      () => resolve(undefined),
    );
  });
}
