import { SHORTEST } from './components.js';

/** The room that a drag spans, with its corners on the grid. */
function roomBetween(start, end, step) {
  const span = (axis) => {
    const [from, to] = [start[axis], end[axis]].map((at) => Math.round(at / step) * step);
    const size = Math.max(SHORTEST, Math.abs(to - from));
    return [Math.min(from, to) + size / 2, size];
  };
  const [[x, width], [y, depth]] = [span('x'), span('y')];
  return { x, y, width, depth };
}

export const roomTool = {
  id: 'room',
  label: 'Draw room',
  icon: [['path', { d: 'M8 20H3V4h18v16h-8M13 4v7h8' }]],
  shortcut: 'r',
  cursor: 'crosshair',
  press(start, context) {
    const { editor } = context;
    const { sceneId, templateId, gridStep } = editor.view.state;
    if (templateId !== undefined) {
      return editor.notify('Rooms are drawn on a floor. Close the template first.');
    }
    let room;
    return {
      click: () => editor.notify('Drag from one corner of the room to the other.'),
      // Each update takes the place of the one before, and the release makes it one undo step.
      move(end) {
        const { x, y, width, depth } = roomBetween(start, end, gridStep);
        context.gesture('draw room').update(() => {
          room = { scene: sceneId, actor: editor.createActor({ sceneId, name: 'Room', x, y }) };
          editor.setConfig(room, 'Room', { width, depth, floor: 'Oak' });
        });
      },
      drop() {
        editor.select([room]);
        editor.view.set({ tool: 'pointer' });
      },
    };
  },
};
