import { expect, fixture, nextFrame } from '@open-wc/testing';
import { konvaNodes, shapes } from '../../../src/render/index.js';
import { SceneViewer, View, ViewTemplate, type ProjectHost } from '../../../src/viewer.js';
import { AssetCache } from '../../../src/render/assets/asset-cache.js';
import { randomFrom, randomProject, VIEW_KINDS } from '../../render/random-scene.js';
import {
  agreement,
  ASSETS,
  editorOf,
  hexAt,
  mount,
  pixelsOf,
  unmountAll,
} from '../../render/rig.js';
import { colorAt, GAME, inline, part, pixels, PROJECT, show, warningsOf } from './rig.js';

afterEach(unmountAll);
// The page's own modules have filled the browser's list.
beforeEach(() => performance.clearResourceTimings());

const requestsFor = (url: string) => performance.getEntriesByName(new URL(url, location.href).href);

class NodeTable extends ViewTemplate {
  getInstance() {
    return new shapes.Circle({ radius: 12, fill: '#ffff00', shadowBlur: 4, shadowColor: 'red' });
  }
}

class LightTable extends ViewTemplate {
  getInstance() {
    const view = new View();
    view.box = { minX: -5, minY: -5, maxX: 5, maxY: 5 };
    view.paint = (surface, matrix) => {
      surface.useMatrix(matrix);
      surface.context.fillStyle = '#00ffff';
      surface.context.fillRect(-5, -5, 10, 10);
    };
    return view;
  }
}

describe('a viewer’s picture', () => {
  for (const kinds of [VIEW_KINDS, ['Sprite', 'Mesh']]) {
    it(`is the viewport’s, pixel for pixel: ${kinds}`, async () => {
      const project = randomProject(randomFrom(3), 40, '', kinds);
      const camera = { x: -20.3, y: 11.7, zoom: 1.37 };
      const viewer = await show(`assets="${ASSETS}" camera="-20.3 11.7 1.37"`, inline(project));
      const viewport = mount(editorOf(project), { width: 300, height: 200, camera });
      expect(agreement(await pixels(viewer), await viewport.pixels())).to.equal(1);
      viewer.camera = viewport.renderer.camera = { x: 40, y: 0, zoom: 2 };
      expect(agreement(await pixels(viewer), await viewport.pixels())).to.equal(1);
    });
  }

  it('has a host’s light views, and loses them when they are taken back', async () => {
    const viewer = await show('camera="0 0 1"');
    const remove = viewer.use({ views: { Table: new LightTable() } });
    expect(await colorAt(viewer, -60, 0)).to.equal('#00ffff');
    remove();
    expect(await colorAt(viewer, -60, 0)).to.equal('#000000');
  });

  it('has a host’s Konva nodes as the viewport does, and says what that takes', async () => {
    const extension = { views: { Table: new NodeTable() } };
    const viewer = await show('camera="0 0 1"');
    const warnings = await warningsOf(() => (viewer.use(extension), viewer.drawComplete));
    expect(warnings.join()).to.contain('konvaNodes');

    viewer.use(konvaNodes);
    const editor = editorOf(PROJECT);
    editor.use(extension);
    const viewport = mount(editor, { width: 300, height: 200 });
    expect(await colorAt(viewer, -60, 0)).to.equal('#ffff00');
    expect(agreement(await pixels(viewer), await viewport.pixels())).to.equal(1);
  });

  it('takes what the page gives to all viewers, earlier and later ones alike', async () => {
    const earlier = await show();
    const remove = SceneViewer.use({ views: { Table: new LightTable() } });
    const later = await show();
    const colors = [await colorAt(earlier, -60, 0), await colorAt(later, -60, 0)];
    remove();
    expect(colors).to.deep.equal(['#00ffff', '#00ffff']);
  });

  it('shows the scene or template that is named, by name or id', async () => {
    const viewer = await show('scene="b"');
    expect(await colorAt(viewer, 0, 0)).to.equal('#ffffff');
    for (const template of ['Tree', 't1']) {
      viewer.template = template;
      expect(await colorAt(viewer, 0, 0)).to.equal('#00ff00');
    }
    viewer.template = viewer.scene = null;
    expect(await colorAt(viewer, 0, 0)).to.equal('#ff0000');
  });

  it('starts around the actor in `frame`, and fits it again when resized', async () => {
    const viewer = await show('frame="Red"');
    expect(viewer.camera).to.include({ x: 0, y: 20 });
    const { zoom } = viewer.camera;
    viewer.style.height = '100px';
    await viewer.drawComplete;
    expect(viewer.camera.zoom).to.be.closeTo(zoom / 2, 1e-9);
  });

  it('keeps its camera when given something that is none', async () => {
    const viewer = await show('camera="5, 6, 2"');
    const warnings = await warningsOf(async () => viewer.setAttribute('camera', '1 2 0'));
    expect(warnings).to.have.length(1);
    expect(viewer.camera).to.deep.equal({ x: 5, y: 6, zoom: 2 });
  });

  it('is an image named by its `alt`, with nothing to focus', async () => {
    const viewer = await show('alt="A red square"');
    expect(part(viewer, 'canvas')).to.include({ role: 'img', ariaLabel: 'A red square' });
    expect(viewer.shadowRoot!.querySelector('button, [tabindex]')).to.equal(null);
    await expect(viewer).to.be.accessible();
  });

  it('exports a template at a given size', async () => {
    const viewer = await show();
    const blob = await viewer.toBlob({
      template: 'Tree',
      width: 80,
      height: 40,
      background: 'blue',
    });
    const picture = pixelsOf(await createImageBitmap(blob));
    expect([picture.width, picture.height]).to.deep.equal([80, 40]);
    expect([19, 20, 59, 60].map((x) => hexAt(picture, x, 0)).join()).to.equal(
      '#0000ff,#00ff00,#00ff00,#0000ff',
    );
  });
});

