import { fixture, nextFrame, waitUntil } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import '../../../src/elements/scene-toolbar/define.js';
import '../../../src/elements/scene-viewport/define.js';
import { idOf } from '../../../src/core/model/target.js';
import { actor, at, editorOf, instance, node } from '../../support/projects.js';

export type Spot = [x: number, y: number];

export const isFirefox = /Firefox/.test(navigator.userAgent);
export const square = (sizeX = 16, sizeY = sizeX) => ({
  Shape: { type: 'rectangle', sizeX, sizeY, fill: '#ff0000', sortingLayer: 'default' },
});
export const box = (id: string, x = 0, y = 0, size = 20) =>
  node(id, { ...at(x, y), ...square(size) });

export const TEMPLATES = [
  node('tile', { ...at(), ...square(16) }),
  node('wide', { ...at(), ...square(24, 48) }),
  node('tank', { ...at(), ...square(60) }, [node('gun', { ...at(0, 50), ...square(20) })]),
  node('bare', at(), [node('plate', { ...at(10, 0), ...square(32) })]),
];
export const tank = (id: string, x = 0, y = 0) =>
  instance(id, 'tank', at(x, y), [instance(`${id} gun`, 'gun')]);

export function until(condition: () => unknown) {
  return waitUntil(condition, String(condition), { timeout: 30_000, interval: 10 });
}

export async function holding(key: string | undefined, action: () => Promise<unknown>) {
  if (key) await sendKeys({ down: key });
  try {
    await action();
  } finally {
    if (key) await sendKeys({ up: key });
  }
}

export async function press(...keys: string[]) {
  for (const key of keys) {
    const [name, held] = key.split(/\b\+/).reverse();
    await holding(held, () => sendKeys({ press: name }));
  }
}

export function clickOn(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const position: Spot = [Math.round(x + width / 2), Math.round(y + height / 2)];
  return sendMouse({ type: 'click', position });
}

/** The button or menu item with that name. */
export function control(panel: Element, name: string) {
  const all = panel.shadowRoot!.querySelectorAll<HTMLButtonElement>('button, .item .grow');
  return [...all].find((it) => (it.ariaLabel ?? it.textContent.trim()) === name)!;
}

afterEach(() => resetMouse());

/** A toolbar and an 800 × 500 viewport on scene `a`, centred on the origin. Spots are in the world. */
export async function mount(actors: object[] = [], { templates = TEMPLATES, style = '' } = {}) {
  const editor = editorOf(templates, { a: actors, b: [box('far', 5000, 3000)] });
  const root = await fixture<HTMLElement>(
    `<div style="width: 800px; ${style}">
      <scene-toolbar></scene-toolbar><scene-viewport style="height: 500px"></scene-viewport>
    </div>`,
  );
  const toolbar = root.querySelector('scene-toolbar')!;
  const viewport = root.querySelector('scene-viewport')!;
  toolbar.editor = viewport.editor = editor;
  viewport.camera = { x: 0, y: 0, zoom: 1 };
  await viewport.drawComplete;
  await nextFrame();

  const notices: string[] = [];
  editor.subscribe((it) => it.type === 'notice' && notices.push(viewport.format(it.message)));

  const moveTo = ([x, y]: Spot) => {
    const { camera } = viewport;
    const rect = viewport.getBoundingClientRect();
    const scale = (camera.zoom * rect.width) / viewport.offsetWidth;
    const position: Spot = [
      Math.round(rect.x + rect.width / 2 + (x - camera.x) * scale),
      Math.round(rect.y + rect.height / 2 + (y - camera.y) * scale),
    ];
    return sendMouse({ type: 'move', position });
  };
  const down = async (spot: Spot, button: any = 'left') => {
    await moveTo(spot);
    await sendMouse({ type: 'down', button });
  };
  const up = (button: any = 'left') => sendMouse({ type: 'up', button });
  const drag = ([from, ...path]: Spot[], key?: string) =>
    holding(key, async () => {
      await down(from);
      for (const spot of path) await moveTo(spot);
      await up();
    });
  const target = (id: string) => (editor.scope === null ? { template: id } : actor(id));
  const position = (id: string) => editor.worldMatrix(target(id)).slice(4);

  return {
    root,
    editor,
    toolbar,
    viewport,
    notices,
    moveTo,
    down,
    up,
    drag,
    position,
    click: (spot: Spot, key?: string) => drag([spot], key),
    part: (name: string) => viewport.shadowRoot!.querySelector<HTMLElement>(`[part~=${name}]`)!,
    selected: () => editor.selection.targets.map(idOf).sort(),
    transform: (id: string) => editor.stage!.component(editor.stage!.node(id)!, 'Transform')!,
    /** Where a template's instances are, in the order they were placed. */
    placed: (id: string) => [...editor.project.tree(editor.scope!).followers(id)].map(position),
    /** The canvas at a spot, as red, green and blue. */
    async pixel([x, y]: Spot) {
      await viewport.drawComplete;
      const canvas = viewport.shadowRoot!.querySelector('canvas')!;
      const scale = viewport.camera.zoom * devicePixelRatio;
      const left = canvas.width / 2 + (x - viewport.camera.x) * scale;
      const top = canvas.height / 2 + (y - viewport.camera.y) * scale;
      const copy = new OffscreenCanvas(1, 1).getContext('2d')!;
      copy.drawImage(canvas, -left, -top);
      return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
  };
}
