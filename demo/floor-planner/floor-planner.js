import { parseProject, serializeProject, sizeHandles } from 'scene-elements';
import { BillPanel } from './bill-panel.js';
import { exportBill } from './bill.js';
import { Furniture, Room, Transform } from './components.js';
import { roomTool } from './room-tool.js';
import { FurnitureView, RoomView } from './views.js';

function createCatalogue() {
  const explorer = document.createElement('template-explorer');
  return Object.assign(explorer, { tabs: 'templates', layout: 'palette' });
}

/** One empty floor, with the catalogue and the settings of the plan that is open. */
function emptyPlan({ project }) {
  const floor = { id: 'ground-floor', name: 'Ground floor', actors: [] };
  const plan = {
    ...JSON.parse(serializeProject(project)),
    scenes: [floor],
    startSceneId: floor.id,
  };
  return parseProject(JSON.stringify(plan, null, 2));
}

/** All that turns the editor into a floor planner. Null takes a built-in thing away. */
export const floorPlanner = {
  components: [Transform, Room, Furniture],
  views: { Room: new RoomView(), Furniture: new FurnitureView() },
  tools: [roomTool],
  handles: {
    Room: sizeHandles(Room, 'width', 'depth'),
    Furniture: sizeHandles(Furniture, 'width', 'depth'),
    scale: null,
  },
  actions: {
    new: {
      label: 'New plan',
      places: ['file-menu'],
      group: 'file',
      run: ({ editor }) => editor.request({ action: 'new', project: emptyPlan(editor) }),
    },
    'export-bill': {
      label: 'Export bill',
      keys: ['$mod+e'],
      places: ['file-menu'],
      group: 'export',
      run: ({ editor }) => exportBill(editor),
    },
    play: null,
    pause: null,
    step: null,
    stop: null,
  },
  panels: {
    explorer: { label: 'Catalogue', dock: 'start', element: createCatalogue },
    bill: { label: 'Bill', dock: 'bottom', element: () => new BillPanel() },
  },
  setup: (editor) => editor.view.set({ gridStep: 10 }),
};
