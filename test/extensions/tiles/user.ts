import { resetMouse, sendMouse } from '@web/test-runner-commands';
import { TilePainter } from '../../../src/extensions/tiles/index.js';
import type { SceneViewport } from '../../../src/index.js';
import { find, mount } from '../../elements/scene-editor/rig.js';
import { holding } from '../../elements/scene-viewport/rig.js';

export type Spot = [x: number, y: number];
interface DragOptions {
  key?: string;
  button?: 'left' | 'right';
  /** Runs before the button comes up. */
  midway?(): Promise<unknown>;
}

/** Ten by seven tiles of 16 pixels, with a terrain of 47 on the left. */
export const SHEET = await (await fetch('/demo/tiles/assets/cave.png')).blob();

afterEach(() => resetMouse());

async function dragPixels(spots: Spot[], { key, button = 'left', midway }: DragOptions = {}) {
  const [from, ...path] = spots.map(([x, y]): Spot => [Math.round(x), Math.round(y)]);
  await holding(key, async () => {
    await sendMouse({ type: 'move', position: from });
    await sendMouse({ type: 'down', button });
    for (const position of path) await sendMouse({ type: 'move', position });
    await midway?.();
    await sendMouse({ type: 'up', button });
  });
}

/** The all-in-one editor, with a real mouse on it. */
export async function mountUser(text?: string) {
  const element = await mount(
    '<scene-editor ephemeral style="height: 720px"></scene-editor>',
    text,
  );
  const { editor } = element;
  const viewport = (await find(element, 'scene-viewport')) as SceneViewport;
  const notices: string[] = [];
  editor.subscribe((event) => {
    if (event.type === 'notice' && event.level !== 'announcement')
      notices.push(element.format(event.message));
  });

  const dragInWorld = async (spots: Spot[], options?: DragOptions) => {
    await viewport.drawComplete;
    const { x, y, zoom } = viewport.camera;
    const { left, top, width, height } = viewport.getBoundingClientRect();
    const onPage = (spot: Spot): Spot => [
      left + width / 2 + (spot[0] - x) * zoom,
      top + height / 2 + (spot[1] - y) * zoom,
    ];
    await dragPixels(spots.map(onPage), options);
  };
  return {
    element,
    editor,
    viewport,
    notices,
    painter: editor.service(TilePainter),
    dragInWorld,
    /** Through cells of 16 units. With one, it is a click. */
    drag: (cells: Spot[], options?: DragOptions) =>
      dragInWorld(
        cells.map(([x, y]) => [x * 16 + 8, y * 16 + 8]),
        options,
      ),
    /** Through tiles of the sheet. */
    async dragInPalette(places: Spot[], options?: DragOptions) {
      const { left, top, width } = (await find(element, '[part=sheet]')).getBoundingClientRect();
      const along = (place: number) => ((place + 0.5) * width) / 10;
      await dragPixels(
        places.map(([x, y]) => [left + along(x), top + along(y)]),
        options,
      );
    },
    /** The button with that name, or else whatever `selector` finds with that text. */
    async clickOn(name: string, selector?: string) {
      const control = await (selector
        ? find(element, selector, name)
        : find(element, `button[aria-label="${name}"]`));
      control.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = control.getBoundingClientRect();
      await dragPixels([[x + width / 2, y + height / 2]]);
    },
  };
}
