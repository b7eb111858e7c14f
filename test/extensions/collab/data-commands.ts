// Random commands on lists, extensions' data and whole versions, which the core's own leave out.
import { Editor, parseProject, ProjectError } from '../../../src/core/index.js';
import {
  addLayer,
  addTerrain,
  addTileset,
  layersOf,
  markTile,
  removeTerrain,
  removeTileset,
  setSolid,
  updateTileset,
  useTile,
} from '../../../src/extensions/tiles/model/index.js';
import { commands, Dice, startingFile } from '../../core/commands/random-commands.js';
import { frames, state, transition } from '../../support/animations.js';

type Command = (editor: Editor, dice: Dice) => unknown;

const SYSTEMS = ['Renderer', 'Animator', 'PhysicsSystem', 'CameraSystem', 'BehaviorSystem'];
const VALUES = [
  undefined,
  null,
  1,
  {},
  [],
  { a: 1, b: { c: 2 } },
  { b: 1, a: 2 },
  [{ id: 'a' }, { id: 'b', name: 'n' }],
  [{ id: 'b' }, { id: 'c' }, { id: 'a' }],
  [{ name: 'n' }, { name: 'm', a: 1 }],
  [{ name: 'n' }, { name: 'n' }],
];

/** Few targets, so that edits often meet on one. */
const holder = (dice: Dice) =>
  dice.of([{ template: 'turret' }, { template: 'big' }, { scene: 'a', actor: 't' }]);
const sheet = (dice: Dice) => dice.of(['moss', 'sand']);

/** Adds, removes, moves or edits one item of a component's list. */
function editList(component: string, key: string, make: (dice: Dice) => object, edit: object) {
  return (editor: Editor, dice: Dice) => {
    const target = holder(dice);
    const config = editor.componentStates(target).find(({ name }) => name === component)?.config;
    const list = (config?.[key] ?? []) as object[];
    const next = dice.of([
      [...list, make(dice)],
      [make(dice), ...list],
      list.slice(1),
      list.toReversed(),
      list.map((item, at) => (at ? item : { ...item, ...edit })),
    ]);
    if (config) editor.setField(target, component, key, next);
    else editor.setConfig(target, component, { [key]: next });
  };
}

/** The starting project after a few edits by someone else. */
function otherVersion(dice: Dice) {
  const other = new Editor(parseProject(JSON.stringify(startingFile)));
  for (let i = 0; i < 3; i++) {
    const name = dice.of(['setField', 'rename', 'delete', 'deleteTemplate', 'placeInstance']);
    try {
      commands[name](other, new Dice(other, dice.numbers.slice(i)));
    } catch (error) {
      if (!(error instanceof ProjectError)) throw error;
    }
  }
  return other.project;
}

export const dataCommands: Record<string, Command> = {
  setData(editor, dice) {
    const owner = dice.of(['project' as const, { scene: dice.scene() }, holder(dice)]);
    editor.setData(owner, dice.of([['x'], ['x', 'a'], ['x', 'b', 'c'], ['y']]), dice.of(VALUES));
  },
  editStates: editList(
    'Animatable',
    'states',
    (dice) => state(dice.of(['idle', 'run', 'jump']), frames('components.Sprite.width', [1, 2])),
    { speed: 2, transitions: [transition('run')] },
  ),
  editBehaviors: editList(
    'Behaviors',
    'list',
    (dice) => ({ name: dice.of(['Spin', 'Bob']), options: {}, ...dice.of([{}, { id: 'b' }]) }),
    { options: { speed: 3 } },
  ),
  addTileset: (editor, dice) =>
    addTileset(editor, {
      id: sheet(dice),
      name: 'Sheet',
      image: 'a.png',
      tileWidth: 8,
      tileHeight: 8,
    }),
  updateTileset: (editor, dice) => updateTileset(editor, sheet(dice), { margin: dice.of([0, 1]) }),
  removeTileset: (editor, dice) => removeTileset(editor, sheet(dice)),
  addTerrain: (editor, dice) => addTerrain(editor, sheet(dice), { id: 'grass', name: 'Grass' }),
  removeTerrain: (editor, dice) => removeTerrain(editor, sheet(dice), 'grass'),
  markTile: (editor, dice) =>
    markTile(editor, sheet(dice), 'grass', dice.of(['0,0', '1,0']), [1, 1, 1, 1, 0, 0, 0, 0]),
  paint(editor, dice) {
    const sceneId = dice.scene();
    const layer =
      layersOf(editor, sceneId)[0] ?? addLayer(editor, { sceneId, cellWidth: 8, cellHeight: 8 });
    const template = useTile(editor, { tileset: sheet(dice), tile: dice.of(['0,0', '1,0']) });
    layer.set([{ x: dice.of([0, 1]), y: 0, tile: { template } }]);
    setSolid(layer, dice.of([true, false]));
  },
  replaceAsset: (editor, dice) =>
    editor.replaceAsset(dice.of(['a.png', 'b.png']), dice.of(['a.png', 'b.png', 'c.png'])),
  addSystem: (editor, dice) => editor.addSystem(dice.of(SYSTEMS)),
  removeSystem: (editor, dice) => editor.removeSystem(dice.of(SYSTEMS)),
  moveSystem: (editor, dice) =>
    editor.moveSystem(dice.of(SYSTEMS), dice.of([undefined, ...SYSTEMS])),
  merge: (editor, dice) => editor.merge(otherVersion(dice)),
  resolveConflict(editor, dice) {
    const conflict = dice.of(editor.conflicts);
    if (conflict) editor.resolveConflict(conflict.id, dice.of(['ours', 'theirs']));
  },
  revertTo: (editor, dice) => editor.revertTo(dice.of([editor.savedVersion(), otherVersion(dice)])),
};
