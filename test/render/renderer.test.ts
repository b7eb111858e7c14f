import { expect } from '@open-wc/testing';
import { parseProject, ProjectError } from '../../src/core/index.js';
import {
  Thumbnails,
  ViewTemplate,
  ViewTemplates,
  type ViewContext,
} from '../../src/render/index.js';
import { Player } from '../../src/runtime/index.js';
import {
  agreement,
  ASSETS,
  at,
  editorOf,
  hexAt,
  mount,
  nextFrame,
  node,
  pixelsOf,
  projectOf,
  show,
  square,
  target,
  unmountAll,
} from './rig.js';

afterEach(unmountAll);

const sprite = (src: string, color = '#fff', more = {}) =>
  node('a', { ...at(), ...square(color, 40, { src, ...more }) });
const rejection = (promise: Promise<unknown>) =>
  promise.then(
    () => expect.fail('It resolved'),
    (error) => error,
  );

/** How many frames are asked for over the next few. */
async function framesAsked() {
  const real = window.requestAnimationFrame;
  let asked = 0;
  window.requestAnimationFrame = (callback) => (asked++, real(callback));
  for (let frame = 0; frame < 4; frame++) await new Promise(real);
  window.requestAnimationFrame = real;
  return asked;
}

describe('the renderer', () => {
  it('asks for no frames while idle', async () => {
    await show([sprite('white.png')], [], { overlays: { grid: 16 } });
    expect(await framesAsked()).to.equal(0);
  });

  it('draws nothing while paused, and catches up after', async () => {
    const { editor, renderer, colorAt } = await show([sprite('', '#f00')]);
    renderer.paused = true;
    editor.setField(target('a'), 'Sprite', 'color', '#0f0');
    await nextFrame();
    expect(colorAt(0, 0)).to.equal('#ff0000');
    renderer.paused = false;
    await nextFrame();
    expect(colorAt(0, 0)).to.equal('#00ff00');
  });

  it('starts at zero size, and follows the pixel ratio', async () => {
    const { renderer, canvas, pixels } = await show([sprite('', '#f00')], [], {
      width: 0,
      height: 0,
    });
    renderer.resize(100, 60, 2);
    const picture = await pixels();
    expect([canvas.width, canvas.height, canvas.clientWidth]).to.deep.equal([200, 120, 100]);
    expect([139, 140].map((column) => hexAt(picture, column, 60))).to.deep.equal([
      '#ff0000',
      '#000000',
    ]);
  });

  it('leaves nothing behind when destroyed', async () => {
    const { editor, renderer, container, canvas } = await show([sprite('white.png')]);
    renderer.camera = { x: 5, y: 5, zoom: 3 };
    const waiting = renderer.drawComplete;
    renderer.destroy();
    await waiting;
    editor.delete(target('a'));
    expect([container.childElementCount, canvas.width, await framesAsked()]).to.deep.equal([
      0, 0, 0,
    ]);
  });

  it('takes no pointer input', async () => {
    const { container } = await show([]);
    const { x, y } = container.getBoundingClientRect();
    expect(document.elementFromPoint(x + 50, y + 50)).to.equal(container);
  });

  it('shifts a repeated pattern right and down by its offset', async () => {
    const { editor, renderer, colorAt } = await show([
      sprite('tile.png', '#fff', { fit: 'repeat', textureOffsetX: 0, textureOffsetY: 0 }),
    ]);
    const texel = colorAt(-20, -20);
    expect(colorAt(-4, -4)).to.equal(texel);
    editor.setField(target('a'), 'Sprite', 'textureOffsetX', 3);
    editor.setField(target('a'), 'Sprite', 'textureOffsetY', 5);
    await renderer.drawComplete;
    expect(colorAt(-17, -15)).to.equal(texel).and.not.equal(colorAt(-20, -20));
  });

  it('shows the frame that a running game sets, and frame 0 while editing', async () => {
    const strip = sprite('strip.png', '#fff', { slice: 4, currentFrame: 2 });
    const { editor, renderer, pixels } = await show([strip]);
    const edited = await pixels();
    const player = editor.service(Player);
    const showFrame = (currentFrame: number) => {
      Object.assign(player.world!.getActor('a')!.getComponent('Sprite')!, { currentFrame });
      player.step();
      return pixels();
    };
    player.step();
    renderer.source = editor.stage;
    expect(agreement(edited, await showFrame(0))).to.equal(1);
    expect(agreement(edited, await showFrame(2))).to.be.below(1);
  });

  it('survives extreme and damaged values', async () => {
    const text = { text: 'LAVA', font: 'msdf.fnt' };
    const stroke = { strokeWidth: 1e9, fill: '' };
    const odd = [
      square('#fff', 1e9, { src: 'tile.png', fit: 'repeat', textureOffsetX: 1e300 }),
      square('#fff', 1e308, { src: 'tile.png', slice: 1e9 }),
      square('#fff', -5, { src: 'strip.png', slice: 0.3, opacity: 9 }),
      { Sprite: { src: 7, width: 'wide', height: null, color: {}, slice: [], sortingLayer: 1 } },
      { Shape: { type: 'ellipse', radiusX: 1e9, radiusY: -1, ...stroke } },
      {
        Shape: {
          type: 'roundRectangle',
          sizeX: 1e30,
          radius: 1e30,
          strokeAlignment: -1e9,
          ...stroke,
        },
      },
      { Shape: { type: 'line', point1X: 1e20, point2X: 1e20, ...stroke } },
      { BitmapText: { ...text, fontSize: 1e9 } },
      { BitmapText: { ...text, fontSize: 0 } },
      { BitmapText: { text: 5, fontSize: 1e12 } },
      {
        Collider: { type: 'capsule', radius: 1e12 },
        Camera: { zoom: 1e-12 },
        EditorMarker: { name: 'constructor' },
      },
    ];
    const places = [at(), at(0, 0, 33), at(0, 0, 0, 0), at(0, 0, 10, 1e200), at(1e300, -1e300)];
    const actors = odd.flatMap((view, i) =>
      places.map((place, j) => node(`${i} ${j}`, { ...place, ...view })),
    );
    const top = node('top', {
      ...at(),
      ...square('#f00', 1e9, { src: 'white.png', sortingLayer: 'front' }),
    });
    const selection = new Set(actors.map(({ id }) => id));
    const overlays = { grid: 1e-300, colliders: true, cameras: true, markers: true, selection };
    const { renderer, geometry, colorAt } = await show([...actors, top], [], { overlays });
    for (const camera of [
      { x: 1e300, y: NaN, zoom: 1e-300 },
      { x: 1e9, y: 0, zoom: 1e300 },
      { x: 0, y: 0, zoom: 0 },
      { x: 0, y: 0, zoom: 1 },
    ]) {
      renderer.camera = camera;
      await renderer.drawComplete;
    }
    renderer.overlays = null;
    await renderer.drawComplete;
    expect(colorAt(50, 50)).to.equal('#ff0000');
    expect(geometry.actorsAt({ x: 50, y: 50 })[0]).to.equal('top');
  });
});

