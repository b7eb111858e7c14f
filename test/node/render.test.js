import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { PNG } from 'pngjs';
import { renderScene, shapes, ViewTemplate } from 'scene-elements/node';
import sirv from 'sirv';
import { cli } from '../support/cli.js';
import { gameFolder, shownViewer, useBrowser, withBundle } from '../support/pages.js';

const read = (bytes) => PNG.sync.read(Buffer.from(bytes));
const colorAt = ({ data, width }, x, y) =>
  data
    .readUInt32BE((y * width + x) * 4)
    .toString(16)
    .padStart(8, '0');

const projectOf = (components) =>
  JSON.stringify({
    scenes: [{ id: 's', name: 'Sky', actors: [{ id: 'a', name: 'A', children: [], components }] }],
    templates: [],
  });
const spriteOf = (src) =>
  projectOf([{ name: 'Sprite', config: { src, width: 8, height: 8, color: '#00ff00' } }]);

describe('renderScene', () => {
  const folder = gameFolder();
  const assets = join(folder, 'assets');
  const game = readFileSync(join(folder, 'data.json'), 'utf8');

  for (const [options, size] of [
    [{ area: { x: -10, y: -20, width: 50, height: 30 }, scale: 2 }, [100, 60]],
    [{ area: { x: 0, y: 0, width: 50, height: 30 }, height: 90 }, [150, 90]],
    [{ template: 'Turret', width: 70, height: 40 }, [70, 40]],
  ]) {
    it(`draws ${JSON.stringify(options)} at its size`, async () => {
      const { png, problems } = await renderScene(game, { ...options, assets });
      assert.deepEqual([read(png).width, read(png).height, problems], [...size, []]);
    });
  }

  it('draws a crowd of sprites from afar, under and over a shape', async () => {
    const actor = (id, name, config) => ({ id, name: id, components: [{ name, config }] });
    const sprite = (id, side, color) => actor(id, 'Sprite', { width: side, height: side, color });
    const actors = [
      ...Array.from({ length: 4100 }, (_, i) => sprite(`a${i}`, 100, '#ff0000')),
      actor('shape', 'Shape', { type: 'rectangle', sizeX: 60, sizeY: 60, fill: '#00ff00' }),
      sprite('top', 20, '#0000ff'),
    ];
    const text = JSON.stringify({ scenes: [{ id: 's', name: 'Sky', actors }], templates: [] });
    const picture = read((await renderScene(text, { scale: 0.2 })).png);
    const colors = [1, 6, 10].map((x) => colorAt(picture, x, 10));
    assert.deepEqual(colors, ['ff0000ff', '00ff00ff', '0000ffff']);
  });

  for (const [options, message] of [
    [{ scene: 'Nope' }, /no scene .*“Nope”/],
    [{ template: 'Nope' }, /no template .*“Nope”/],
    [{ scene: 'a', template: 'b' }, /either scene or template/],
    [{ scale: 0 }, /scale must/],
    [{ scale: 2, width: 10 }, /either scale or width/],
    [{ width: 1.5 }, /width must/],
    [{ width: 9000 }, /past the limit/],
    [{ area: { x: 0, y: 0, width: -1, height: 1 } }, /area must/],
    [{ area: 'view' }, /has a view/],
    [{ background: 'nope' }, /not a colour/],
  ]) {
    it(`refuses ${JSON.stringify(options)}`, () =>
      assert.rejects(renderScene(game, options), { name: 'ProjectError', message }));
  }

  it('reads nothing outside the assets folder', async () => {
    const secret = join(folder, 'secret.png');
    cpSync(join(assets, 'ship.png'), secret);
    symlinkSync(secret, join(assets, 'link.png'));
    const blank = read((await renderScene(spriteOf(''))).png).data;
    const inside = await renderScene(spriteOf('ship.png'), { assets });
    assert.notDeepEqual(read(inside.png).data, blank);
    for (const src of [
      '../secret.png',
      '..\\secret.png',
      secret,
      pathToFileURL(secret).href,
      'link.png',
    ]) {
      const { png, problems } = await renderScene(spriteOf(src), { assets });
      assert.equal(problems.length, 1, src);
      assert.deepEqual(read(png).data, blank, src);
    }
  });

  it('names an image that is damaged, and draws one that is inline', async () => {
    cpSync(join(folder, 'data.json'), join(assets, 'text.png'));
    assert.match((await renderScene(spriteOf('text.png'), { assets })).problems[0], /text\.png/);
    const inline = `data:image/png;base64,${readFileSync(join(assets, 'ship.png'), 'base64')}`;
    const [fromText, fromFile] = await Promise.all(
      [inline, 'ship.png'].map((src) => renderScene(spriteOf(src), { assets })),
    );
    assert.deepEqual(fromText, fromFile);
  });

  it('draws a host’s Konva nodes', async () => {
    class Table extends ViewTemplate {
      getInstance = () => new shapes.Circle({ radius: 10, fill: '#ff0000' });
    }
    const project = projectOf([{ name: 'Table', config: {} }]);
    const { png } = await renderScene(project, { extensions: [{ views: { Table: new Table() } }] });
    assert.deepEqual(
      [colorAt(read(png), 10, 10), colorAt(read(png), 0, 0)],
      ['ff0000ff', '00000000'],
    );
  });
});

