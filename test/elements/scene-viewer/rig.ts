import { fixture } from '@open-wc/testing';
import { resetMouse, sendMouse } from '@web/test-runner-commands';
import '../../../src/viewer.js';
import type { SceneViewer } from '../../../src/viewer.js';
import { hexAt, pixelsOf } from '../../render/rig.js';
import { at, fileOf, instance, node } from '../../support/projects.js';

export const GAME = '/demo/game/data.json';

export const square = (fill: string, size = 20) => ({
  Shape: { type: 'rectangle', sizeX: size, sizeY: size, fill, sortingLayer: 'default' },
});

export const PROJECT = fileOf(
  [node('t1', { ...at(), ...square('#00ff00') }, [], { name: 'Tree' })],
  {
    a: [
      node(
        'r1',
        { ...at(), ...square('#ff0000') },
        [node('kid', { ...at(0, 40), ...square('#0000ff') })],
        { name: 'Red' },
      ),
      instance('oak', 't1', at(60, 0)),
      node('table', { ...at(-60, 0), Table: { size: 10 } }),
    ],
    b: [node('white', { ...at(), ...square('#ffffff') })],
  },
);

export const inline = (project: object | string = PROJECT) =>
  `<script type="application/json">${typeof project === 'string' ? project : JSON.stringify(project)}</script>`;

/** A viewer of 300 by 200 pixels, once it is drawn. */
export async function show(attributes = '', children = inline()) {
  const style = 'width: 300px; height: 200px';
  const viewer = await fixture<SceneViewer>(
    `<scene-viewer style="${style}" ${attributes}>${children}</scene-viewer>`,
  );
  await viewer.drawComplete;
  return viewer;
}

export const part = (viewer: SceneViewer, name: string) =>
  viewer.shadowRoot!.querySelector<HTMLElement>(`[part=${name}]`);

export async function pixels(viewer: SceneViewer) {
  await viewer.drawComplete;
  return pixelsOf(viewer.shadowRoot!.querySelector('canvas')!);
}

/** Where a point of the world is in the window. */
export function spotOf(viewer: SceneViewer, x: number, y: number): [number, number] {
  const { left, top, width, height } = viewer.getBoundingClientRect();
  const { camera } = viewer;
  return [
    Math.round(left + width / 2 + (x - camera.x) * camera.zoom),
    Math.round(top + height / 2 + (y - camera.y) * camera.zoom),
  ];
}

export async function colorAt(viewer: SceneViewer, x: number, y: number) {
  const picture = await pixels(viewer);
  const { left, top } = viewer.getBoundingClientRect();
  const [column, row] = spotOf(viewer, x, y);
  return hexAt(picture, Math.round(column - left), Math.round(row - top));
}

export async function drag([x, y]: [number, number], across: number, down: number) {
  await sendMouse({ type: 'move', position: [x, y] });
  await sendMouse({ type: 'down' });
  await sendMouse({ type: 'move', position: [x + across, y + down] });
  await sendMouse({ type: 'up' });
  await resetMouse();
}

/** What the console was warned of while `action` ran. */
export async function warningsOf(action: () => Promise<unknown>) {
  const { warn } = console;
  const warnings: string[] = [];
  console.warn = (...parts) => warnings.push(parts.join(' '));
  await action().finally(() => (console.warn = warn));
  return warnings;
}
