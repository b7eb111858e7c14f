// Opening and panning, measured alike for all three.
import { gridScene, hardScene } from '../scenes.js';
import { finishDrawing, frame, HEIGHT, meanFrame, timeOf } from './clock.js';

const REAL_GAME = '/real-projects/gmtk-jam-2026';
let contender;
let text;
let view;

/** At zoom 1, and with the whole scene in view. */
export const cameras = {};

export async function load(name) {
  contender = await import(`./${name}.js`);
}

async function realGame() {
  const project = await (await fetch(`${REAL_GAME}/data.json`)).json();
  project.startSceneId = project.scenes.find(({ name }) => name === 'Level 1').id;
  return JSON.stringify(project, null, 2).replaceAll('"images/', `"${REAL_GAME}/assets/images/`);
}

export async function generate(scene, size) {
  const isReal = scene === 'gmtk';
  const generated = isReal ? await realGame() : { grid: gridScene, hard: hardScene }[scene](size);
  text = contender.prepare(generated, isReal);
  cameras.near = isReal ? { x: -300, y: -500, zoom: 1 } : { x: 0, y: 0, zoom: 1 };
  cameras.whole = isReal
    ? { x: 700, y: -4200, zoom: 0.07 }
    : { x: 0, y: 0, zoom: (0.95 * HEIGHT) / (Math.sqrt(size) * 24) };
}

export async function open() {
  const time = await timeOf(async () => {
    view = await contender.open(text, cameras.near);
    await frame();
    finishDrawing(view.canvas);
  });
  text = undefined;
  return time;
}

/** Milliseconds a frame, swinging by up to eight pixels a frame, fractions included. */
export async function pan(from) {
  const { x, y, zoom } = cameras[from];
  view.look({ x, y, zoom });
  await view.settle?.();
  await frame();
  const reach = (from === 'near' ? 800 : 200) / zoom;
  return meanFrame(
    300,
    (step) =>
      view.look({
        x: x + Math.sin(step / 100) * reach,
        y: y + (Math.sin(step / 70) * reach) / 8,
        zoom,
      }),
    () => finishDrawing(view.canvas),
  );
}

/** Milliseconds a frame of a peer that can play. */
export async function play() {
  view.look(cameras.near);
  view.play();
  await frame();
  return meanFrame(
    120,
    () => {},
    () => finishDrawing(view.canvas),
  );
}
