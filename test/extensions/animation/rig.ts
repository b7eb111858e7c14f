import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { Timeline } from '../../../src/extensions/animation/index.js';
import { Problems } from '../../../src/index.js';
import { centre, click, find, findAll, mount, until } from '../../elements/scene-editor/rig.js';
import { at, node } from '../../runtime/game.js';
import { frames, state } from '../../support/animations.js';

export const FRAME = 'components.Sprite.currentFrame';
export const HERO = { scene: 'scene', actor: 'hero' };
export const SPRITE = { src: 'strip.png', width: 40, height: 40, slice: 4, opacity: 1 };

export const walk = (rest = {}) => state('Walk', frames(FRAME, [0, 1, 2, 3]), rest);

export const animated = (states, children = [], components = {}) =>
  node(
    'hero',
    {
      ...at(0, 0),
      Sprite: SPRITE,
      ...components,
      Animatable: { initialState: states[0].id, states },
    },
    children,
  );

export const fileWith = (actors, rest = {}) =>
  JSON.stringify({
    scenes: [{ id: 'scene', name: 'Scene', actors }],
    templates: [],
    systems: [{ name: 'Animator', options: {} }],
    globalOptions: [],
    startSceneId: 'scene',
    ...rest,
  });

/** The all-in-one editor, with the hero selected in the middle of the viewport. */
export async function open(text: string, assets = '/test/render/assets/') {
  const element = await mount(
    `<scene-editor assets="${assets}" style="position: fixed; inset: 0; height: auto"></scene-editor>`,
    text,
  );
  const { editor } = element;
  const viewport = (await find(element, 'scene-viewport')) as any;
  const timeline = editor.service(Timeline);
  if (editor.project.get(HERO)) editor.select([HERO]);
  viewport.camera = { x: 0, y: 0, zoom: 1 };

  const labelled = async (label: string) => {
    const control = await find(element, `[aria-label="${label}"]`);
    control.scrollIntoView({ block: 'nearest' });
    return control;
  };
  const button = async (text: string) => {
    const found = await find(element, 'button', text);
    found.scrollIntoView({ block: 'nearest' });
    return found;
  };
  return {
    element,
    editor,
    viewport,
    timeline,
    labelled,
    button,
    /** What each frame of the open timeline sets at a path. */
    row: (path = FRAME) => timeline.place!.clip.frames.map((frame) => frame.get(path)),
    states: () => timeline.subject!.config.states as any[],
    async enter(field: string | Element, text: string) {
      const input = (typeof field === 'string' ? await labelled(field) : field) as HTMLInputElement;
      input.scrollIntoView({ block: 'nearest' });
      await click(input);
      input.select();
      await sendKeys(text ? { type: text } : { press: 'Backspace' });
      await sendKeys({ press: 'Enter' });
    },
    /** Chooses from the picker that has just been asked for. */
    async choose(text: string) {
      await until(() => findAll(element, '.picker input:focus').length);
      await sendKeys({ type: text });
      await sendKeys({ press: 'Enter' });
    },
    /** The colour that the viewport draws at a point of the world. */
    async colourAt(x: number, y: number) {
      await viewport.drawComplete;
      const canvas = findAll(viewport, 'canvas')[0] as HTMLCanvasElement;
      const [left, top] = [canvas.width / 2 + x, canvas.height / 2 + y - viewport.camera.y];
      return canvas.getContext('2d')!.getImageData(left, top, 1, 1).data.join();
    },
    problems: async () =>
      (await editor.service(Problems).settled()).filter(({ kind }) => kind === 'animation'),
  };
}

export async function drag(from: Element, to: Element | [number, number], offset = [0, 0]) {
  const [x, y] = centre(from);
  await sendMouse({ type: 'move', position: [x + offset[0], y + offset[1]] });
  await sendMouse({ type: 'down' });
  const position = Array.isArray(to) ? to : centre(to);
  await sendMouse({ type: 'move', position: [position[0] - 5, position[1]] });
  await sendMouse({ type: 'move', position });
  await sendMouse({ type: 'up' });
}
