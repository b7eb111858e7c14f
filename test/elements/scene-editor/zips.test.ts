import { expect } from '@open-wc/testing';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { readZip } from '../../../src/elements/shared/files/zip.js';
import { limits } from '../../../src/index.js';
import { mapProvider } from '../../support/map-provider.js';
import {
  answer,
  asksBeforeLeaving,
  catchDownloads,
  find,
  findAll,
  mount,
  projectText,
  ROCK,
  rockName,
  until,
} from './rig.js';

const pack = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
const unpack = (bytes: ArrayBuffer) =>
  Object.fromEntries(
    Object.entries(unzipSync(new Uint8Array(bytes))).map(([path, data]) => [path, strFromU8(data)]),
  );
const refusal = (bytes: BlobPart) => readZip(new Blob([bytes])).catch((error) => error.key);

/** Has the zip's directory give another size for its only file. */
function claiming(size: number, zip: Uint8Array) {
  const view = new DataView(zip.buffer);
  view.setUint32(view.getUint32(zip.length - 6, true) + 24, size, true);
  return zip;
}

describe('files that are only in the page', () => {
  it('are saved in a zip with the others in use, which opens again', async () => {
    const element = await mount();
    const { editor } = element;
    const served = { 'ui/font.fnt': '<font><page file="page.png"/></font>', 'ui/page.png': 'page' };
    editor.assets.provider = { resolve: mapProvider(served).provider.resolve };
    editor.setConfig(ROCK, 'BitmapText', { font: 'ui/font.fnt' });
    await editor.assets.write('art/скала.png', new Blob(['pixels']));
    const downloads = catchDownloads();
    expect([await element.save(), asksBeforeLeaving()]).to.eql([true, false]);
    const [{ name, bytes }] = downloads;
    expect(unpack(await bytes)).to.eql({
      'data.json': element.value,
      'assets/art/скала.png': 'pixels',
      'assets/ui/font.fnt': served['ui/font.fnt'],
      'assets/ui/page.png': 'page',
    });

    const other = await mount(undefined, projectText('Other'));
    await other.openFiles([new File([await bytes], name)]);
    expect([other.value, asksBeforeLeaving()]).to.eql([element.value, false]);
    await other.save();
    expect([downloads[1].name, unpack(await downloads[1].bytes)]).to.eql([
      'data.zip',
      unpack(await bytes),
    ]);
  });

  it('are not taken for saved when the page has stored only the project', async () => {
    const element = await mount();
    element.addEventListener('save', ({ detail }) => detail.waitUntil(Promise.resolve()));
    element.editor.rename(ROCK, 'Boulder');
    await element.editor.assets.write('a.png', new Blob(['pixels']));
    await element.save();
    expect([element.dirty, asksBeforeLeaving()]).to.eql([false, true]);
    const downloads = catchDownloads();
    await answer(element, 'Download a zip');
    await until(() => !findAll(element, '[part=banner]').length);
    expect(unpack(await downloads[0].bytes)['assets/a.png']).to.equal('pixels');
    expect(asksBeforeLeaving()).to.equal(false);
  });

  it('reach the provider before the page is given the project', async () => {
    const element = await mount();
    const { provider, files } = mapProvider();
    await element.editor.assets.write('a.png', new Blob(['pixels']));
    element.assetProvider = provider;
    let stored: string[] = [];
    element.addEventListener('save', ({ detail }) => {
      stored = [...files.keys()];
      detail.waitUntil(Promise.resolve());
    });
    await element.save();
    expect([stored, asksBeforeLeaving()]).to.eql([['a.png'], false]);
  });
});

describe('opening a zip', () => {
  it('finds a project in a game’s folder', async () => {
    const element = await mount();
    const zip = pack({
      'game/data/data.json': projectText('Zipped'),
      'game/data/assets/a.png': 'a',
      '__MACOSX/game/data/._data.json': '',
      'game/data/assets/.DS_Store': '',
    });
    await element.openFiles([new File([zip], 'game.zip')]);
    expect([rockName(element), await element.editor.assets.list()]).to.eql(['Zipped', ['a.png']]);
  });

  it('says when it has no project, and keeps the open one', async () => {
    const element = await mount();
    await element.openFiles([new File([pack({ 'a.png': 'a' })], 'art.zip')]);
    await find(element, 'dialog', 'holds no project');
    expect(rockName(element)).to.equal('Rock');
  });

  it('refuses one that is damaged, leaves its folder, or is past the limit', async () => {
    const zip = () => pack({ 'data.json': ' '.repeat(100_000) });
    expect(await refusal('text')).to.equal('zip.damaged');
    expect(await refusal(zip().slice(0, -30))).to.equal('zip.damaged');
    expect(await refusal(pack({ 'assets/../../a.png': 'a' }))).to.equal('zip.outside');
    const stored = zipSync({ 'a.png': strToU8('a') }, { level: 0 });
    expect(await refusal(claiming(limits.zipBytes + 1, stored))).to.equal('limit.zipBytes');
    expect(await refusal(claiming(10, zip()))).to.equal('zip.damaged');
  });
});
