import { fileSave } from 'browser-fs-access';
import { strToU8, zipSync, type Zippable } from 'fflate';
import { html } from 'lit';
import { askUser, Strings, type Editor, type Message } from '../../../classes.js';
import { safeName } from '../format/paths.js';
import { list, withProgress } from '../ui/dialogs.js';
import { exportMap, type ExportedMap } from './export-map.js';
import type { PictureCodec } from './pictures.js';

function pageCodec({ assets }: Editor): PictureCodec {
  return {
    read: async (path) => new Uint8Array(await (await assets.read(path)).arrayBuffer()),
    async decode(file) {
      const bitmap = await createImageBitmap(new Blob([file as BufferSource]));
      const { width, height } = bitmap;
      const context = new OffscreenCanvas(width, height).getContext('2d')!;
      context.drawImage(bitmap, 0, 0);
      bitmap.close();
      return context.getImageData(0, 0, width, height);
    },
    async encode({ width, height, data }) {
      const canvas = new OffscreenCanvas(width, height);
      const pixels = new ImageData(new Uint8ClampedArray(data), width, height);
      canvas.getContext('2d')!.putImageData(pixels, 0, 0);
      return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
    },
  };
}

function zipOf(file: string, { text, images }: ExportedMap): Blob {
  const contents: Zippable = { [file]: strToU8(text) };
  // Images are packed already.
  for (const [path, image] of images) contents[path] = [image, { level: 0 }];
  return new Blob([zipSync(contents) as BufferSource], { type: 'application/zip' });
}

/** Shows what an export of the scene holds and lacks, and then saves it as a zip. */
export async function saveMap(editor: Editor, sceneId: string): Promise<void> {
  const say = (message: Message): string => editor.service(Strings).format(message);
  const scene = editor.project.scenes.get(sceneId)!.name;
  const title = { key: 'tiled.export.title', params: { name: scene } };
  const name = safeName(scene).toLowerCase() || 'map';
  const file = `${name}.tmj`;
  try {
    const map = await withProgress(editor, title, (options) =>
      exportMap(editor, { sceneId, name, codec: pageCodec(editor), ...options }),
    );
    const { notes, images } = map;
    const zip = zipOf(file, map);
    const answer = await askUser(editor, {
      title: say(title),
      body: html`<p>
          ${say({ key: 'tiled.export.contents', params: { file, count: images.size } })}
          ${say({ key: notes.length ? 'tiled.export.differences' : 'tiled.export.complete' })}
        </p>
        ${notes.length ? list(notes.map((note) => say(note))) : ''}`,
      buttons: [{ answer: 'save', label: say({ key: 'tiled.export.save' }), kind: 'primary' }],
    });
    if (answer) await fileSave(zip, { fileName: `${name}.zip`, extensions: ['.zip'] });
  } catch (error) {
    if ((error as Error).name !== 'AbortError') throw error;
  }
}
