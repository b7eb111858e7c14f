import { resolveScene, type Editor } from '../../../src/index.js';
import { centre, click, find, mount } from '../../elements/scene-editor/rig.js';
import { mapProvider } from '../../support/map-provider.js';

export async function picture(name: string, width: number, height: number, type = 'image/png') {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.fillRect(0, 0, width, height);
  return new File([await canvas.convertToBlob({ type })], name, { type });
}

/** Files from outside the page are the one input that the runner cannot make for real. */
export function drop(target: Element, files: File[], [clientX, clientY] = centre(target)) {
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(file);
  const init = { dataTransfer, clientX, clientY, bubbles: true, composed: true, cancelable: true };
  target.dispatchEvent(new DragEvent('drop', init));
}

/** Each sprite of the first scene, as its path, size and place. */
export const sprites = (editor: Editor) =>
  resolveScene(editor.project, 'one').flatMap(({ components: { Sprite }, worldMatrix }) =>
    Sprite ? [[Sprite.src, Sprite.width, Sprite.height, ...worldMatrix.slice(4)]] : [],
  );

export async function mountWith(files: Record<string, BlobPart> = {}) {
  const element = await mount('<scene-editor style="height: 700px"></scene-editor>');
  const stored = mapProvider(files);
  element.assetProvider = stored.provider;
  const viewport = element.viewport!;
  await viewport.drawComplete;
  // Puts the world's origin on the whole pixel that `centre` gives.
  const { x, y, width, height } = viewport.getBoundingClientRect();
  const [across, down] = centre(viewport);
  viewport.camera = { x: x + width / 2 - across, y: y + height / 2 - down, zoom: 1 };
  return { ...stored, element, viewport, editor: element.editor };
}

export async function showAssets(element: Element) {
  await click(await find(element, 'button', 'Assets'));
  return find(element, 'asset-browser');
}
