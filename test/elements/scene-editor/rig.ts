import { fixture, waitUntil } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import '../../../src/index.js';
import type { SceneEditor } from '../../../src/index.js';

export const DEMO = '/demo/game/data.json';
export const ROCK = { scene: 'one', actor: 'rock' };
export const isFirefox = /Firefox/.test(navigator.userAgent);

export const projectText = (name = 'Rock') =>
  JSON.stringify(
    {
      scenes: [
        { id: 'one', name: 'One', actors: [{ id: 'rock', name, components: [], children: [] }] },
        { id: 'two', name: 'Two', actors: [] },
      ],
      systems: [],
      templates: [],
      globalOptions: [],
      startSceneId: 'one',
    },
    null,
    2,
  );

export const rockName = (element: SceneEditor) => element.editor.project.get(ROCK)?.name;
export const urlOf = (...parts: BlobPart[]) => URL.createObjectURL(new Blob(parts));

export function until(condition: () => unknown) {
  return waitUntil(condition, String(condition), { timeout: 30_000, interval: 10 });
}

/** Gives the markup's first editor, with the small project open. */
export async function mount(markup = '<scene-editor></scene-editor>', text = projectText()) {
  const root = await fixture(`<div>${markup}</div>`);
  const element = root.querySelector('scene-editor')!;
  element.value = text;
  await element.updateComplete;
  return element;
}

/** Searches through shadow roots. */
export function findAll(root: Element, selector: string): HTMLElement[] {
  const all = [...(root.shadowRoot?.querySelectorAll('*') ?? []), ...root.querySelectorAll('*')];
  return all.flatMap((element) => [
    ...(element.matches(selector) ? [element as HTMLElement] : []),
    ...(element.shadowRoot ? findAll(element, selector) : []),
  ]);
}

export async function find(root: Element, selector: string, text = '') {
  const look = () =>
    findAll(root, selector).find(
      (element) => element.checkVisibility() && element.textContent.includes(text),
    );
  await waitUntil(look, `${selector} ${text}`, { timeout: 30_000, interval: 10 });
  return look()!;
}

export function centre(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

export const click = (element: Element) => sendMouse({ type: 'click', position: centre(element) });

export async function press(...keys: string[]) {
  for (const down of keys) await sendKeys({ down });
  for (const up of keys.reverse()) await sendKeys({ up });
}

export const answer = async (root: Element, label: string) =>
  click(await find(root, 'dialog button, .banner button', label));

/** Types at the end of the rock's Name field, and leaves the focus there. */
export async function typeInName(element: SceneEditor, type: string) {
  element.editor.select([ROCK]);
  const inspector = await find(element, 'actor-inspector');
  const field = () => findAll(inspector, 'input').find((input: any) => input.value === 'Rock');
  await until(field);
  await click(field()!);
  await sendKeys({ press: 'End' });
  await sendKeys({ type });
}

export const asksBeforeLeaving = () =>
  !dispatchEvent(new Event('beforeunload', { cancelable: true }));

// Editors remember each project's view.
beforeEach(() => localStorage.clear());

const restorers: (() => void)[] = [];
afterEach(() => {
  for (const restore of restorers.splice(0).reverse()) restore();
});

/** Replaces a member until the test ends. */
export function replace(object: any, key: string, value: unknown) {
  const old = object[key];
  object[key] = value;
  restorers.push(() => (object[key] = old));
}

export function catchDownloads() {
  const downloads: { name: string; bytes: Promise<ArrayBuffer>; text: Promise<string> }[] = [];
  replace(HTMLAnchorElement.prototype, 'click', function (this: HTMLAnchorElement) {
    const blob = fetch(this.href).then((response) => response.blob());
    downloads.push({
      name: this.download,
      bytes: blob.then((file) => file.arrayBuffer()),
      text: blob.then((file) => file.text()),
    });
  });
  return downloads;
}

/** A fresh folder in the browser's private file system, which has real handles. */
export async function makeFolder(files: Record<string, BlobPart>) {
  const root = await navigator.storage.getDirectory();
  await root.removeEntry('game', { recursive: true }).catch(() => {});
  const folder = await root.getDirectoryHandle('game', { create: true });
  const handle = async (path: string) => {
    const names = path.split('/');
    const name = names.pop()!;
    let parent = folder;
    for (const part of names) parent = await parent.getDirectoryHandle(part, { create: true });
    return parent.getFileHandle(name, { create: true });
  };
  const write = async (path: string, content: BlobPart) =>
    new Blob([content]).stream().pipeTo(await (await handle(path)).createWritable());
  const read = async (path: string) => (await (await handle(path)).getFile()).text();
  for (const [path, content] of Object.entries(files)) await write(path, content);

  // The native pickers cannot be driven, so these stand in for the user's choice.
  const fileAt = async (path: string) => (await handle(path)).getFile();
  const picked = await Promise.all(Object.keys(files).map(fileAt));
  Object.keys(files).forEach((path, index) =>
    Object.defineProperty(picked[index], 'webkitRelativePath', { value: `game/${path}` }),
  );
  replace(window, 'showDirectoryPicker', async () => folder);
  replace(window, 'showOpenFilePicker', async () => [await handle(Object.keys(files)[0])]);
  const first = await fileAt(Object.keys(files)[0]);
  replace(HTMLInputElement.prototype, 'showPicker', function (this: HTMLInputElement) {
    Object.defineProperty(this, 'files', { value: this.webkitdirectory ? picked : [first] });
    this.dispatchEvent(new Event('change'));
  });
  return { write, read, handle };
}

/** Runs a whole page in a frame. */
export async function openPage(markup: string) {
  const frame = await fixture<HTMLIFrameElement>('<iframe width="1100" height="680"></iframe>');
  const loaded = new Promise((resolve) => frame.addEventListener('load', resolve));
  frame.srcdoc = `<!doctype html>${markup}`;
  await loaded;
  return frame.contentWindow as any;
}

/** A project of dacha 0.14. */
export const OLD_PROJECT = JSON.stringify({
  scenes: [{ id: 'menu', name: 'Menu', systems: [], levelId: 'one' }],
  levels: [
    {
      id: 'one',
      name: 'One',
      actors: [{ id: 'rock', name: 'Rock', components: [], children: [] }],
    },
  ],
  templates: [],
  loaders: [],
  globalOptions: [],
  startSceneId: 'menu',
});
