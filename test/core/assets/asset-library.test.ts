import { expect } from '@open-wc/testing';
import { AssetLibrary } from '../../../src/core/assets/asset-library.js';

const BASE = 'https://example.test/game/assets';

function library() {
  const assets = new AssetLibrary();
  assets.base = BASE;
  return assets;
}
const outcome = (assets, path) => assets.url(path).catch((error) => error.key);

describe('asset URLs', () => {
  it('treat spaces, #, %, ? and backslashes as part of a file’s path', async () => {
    expect(await library().url('.\\my art\\#1 100%?.png')).to.equal(
      `${BASE}/my%20art/%231%20100%25%3F.png`,
    );
    expect(await library().url('/a//b/../%2e%2e/c.png')).to.equal(`${BASE}/a/%252e%252e/c.png`);
  });

  it('allow data images and absolute URLs under the base', async () => {
    for (const url of ['data:image/png;base64,AAAA', `${BASE}/a.png`])
      expect(await library().url(url)).to.equal(url);
  });

  it('refuse everything else', async () => {
    for (const path of [
      '../secret.png',
      'a\\..\\..\\secret.png',
      '//other.test/a.png',
      '\\\\other.test\\a.png',
      'https://other.test/a.png',
      `${BASE}-private/a.png`,
      `${BASE}/../a.png`,
      `${BASE}/..%2fa.png`,
      'data:text/html,x',
      'javascript:1',
      'blob:https://example.test/1',
    ]) {
      expect(await outcome(library(), path), path).to.equal('asset.blocked');
    }
  });

  it('ask the host about other URLs, and let it resolve paths', async () => {
    const assets = library();
    assets.provider = {
      allow: (url) => url.startsWith('https://cdn.test/'),
      resolve: (path) => (path === 'a/b.png' ? 'https://store.test/1' : undefined),
    };
    const paths = ['https://cdn.test/a.png', 'https://other.test/a.png', 'a\\b.png', 'c.png'];
    expect(await Promise.all(paths.map((path) => outcome(assets, path)))).to.deep.equal([
      'https://cdn.test/a.png',
      'asset.blocked',
      'https://store.test/1',
      `${BASE}/c.png`,
    ]);
  });

  it('never fall back from an opened folder to the page’s base', async () => {
    const assets = library();
    assets.folder = { resolve: () => undefined };
    expect(await outcome(assets, 'a.png')).to.equal('asset.missing');
  });
});
