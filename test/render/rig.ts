import { Editor, parseProject } from '../../src/core/index.js';
import { SceneRenderer, type Camera, type Overlays } from '../../src/render/index.js';

export const ASSETS = new URL('./assets/', import.meta.url).href;
export const LAYERS = ['back', 'default', 'front'];

export const at = (offsetX = 0, offsetY = 0, rotation = 0, scaleX = 1, scaleY = scaleX) => ({
  Transform: { offsetX, offsetY, rotation, scaleX, scaleY },
});

export const square = (color: string, size = 20, more = {}) => ({
  Sprite: { src: '', width: size, height: size, color, ...more },
});

export const node = (
  id: string,
  components: object,
  children: object[] = [],
  templateId?: string,
) => ({
  id,
  name: id,
  templateId,
  components: Object.entries(components).map(([name, config]) => ({ name, config })),
  children,
});

export const target = (actor: string) => ({ scene: 'scene', actor });

export function projectOf(
  actors: object[],
  templates: object[] = [],
  order = 'bottomRight',
  background = '#000000',
) {
  return {
    scenes: [{ id: 'scene', name: 'Scene', actors }],
    templates,
    systems: [
      { name: 'CameraSystem', options: { windowNodeId: 'game' } },
      { name: 'Renderer', options: { windowNodeId: 'game', backgroundColor: background } },
    ],
    globalOptions: [
      { name: 'sorting', options: { order, layers: LAYERS.map((name) => ({ id: name, name })) } },
    ],
    startSceneId: 'scene',
  };
}

export function editorOf(project: object | string, assets = ASSETS) {
  const editor = new Editor(
    parseProject(typeof project === 'string' ? project : JSON.stringify(project)),
  );
  editor.assets.base = assets;
  return editor;
}

const mounted: (() => void)[] = [];

export function unmountAll() {
  for (const unmount of mounted.splice(0)) unmount();
}

interface ViewOptions {
  width?: number;
  height?: number;
  ratio?: number;
  camera?: Camera;
  overlays?: Overlays | null;
}

export function mount(editor: Editor, options: ViewOptions = {}) {
  const { width = 200, height = 200, ratio = 1, camera, overlays = null } = options;
  const container = document.body.appendChild(document.createElement('div'));
  const renderer = new SceneRenderer(container, editor);
  renderer.source = editor.stage;
  renderer.resize(width, height, ratio);
  renderer.overlays = overlays;
  if (camera) renderer.camera = camera;
  const canvas = container.querySelector('canvas')!;
  const unmount = () => {
    renderer.destroy();
    container.remove();
  };
  mounted.push(unmount);
  return {
    editor,
    renderer,
    scene: renderer.scene,
    geometry: renderer.geometry,
    container,
    canvas,
    unmount,
    async pixels() {
      await renderer.drawComplete;
      return pixelsOf(canvas);
    },
    /** The colour now on screen at a world point, as `#rrggbb`. */
    colorAt(x: number, y: number) {
      const { camera } = renderer;
      const column = Math.floor((width / 2 + (x - camera.x) * camera.zoom) * ratio);
      const row = Math.floor((height / 2 + (y - camera.y) * camera.zoom) * ratio);
      return hexAt(pixelsOf(canvas), column, row);
    },
  };
}

/** Mounts a scene of the actors and waits until it is drawn. */
export async function show(actors: object[], templates: object[] = [], options?: ViewOptions) {
  const view = mount(editorOf(projectOf(actors, templates)), options);
  await view.renderer.drawComplete;
  return view;
}

export function pixelsOf(source: HTMLCanvasElement | ImageBitmap) {
  const context = new OffscreenCanvas(source.width, source.height).getContext('2d')!;
  context.drawImage(source, 0, 0);
  return context.getImageData(0, 0, source.width, source.height);
}

export function hexAt({ data, width }: ImageData, column: number, row: number) {
  const start = (row * width + column) * 4;
  return `#${[...data.slice(start, start + 3)].map((n) => n.toString(16).padStart(2, '0')).join('')}`;
}

/** The share of pixels that are within `levels` of each other in every channel. */
export function agreement(a: ImageData, b: ImageData, levels = 0) {
  if (a.width !== b.width || a.height !== b.height) throw new Error('The sizes differ');
  let same = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    let worst = 0;
    for (let c = i; c < i + 4; c++) worst = Math.max(worst, Math.abs(a.data[c] - b.data[c]));
    if (worst <= levels) same++;
  }
  return same / (a.width * a.height);
}

export const nextFrame = () => new Promise(requestAnimationFrame);
