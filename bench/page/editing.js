// Editing, with all panels on the page. Each task leaves the project as it found it.
import { frame, longestFrame, meanFrame, medianFrame, timeOf } from './clock.js';
import { cameras } from './drawing.js';
import { editor, explorer, library, viewport } from './ours.js';

const ROUNDS = 41;
const MOVERS = 1000;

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
  const distance = (id) => {
    const matrix = editor.worldMatrix(target(id));
    return Math.max(Math.abs(matrix[4] - x) / 16, Math.abs(matrix[5] - y) / 9);
  };
  const box = { minX: x - 900, minY: y - 600, maxX: x + 900, maxY: y + 600 };
  return rootsOf(viewport.geometry.actorsIn(box))
    .filter((id) => tree.get(id).templateId)
    .map((id) => [distance(id), id])
    .sort((a, b) => a[0] - b[0])
    .slice(0, count)
    .map(([, id]) => id);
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

function editTemplate(round) {
  const { id, component } = commonest();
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

async function timeWithUndo(name, action) {
  const time = await timeFrame(action);
  check(editor.canUndo, name);
  await settled();
  return { [name]: time, [`${name}Undo`]: await timeFrame(() => editor.undo()) };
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
    const placeFirst = await timeFrame(() => placeOne(-1));
    const place = await medianFrame(ROUNDS, placeOne);
    return { placeFirst, place, undo: await medianFrame(ROUNDS, () => editor.undo()) };
  },

  async templateNear() {
    editor.select([{ template: commonest().id }]);
    const times = [];
    const counts = [];
    for (let round = 0; round < 7; round++) {
      let frames = 0;
      let isDrawn = false;
      const time = await timeOf(async () => {
        editTemplate(round);
        void settled().then(() => (isDrawn = true));
        for (; !isDrawn; frames++) await frame();
      });
      times.push(time);
      counts.push(frames);
    }
    return { templateNear: median(times), templateNearFrames: median(counts) };
  },

  async templateWhole() {
    await lookFrom('whole');
    const start = performance.now();
    const templateWholeLongest = await longestFrame(() => (editTemplate(1), settled()));
    return { templateWhole: performance.now() - start, templateWholeLongest };
  },

  async zoom() {
    await lookFrom('whole');
    let zoom;
    const zoomLongest = await longestFrame(async () => {
      zoom = await meanFrame(30, (step) => {
        viewport.camera = { ...cameras.whole, zoom: cameras.whole.zoom * 0.99 ** (step + 1) };
      });
      await settled();
    });
    return { zoom, zoomLongest };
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
    let search;
    const searchLongest = await longestFrame(async () => {
      search = await medianFrame(name.length, (round) => type(name.slice(0, round + 1)));
      for (let more = 0; more < 20; more++) await frame();
    });
    type('');
    return { search, searchLongest };
  },

  async selectAll() {
    const key = new KeyboardEvent('keydown', {
      key: 'a',
      code: 'KeyA',
      ctrlKey: true,
      bubbles: true,
    });
    viewport.focus();
    const time = await timeFrame(() => viewport.shadowRoot.activeElement.dispatchEvent(key));
    check(editor.selection.size >= tree.childCount(null) / 2, 'select all');
    return time;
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
    return timeWithUndo('moveMany', () => ['keydown', 'keyup'].forEach(press));
  },

  deleteTemplate: () => timeWithUndo('deleteTemplate', () => editor.deleteTemplate(commonest().id)),

  async play() {
    const ids = nearest(MOVERS);
    let steps = 0;
    class Circle extends library.System {
      update() {
        this.movers ??= ids.map((id) => this.world.getActor(id)).filter(Boolean);
        steps++;
        this.movers.forEach(({ transform }, index) => {
          transform.offsetX += Math.cos(steps / 10 + index);
          transform.offsetY += Math.sin(steps / 10 + index);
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

/** Leaves a hundred steps in the history, for the runner to weigh. */
export async function fillHistory() {
  const actor = target(nearest(1)[0]);
  for (let round = 1; round <= 100; round++) editor.setField(actor, 'Transform', 'rotation', round);
  await settled();
}

/** The problems list follows edits in the background, and the editor is not idle until it has. */
export async function finishChecks() {
  await editor.service(library.Problems).settled();
}
