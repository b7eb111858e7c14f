// Editing, with all panels on the page. Each task leaves the project as it found it.
import { frame, longestTask, meanFrame, medianFrame, timeOf } from './clock.js';
import { cameras } from './drawing.js';
import { nearestTo, strideOf } from './movers.js';
import { editor, explorer, inspector, library, viewport } from './ours.js';

const ROUNDS = 41;

const scene = editor.scope;
const tree = editor.project.tree(scene);
const target = (actor) => ({ scene, actor });
const rootsOf = (ids) => ids.filter((id) => tree.get(id).parentId === null);

async function lookFrom(name) {
  viewport.camera = cameras[name];
  await viewport.drawComplete;
}

/** The root actors around the camera at zoom 1, nearest first. */
function nearest(count) {
  const { x, y } = cameras.near;
  const box = { minX: x - 900, minY: y - 600, maxX: x + 900, maxY: y + 600 };
  const places = rootsOf(viewport.geometry.actorsIn(box))
    .filter((id) => tree.get(id).templateId)
    .map((id) => ({ id, matrix: editor.worldMatrix(target(id)) }))
    .map(({ id, matrix }) => ({ id, x: matrix[4], y: matrix[5] }));
  return nearestTo(cameras.near, places, count).map(({ id }) => id);
}

/** The drawn template with the most instances, and its component. */
function commonest() {
  const viewOf = ({ components }) => components.find(({ name }) => /^(Sprite|Mesh)$/.test(name));
  const [template] = editor.project.templates
    .children(null)
    .filter(viewOf)
    .sort((a, b) => tree.followers(b.id).size - tree.followers(a.id).size);
  return { id: template.id, component: viewOf(template).name };
}

function point(type, id, right = 0) {
  const { left, top, width, height } = viewport.getBoundingClientRect();
  const [, , , , x, y] = typeof id === 'string' ? editor.worldMatrix(target(id)) : id;
  const event = new PointerEvent(type, {
    clientX: left + width / 2 + x - cameras.near.x + right,
    clientY: top + height / 2 + y - cameras.near.y,
    buttons: type === 'pointerup' ? 0 : 1,
    isPrimary: true,
    pointerType: 'mouse',
    bubbles: true,
  });
  viewport.shadowRoot.querySelector('.konvajs-content').parentElement.dispatchEvent(event);
}

function check(condition, what) {
  if (!condition) throw new Error(`The benchmark did not ${what}`);
}

function editTemplate({ id, component }, round) {
  if (round % 2) editor.setField({ template: id }, component, 'width', 20 + round);
  else editor.setField({ template: id }, component, 'color', `rgb(255,${100 + round},100)`);
}

function showActors() {
  explorer.shadowRoot.querySelector('[role=tab]').click();
  return frame();
}

const settled = () => viewport.drawComplete;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const timeFrame = (action) => timeOf(() => (action(), frame()));

const untilDrawn = async (action) => (action(), await settled(), frame());

async function timeEdit(what, action) {
  const time = await timeFrame(action);
  check(editor.canUndo, what);
  return time;
}

