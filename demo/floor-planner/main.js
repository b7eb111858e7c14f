import { floorPlanner } from './floor-planner.js';

const { editor, loadComplete } = document.querySelector('scene-editor');
editor.use(floorPlanner);

await loadComplete;
const { sceneId } = editor.view.state;
const [firstRoom] = editor.project.tree(sceneId).children(null);
editor.select([{ scene: sceneId, actor: firstRoom.id }]);
