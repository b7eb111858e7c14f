import { expect } from '@open-wc/testing';
import { AssetLibrary } from '../../../src/core/assets/asset-library.js';
import { mapProvider } from '../../support/map-provider.js';

const blob = (text: string) => new Blob([text]);
const textOf = async (assets: AssetLibrary, path: string) => (await assets.read(path)).text();
const refusal = (promise: Promise<unknown>) =>
  promise.then(
    () => 'accepted',
    (error) => error.key,
  );

function withProvider(files: Record<string, string> = {}) {
  const assets = new AssetLibrary();
  const { provider, texts } = mapProvider(files);
  assets.provider = provider;
  return { assets, provider, texts };
}

describe('storing asset files', () => {
  it('keeps a file in the page where nothing can store it', async () => {
    const assets = new AssetLibrary();
    await assets.write('tiles\\grass.png', blob('grass'));
    expect(await (await fetch(await assets.url('./tiles/grass.png'))).text()).to.equal('grass');
    expect(await assets.list()).to.eql(['tiles/grass.png']);
    expect(assets.held.unsaved).to.eql(['tiles/grass.png']);
  });

  it('shows a file before the provider has it, and lands writes in order', async () => {
    const { assets, provider, texts } = withProvider();
    const { write } = provider;
    let release!: () => void;
    const gate = new Promise<void>((resolve) => (release = resolve));
    provider.write = async (path, file) => {
      if (file.size === 'first'.length) await gate;
      return write(path, file);
    };
    const writes = [assets.write('a.png', blob('first')), assets.write('a.png', blob('second'))];
    expect([await textOf(assets, 'a.png'), await texts()]).to.eql(['second', {}]);
    release();
    await Promise.all(writes);
    expect([await texts(), assets.held.size]).to.eql([{ 'a.png': 'second' }, 0]);
  });

  it('keeps a file that could not be stored, and stores it later', async () => {
    const { assets, provider, texts } = withProvider({ 'a.png': 'old' });
    const { write } = provider;
    provider.write = () => Promise.reject(new Error('The disk is full.'));
    const error = await assets.write('a.png', blob('new')).catch((thrown) => thrown);
    expect(error.message).to.include('a.png').and.include('The disk is full.');
    expect(await textOf(assets, 'a.png')).to.equal('new');
    provider.write = write;
    await assets.storeHeld();
    expect([await texts(), assets.held.size]).to.eql([{ 'a.png': 'new' }, 0]);
  });

  it('never lets files that came with a project replace the host’s', async () => {
    const { assets, texts } = withProvider({ 'theirs.png': 'theirs', 'same.png': 'same' });
    const brought = { 'theirs.png': 'mine', 'same.png': 'same', 'new.png': 'new' };
    assets.held.set(Object.entries(brought).map(([path, text]) => [path, blob(text)]));
    await assets.storeHeld();
    expect(await texts()).to.eql({ 'theirs.png': 'theirs', 'same.png': 'same', 'new.png': 'new' });
    expect(assets.held.unsaved).to.eql(['theirs.png']);
  });

  it('refuses paths that are not plainly inside the folder', async () => {
    const { assets, texts } = withProvider({ 'a.png': 'a' });
    const paths = [
      '../a',
      'b/../../a',
      'b\\..\\a',
      '/a',
      'C:/a',
      'data:a',
      '.git/a',
      'b/',
      '',
      'a\0',
    ];
    for (const path of paths) {
      const calls = [
        assets.write(path, blob('x')),
        assets.remove(path),
        assets.rename('a.png', path),
        assets.rename(path, 'b.png'),
      ];
      expect(await Promise.all(calls.map(refusal)), path).to.eql(calls.map(() => 'asset.badPath'));
    }
    expect([await texts(), assets.held.size]).to.eql([{ 'a.png': 'a' }, 0]);
  });

  it('numbers an upload whose name is taken in any case, unless it is the same file', async () => {
    const { assets } = withProvider({ 'art/Rock.png': 'old' });
    const upload = (text: string) => assets.upload(new File([text], 'rock.png'), 'art');
    expect(await Promise.all(['one', 'two', 'one'].map(upload))).to.eql([
      'art/rock-2.png',
      'art/rock-3.png',
      'art/rock-2.png',
    ]);
  });

  it('renames with or without the provider’s hook, and never over a file', async () => {
    const { assets, provider, texts } = withProvider({ 'a.png': 'a', 'b.png': 'b' });
    expect(await refusal(assets.rename('a.png', 'B.png'))).to.equal('asset.taken');
    await assets.rename('a.png', 'c.png');
    assets.provider = { ...provider, rename: undefined };
    await assets.rename('b.png', 'art/d.png');
    expect(await texts()).to.eql({ 'c.png': 'a', 'art/d.png': 'b' });
    assets.provider = { resolve: provider.resolve };
    expect(await refusal(assets.remove('c.png'))).to.equal('asset.cannotRemove');
  });
});