const tasks = {
  async select() {
    const ids = nearest(ROUNDS);
    const time = await medianFrame(ROUNDS, (round) => {
      point('pointerdown', ids[round % ids.length]);
      point('pointerup', ids[round % ids.length]);
    });
    check(editor.selection.size === 1, 'select');
    return time;
  },

  async drag() {
    const from = editor.worldMatrix(target(nearest(1)[0]));
    point('pointerdown', from);
    const time = await medianFrame(ROUNDS, (round) => point('pointermove', from, 10 + round * 5));
    point('pointerup', from, ROUNDS * 5);
    check(editor.canUndo, 'drag');
    return time;
  },

  editField() {
    const actor = target(nearest(1)[0]);
    editor.select([actor]);
    return medianFrame(ROUNDS, (round) =>
      editor.setField(actor, 'Transform', 'rotation', round + 1),
    );
  },

  async place() {
    const templateId = commonest().id;
    const { x, y } = cameras.near;
    const placeOne = (round) =>
      editor.select([
        target(editor.placeInstance({ templateId, sceneId: scene, x: x + round * 10, y })),
      ]);
    const placeFirstTask = await longestTask(() => untilDrawn(() => placeOne(-1)));
    const place = await medianFrame(ROUNDS, placeOne);
    return { placeFirstTask, place, undo: await medianFrame(ROUNDS, () => editor.undo()) };
  },

  async templateNear() {
    const template = commonest();
    editor.select([{ template: template.id }]);
    const times = [];
    for (let round = 0; round < 5; round++) {
      times.push(await timeOf(() => untilDrawn(() => editTemplate(template, round))));
    }
    return median(times);
  },

  async templateWhole() {
    const template = commonest();
    await lookFrom('whole');
    return {
      templateWhole: await timeOf(() => untilDrawn(() => editTemplate(template, 1))),
      templateTask: await longestTask(() => untilDrawn(() => editTemplate(template, 3))),
    };
  },

  async zoom() {
    await lookFrom('whole');
    return meanFrame(30, (step) => {
      viewport.camera = { ...cameras.whole, zoom: cameras.whole.zoom * 0.99 ** (step + 1) };
    });
  },

  async scroll() {
    await showActors();
    const list = explorer.shadowRoot.querySelector('[role=tree]');
    const time = await meanFrame(120, (step) => (list.scrollTop = 40 * (step + 1)));
    check(list.scrollTop > 0, 'scroll');
    return time;
  },

  async search() {
    await showActors();
    const input = explorer.shadowRoot.querySelector('input[type=search]');
    const type = (text) => {
      input.value = text;
      input.dispatchEvent(new InputEvent('input', { bubbles: true }));
    };
    const name = tree.get(nearest(1)[0]).name;
    const time = await medianFrame(name.length, (round) => type(name.slice(0, round + 1)));
    type('');
    return time;
  },

  async selectAll() {
    const key = new KeyboardEvent('keydown', {
      key: 'a',
      code: 'KeyA',
      ctrlKey: true,
      bubbles: true,
    });
    viewport.focus();
    const selectAllTask = await longestTask(async () => {
      await untilDrawn(() => viewport.shadowRoot.activeElement.dispatchEvent(key));
      await inspector.updateComplete;
    });
    check(editor.selection.size >= tree.childCount(null) / 2, 'select all');
    return { selectAllTask };
  },

  async moveMany() {
    const roots = tree.children(null);
    const start = Math.floor(roots.length * 0.45);
    editor.select(roots.slice(start, start + roots.length / 10).map(({ id }) => target(id)));
    await settled();
    viewport.focus();
    const press = (type) =>
      viewport.shadowRoot.activeElement.dispatchEvent(
        new KeyboardEvent(type, { key: 'ArrowRight', code: 'ArrowRight', bubbles: true }),
      );
    return timeEdit('move', () => ['keydown', 'keyup'].forEach(press));
  },

  deleteTemplate: () => timeEdit('delete', () => editor.deleteTemplate(commonest().id)),

  async play() {
    const ids = nearest();
    let steps = 0;
    class Circle extends library.System {
      update() {
        this.movers ??= ids.map((id) => this.world.getActor(id)).filter(Boolean);
        steps++;
        this.movers.forEach(({ transform }, index) => {
          const { x, y } = strideOf(index, steps);
          transform.offsetX += x;
          transform.offsetY += y;
        });
      }
    }
    const player = editor.service(library.Player);
    player.register({ systems: { Circle } });
    const playStart = await timeFrame(() => player.play());
    await meanFrame(20, () => {});
    const before = steps;
    const time = await timeOf(() => meanFrame(120, () => {}));
    check(steps > before, 'play');
    player.stop();
    return { playStart, play: time / (steps - before) };
  },
};

export const names = () => Object.keys(tasks);

export async function reset() {
  while (editor.undo());
  editor.select([]);
  await lookFrom('near');
}

export const run = (name) => tasks[name]();

/** The problems list follows edits in the background, and the editor is not idle until it has. */
export async function finishChecks() {
  await editor.service(library.Problems).settled();
}