describe('a long text', () => {
  /** How many glyphs reach any canvas while it is shown. */
  async function glyphsDrawn(config: object) {
    const { prototype } = CanvasRenderingContext2D;
    const { drawImage, fillText } = prototype;
    let glyphs = 0;
    prototype.drawImage = function (...args) {
      if (args[0] instanceof ImageBitmap) glyphs++;
      drawImage.apply(this, args);
    };
    prototype.fillText = function (...args) {
      glyphs += args[0].length;
      fillText.apply(this, args);
    };
    try {
      await show([node('a', { ...at(), BitmapText: config })]);
    } finally {
      Object.assign(prototype, { drawImage, fillText });
    }
    return glyphs;
  }

  for (const font of ['msdf.fnt', 'plain.fnt', '']) {
    it(`draws only the part in view, in ${font || 'the system font'}`, async () => {
      for (const text of ['LAVA'.repeat(20_000), 'A\n'.repeat(40_000)]) {
        expect(await glyphsDrawn({ font, text, fontSize: 1e9 })).to.be.below(10_000);
        expect(await glyphsDrawn({ font, text, fontSize: 20 })).to.be.within(1, 10_000);
      }
    });
  }
});

describe('overlays', () => {
  const point = { x: 40, y: 40 };
  const each = {
    grid: 16,
    colliders: true,
    cameras: true,
    markers: true,
    placeholders: true,
    hover: 'a',
    selection: new Set(['a']),
    handles: { outline: [], grips: [point] },
    marquee: { minX: 0, minY: 0, maxX: 50, maxY: 50 },
    ghost: { templateId: 't', at: [point] },
  };

  it('each show when asked for, and leave no trace', async () => {
    const marked = node('b', {
      ...at(-50),
      Collider: { type: 'box', sizeX: 30 },
      Camera: { zoom: 2 },
      EditorMarker: { name: 'flag' },
    });
    const { renderer, pixels } = await show(
      [sprite('', '#f00'), marked],
      [node('t', square('#0f0'))],
    );
    const bare = await pixels();
    for (const [name, value] of Object.entries(each)) {
      renderer.overlays = { placeholders: false, [name]: value };
      expect(agreement(bare, await pixels()), name).to.be.below(1);
      renderer.overlays = { placeholders: false };
      expect(agreement(bare, await pixels()), name).to.equal(1);
    }
  });
});