describe('scene-elements render', () => {
  const folder = gameFolder({ 'lacking.json': spriteOf('gone.png') });

  it('draws an area with a negative corner, with the assets beside the project', async () => {
    const { status, stderr } = cli(
      folder,
      'render',
      'data.json',
      'out.png',
      '--area',
      '-90,-40,80,60',
      '--scale',
      '2',
    );
    assert.deepEqual([status, stderr], [0, '']);
    const { png } = await renderScene(readFileSync(join(folder, 'data.json'), 'utf8'), {
      assets: join(folder, 'assets'),
      area: { x: -90, y: -40, width: 80, height: 60 },
      scale: 2,
    });
    assert.deepEqual(readFileSync(join(folder, 'out.png')), png);
  });

  it('warns of a missing image', () =>
    assert.match(cli(folder, 'render', 'lacking.json', 'out.png').stderr, /warning: .*gone\.png/));

  for (const [args, message] of [
    [['no.json'], /must end in \.png/],
    [['no.png', '--area', '1,2,3'], /four numbers/],
    [['no.png', '--scale', 'big'], /scale must/],
    [['no.png', '--scene', 'Nope'], /no scene "Nope"/],
  ]) {
    it(`writes nothing for ${args.join(' ')}`, () => {
      const { status, stderr } = cli(folder, 'render', 'data.json', ...args);
      assert.deepEqual([status, existsSync(join(folder, args[0]))], [2, false]);
      assert.match(stderr, message);
    });
  }
});

describe('a picture from Node beside the browser’s', () => {
  const open = useBrowser();
  const folder = gameFolder(
    withBundle({
      'index.html':
        '<script type="module" src="scene-viewer.min.js"></script><scene-viewer></scene-viewer>',
    }),
  );
  const area = (x, y, width, height) => ({ x, y, width, height });

  function compare(text, assets, pictures) {
    const [page, files] = [sirv(folder), sirv(assets)];
    const handler = (request, response) => files(request, response, () => page(request, response));
    return open(handler, '/', async (tab) => {
      await tab.$eval(
        'scene-viewer',
        (viewer, json) => {
          viewer.assets = '/';
          viewer.src = URL.createObjectURL(new Blob([json]));
        },
        text,
      );
      const viewer = await shownViewer(tab);
      for (const options of pictures) {
        const encoded = await viewer.evaluate(async (element, wanted) => {
          const bytes = new Uint8Array(await (await element.toBlob(wanted)).arrayBuffer());
          return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
        }, options);
        const theirs = read(Buffer.from(encoded, 'base64'));
        const { png, problems } = await renderScene(text, { ...options, assets });
        const ours = read(png);
        assert.deepEqual([ours.width, ours.height, problems], [theirs.width, theirs.height, []]);
        let wrong = 0;
        for (let at = 0; at < ours.data.length; at += 4) {
          wrong += Number(
            [0, 1, 2, 3].some((i) => Math.abs(ours.data[at + i] - theirs.data[at + i]) > 8),
          );
        }
        const share = wrong / (ours.width * ours.height);
        assert.ok(share <= 0.01, `${share} of the pixels differ for ${JSON.stringify(options)}`);
      }
    });
  }

  it('agrees on the demo', () =>
    compare(readFileSync('demo/game/data.json', 'utf8'), 'demo/game/assets', [
      { area: area(-300, -200, 600, 400) },
      { area: area(-300.4, -200.2, 300, 200), scale: 2.3 },
      { area: 'scene', width: 500 },
      { template: 'Gun Platform', height: 200 },
    ]));

  it('agrees on every kind of view, turned, tinted and blended', async () => {
    const { randomFrom, randomProject } = await importRandomScenes();
    await compare(JSON.stringify(randomProject(randomFrom(1), 40)), 'test/render/assets', [
      { area: area(-320, -240, 640, 480) },
      { area: area(-200, -150, 400, 300), scale: 1.37 },
    ]);
  });

  const real = join(process.env.REAL_PROJECTS ?? '', 'gmtk-jam-2026');
  it('agrees on a real game', { skip: !existsSync(real) }, () =>
    compare(readFileSync(join(real, 'data.json'), 'utf8'), join(real, 'assets'), [
      { scene: 'Level 1', area: area(-940, -860, 1280, 720) },
      { scene: 'Level 1', height: 1000 },
    ]),
  );
});

/** The browser tests' generator, which is TypeScript. */
async function importRandomScenes() {
  const { outputFiles } = await build({
    entryPoints: ['test/render/random-scene.ts'],
    bundle: true,
    format: 'esm',
    write: false,
    define: { 'import.meta.url': '"file:///"' },
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