describe('a viewer’s loading', () => {
  it('shares one fetch, project and set of images among viewers of a `src`', async () => {
    const src = `${GAME}?shared`;
    const hosts: ProjectHost[] = [];
    // The last test's viewer has yet to notice that it left the page.
    await nextFrame();
    const remove = SceneViewer.use({ setup: (host) => void hosts.push(host) });
    const [, second] = await Promise.all([
      show(`src="${src}"`),
      show(`src="${src}" template="Ship"`),
    ]);
    second.template = 'Turret';
    await second.drawComplete;
    remove();
    expect(requestsFor(src)).to.have.length(1);
    expect(hosts).to.have.length(3);
    expect(new Set(hosts.map(({ project }) => project)).size).to.equal(1);
    expect(new Set(hosts.map((host) => host.service(AssetCache))).size).to.equal(1);
  });

  it('shows only its poster until a lazy one comes near the screen', async () => {
    const src = `${GAME}?lazy`;
    const viewer = await fixture<SceneViewer>(
      `<scene-viewer src="${src}" loading="lazy" poster="${ASSETS}tile.png" style="margin-top: 9000px"></scene-viewer>`,
    );
    for (let frame = 0; frame < 5; frame++) await nextFrame();
    expect(requestsFor(src)).to.have.length(0);
    expect(part(viewer, 'poster')).to.exist;
    viewer.scrollIntoView();
    await viewer.drawComplete;
    expect(requestsFor(src)).to.have.length(1);
    expect(part(viewer, 'poster')).to.equal(null);
  });

  for (const [attributes, children, cause] of [
    ['src="/nowhere.json"', '', '404'],
    ['', inline('{ "scenes": [,] }'), 'Line 1'],
    ['scene="<b>c</b>"', inline(), '“<b>c</b>”'],
    ['template="Bush"', inline(), '“Bush”'],
  ]) {
    it(`shows, fires and rejects with the cause: ${cause}`, async () => {
      const viewer = await show();
      const fired: Error[] = [];
      viewer.addEventListener('error', (event) => fired.push((event as any).detail));
      const [, name, value] = /(\w+)="(.*)"/.exec(attributes) ?? [];
      if (name) viewer.setAttribute(name, value);
      viewer.innerHTML = children;
      const error = await viewer.loadComplete.catch((thrown) => thrown);
      expect(error.message).to.contain(cause);
      expect(fired).to.deep.equal([error]);
      expect(part(viewer, 'error')!.textContent).to.contain(cause);

      if (name) viewer.removeAttribute(name);
      viewer.innerHTML = inline();
      expect(await colorAt(viewer, 0, 0)).to.equal('#ff0000');
      expect(part(viewer, 'error')).to.equal(null);
    });
  }

  it('shows the latest source when one replaces another on its way', async () => {
    const viewer = await fixture<SceneViewer>(
      `<scene-viewer src="${GAME}?slow">${inline()}</scene-viewer>`,
    );
    const complete = viewer.loadComplete;
    viewer.removeAttribute('src');
    await complete;
    expect(await colorAt(viewer, 0, 0)).to.equal('#ff0000');
  });

  it('lets go when it leaves the page, and draws again when it returns', async () => {
    const viewer = await show();
    const { parentElement } = viewer;
    let uses = 0;
    viewer.use({ setup: () => (uses++, () => uses--) });
    viewer.remove();
    await nextFrame();
    expect([uses, viewer.shadowRoot!.querySelector('canvas')]).to.deep.equal([0, null]);
    parentElement!.append(viewer);
    expect(await colorAt(viewer, 0, 0)).to.equal('#ff0000');
    expect(uses).to.equal(1);
  });
});