describe('a placeholder', () => {
  it('gives way to an icon on the same spot', async () => {
    const camera = node('camera', { Camera: { zoom: 0.1 } });
    const options = { overlays: { cameras: true } };
    const alone = await (await show([camera], [], options)).pixels();
    const both = await (await show([camera, node('empty', {})], [], options)).pixels();
    expect(agreement(alone, both)).to.equal(1);
  });
});

describe('images and fonts', () => {
  it('that are missing draw as the engine does, and are marked and reported until mended', async () => {
    const { editor, renderer, colorAt } = await show([sprite('gone.png', '#0f0')]);
    expect(colorAt(0, 0)).to.equal('#00ff00');
    expect(editor.reports.get('asset:gone.png')!.message.key).to.equal('asset.missing');
    renderer.overlays = {};
    await renderer.drawComplete;
    expect(colorAt(0, 0)).not.to.equal('#00ff00');
    editor.setField(target('a'), 'Sprite', 'src', 'white.png');
    await renderer.drawComplete;
    expect([colorAt(0, 0), editor.reports.size]).to.deep.equal(['#00ff00', 0]);
    editor.undo();
    await renderer.drawComplete;
    expect([...editor.reports.keys()]).to.deep.equal(['asset:gone.png']);
  });

  it('that cannot be used are reported with the cause', async () => {
    const text = (font: string) => node(font, { BitmapText: { font } });
    const { editor } = await show([
      sprite('too-wide.png'),
      sprite('photo.jpg'),
      text('tile.png'),
      text('gone.fnt'),
      text('../x.fnt'),
    ]);
    expect(
      Object.fromEntries([...editor.reports].map(([key, { message }]) => [key, message.key])),
    ).to.deep.equal({
      'asset:too-wide.png': 'render.tooLarge',
      'asset:photo.jpg': 'render.notPng',
      'asset:tile.png': 'render.notFont',
      'asset:gone.fnt': 'asset.missing',
      'asset:../x.fnt': 'asset.blocked',
    });
  });

  it('stay reported for a Sprite while a view template can load them, until another project opens', async () => {
    const editor = editorOf(projectOf([sprite('photo.jpg'), node('b', { Photo: {} })]));
    editor.assets.provider = { resolve: () => `${ASSETS}white.png` };
    class Photo extends ViewTemplate {
      getInstance({ image }: ViewContext) {
        image('photo.jpg');
        return undefined;
      }
    }
    editor.service(ViewTemplates).register('Photo', new Photo());
    await mount(editor).renderer.drawComplete;
    expect([...editor.reports.keys()]).to.deep.equal(['asset:photo.jpg']);
    editor.open(parseProject(JSON.stringify(projectOf([]))));
    expect(editor.reports.size).to.equal(0);
  });

  it('load again when the assets change, and when another project opens', async () => {
    const project = projectOf([sprite('mine.png', '#fff')]);
    const { editor, renderer, colorAt } = mount(editorOf(project));
    await renderer.drawComplete;
    let file = 'tile.png';
    editor.assets.provider = { resolve: () => ASSETS + file };
    await renderer.drawComplete;
    expect(editor.reports.size).to.equal(0);
    expect(colorAt(0, 0)).not.to.equal('#ffffff');
    file = 'white.png';
    editor.open(parseProject(JSON.stringify(project)));
    renderer.source = editor.stage;
    await renderer.drawComplete;
    expect(colorAt(0, 0)).to.equal('#ffffff');
  });

  it('from another origin without CORS draw, tint and pick, and export names the cause', async () => {
    const editor = editorOf(
      projectOf([sprite('white.png', '#f00')]),
      ASSETS.replace('localhost', '127.0.0.1'),
    );
    const { renderer, geometry, canvas } = mount(editor);
    await renderer.drawComplete;
    expect(editor.reports.size).to.equal(0);
    // Only the image having reached the canvas can make it unreadable.
    expect(() => canvas.toDataURL()).to.throw(DOMException);
    expect(geometry.actorsAt({ x: 0, y: 0 })).to.deep.equal(['a']);
    const error = await rejection(renderer.toBlob());
    expect(error).to.be.instanceOf(ProjectError);
    expect(error.message).to.contain('CORS').and.contain('white.png');
  });
});

describe('toBlob', () => {
  const read = async (blob: Promise<Blob>) => pixelsOf(await createImageBitmap(await blob));

  it('exports the view without overlays', async () => {
    const { renderer, pixels } = await show([sprite('tile.png')]);
    const bare = await pixels();
    renderer.overlays = { grid: 8 };
    expect(agreement(await read(renderer.toBlob()), bare)).to.equal(1);
  });

  it('exports the whole scene, scaled down when vast', async () => {
    const { editor, renderer } = await show([
      sprite('', '#f00'),
      node('far', { ...at(980), ...square('#0f0', 40) }),
    ]);
    const picture = await read(renderer.toBlob({ area: 'scene', scale: 2 }));
    expect([
      picture.width,
      picture.height,
      hexAt(picture, 0, 0),
      hexAt(picture, 2039, 79),
    ]).to.deep.equal([2040, 80, '#ff0000', '#00ff00']);
    editor.setField(target('a'), 'Sprite', 'width', 1e9);
    expect((await read(renderer.toBlob({ area: 'scene' }))).width).to.equal(8192);
  });

  it('says so when the scene is empty', async () => {
    const { renderer } = await show([]);
    expect((await rejection(renderer.toBlob({ area: 'scene' }))).key).to.equal('render.nothing');
  });
});

describe('thumbnails', () => {
  it('fit a template’s branch, and go stale with the templates only', async () => {
    const child = node('c', { ...at(10), ...square('#0f0', 10) });
    const editor = editorOf(
      projectOf(
        [sprite('')],
        [node('t', { ...at(99), ...square('#f00', 10) }, [child]), node('bare', {})],
      ),
    );
    const thumbnails = editor.service(Thumbnails);
    const canvas = Object.assign(document.createElement('canvas'), { width: 40, height: 40 });
    expect(thumbnails.draw('t', canvas)).to.equal(true);
    expect([0, 39].map((column) => hexAt(pixelsOf(canvas), column, 20))).to.deep.equal([
      '#ff0000',
      '#00ff00',
    ]);
    expect(thumbnails.draw('bare', canvas)).to.equal(false);
    let told = 0;
    thumbnails.subscribe(() => told++);
    editor.delete(target('a'));
    expect(told).to.equal(0);
    editor.setField({ template: 'c' }, 'Sprite', 'color', '#00f');
    expect(told).to.equal(1);
  });
});
