import { expect } from '@open-wc/testing';
import { Rect } from 'konva/lib/shapes/Rect.js';
import { Tween } from 'konva/lib/Tween.js';
import { shapes, ViewTemplate, ViewTemplates, type ViewContext } from '../../src/render/index.js';
import {
  at,
  editorOf,
  mount,
  nextFrame,
  node,
  projectOf,
  show,
  square,
  target,
  unmountAll,
} from './rig.js';

afterEach(unmountAll);

const rect = (fill: string, size = 20) =>
  new shapes.Rect({ x: -size / 2, y: -size / 2, width: size, height: size, fill });

class Table extends ViewTemplate {
  made: InstanceType<typeof shapes.Rect>[] = [];

  getInstance({ config }: ViewContext) {
    if (config.size === 0) throw new Error('No size');
    this.made.push(rect('#00f', Number(config.size ?? 10)));
    return this.made.at(-1);
  }
}

const red = (id: string, x = 0, y = 0) => node(id, { ...at(x, y), ...square('#f00') });

describe('a render helper', () => {
  it('exists for each actor, and instances share their template’s visual', async () => {
    const { scene } = await show(
      [node('a', at(), [], 't'), node('b', at(30), [node('empty', {})], 't')],
      [node('t', square('#f00'))],
    );
    const [a, b, empty] = ['a', 'b', 'empty'].map((id) => scene.helper(id)!);
    expect(a.getRenderedObj()).to.equal(b.getRenderedObj());
    expect(a.template).to.be.instanceOf(ViewTemplate);
    expect(empty.template).to.be.instanceOf(ViewTemplate).and.not.equal(a.template);
  });

  it('asks its template once, however the actor moves', async () => {
    const { editor, scene, renderer } = await show([red('a')]);
    const table = new Table();
    const helper = scene.helper('a')!;
    helper.template = table;
    const first = helper.getRenderedObj();
    editor.setWorldPosition(target('a'), { x: 40, y: 0 });
    await renderer.drawComplete;
    expect(helper.getRenderedObj()).to.equal(first);
    expect(helper.template).to.equal(table);
    expect(table.made).to.deep.equal([first]);
  });

  it('drops the old visual when its template or instance is swapped', async () => {
    const { scene, colorAt, geometry } = await show(
      [node('a', at(), [], 't'), node('b', at(50), [], 't')],
      [node('t', square('#f00', 40))],
    );
    const helper = scene.helper('a')!;
    const colors = async () => (
      await nextFrame(),
      [0, 8, 15, 50].map((x) => colorAt(x, 0)).join(' ')
    );
    const mine = rect('#0f0');
    helper.instance = mine;
    expect(geometry.bounds('a')!.maxX).to.equal(10);
    expect(await colors()).to.equal('#00ff00 #00ff00 #000000 #ff0000');
    helper.template = new Table();
    expect(await colors()).to.equal('#0000ff #000000 #000000 #ff0000');
    helper.instance = mine;
    expect(await colors()).to.equal('#00ff00 #00ff00 #000000 #ff0000');
    helper.template = undefined;
    expect(await colors()).to.equal('#ff0000 #ff0000 #ff0000 #ff0000');
  });

  it('follows a sprite’s size in the same frame', async () => {
    const { editor, colorAt } = await show([node('a', at(), [], 't')], [node('t', square('#f00'))]);
    editor.setField({ template: 't' }, 'Sprite', 'width', 60);
    await nextFrame();
    expect(colorAt(25, 0)).to.equal('#ff0000');
    editor.setField(target('a'), 'Sprite', 'width', 4);
    await nextFrame();
    expect(colorAt(5, 0)).to.equal('#000000');
  });

  it('redraws when the host changes its node', async () => {
    const { scene, colorAt, geometry, renderer } = await show([red('a')]);
    const shape = rect('#0f0');
    scene.helper('a')!.instance = new shapes.Group().add(shape);
    await renderer.drawComplete;
    shape.setAttrs({ fill: '#00f', width: 70 });
    await nextFrame();
    expect(colorAt(55, 0)).to.equal('#0000ff');
    expect(geometry.bounds('a')!.maxX).to.equal(60);
  });

  it('draws nothing for an actor removed while its image loads', async () => {
    const editor = editorOf(
      projectOf([node('a', { ...at(), ...square('#f00', 20, { src: 'white.png' }) })]),
    );
    let release!: (url: undefined) => void;
    const held = new Promise<undefined>((resolve) => (release = resolve));
    editor.assets.provider = { resolve: () => held };
    const { renderer, colorAt } = mount(editor);
    await nextFrame();
    editor.delete(target('a'));
    release(undefined);
    await renderer.drawComplete;
    expect(colorAt(0, 0)).to.equal('#000000');
  });
});

describe('a host’s view template', () => {
  async function showTables(
    actors: object[],
    templates: object[] = [],
    template: ViewTemplate = new Table(),
  ) {
    const view = await show(actors, templates, { overlays: {}, camera: { x: 0, y: 0, zoom: 2 } });
    view.editor.service(ViewTemplates).register('Table', template);
    await view.renderer.drawComplete;
    return view;
  }

  it('takes part in draw order, picking, bounds and snapping', async () => {
    const { colorAt, geometry } = await showTables(
      [red('under', 0, -15), node('table', at(0, 0, 0, 2), [], 't'), red('over', 0, 15)],
      [node('t', { Table: { size: 14 } })],
    );
    expect([-20, -10, 10].map((y) => colorAt(0, y))).to.deep.equal([
      '#ff0000',
      '#0000ff',
      '#ff0000',
    ]);
    expect(geometry.actorsAt({ x: 0, y: -10 })).to.deep.equal(['table', 'under']);
    expect(geometry.bounds('table')).to.deep.equal({ minX: -14, minY: -14, maxX: 14, maxY: 14 });
    expect(geometry.templateBounds('t')).to.deep.equal({ minX: -7, minY: -7, maxX: 7, maxY: 7 });
  });

  it('is asked again after an edit, and its old node is destroyed', async () => {
    const table = new Table();
    const { editor, geometry } = await showTables(
      [node('a', at(), [], 't')],
      [node('t', { Table: { size: 14 } })],
      table,
    );
    editor.setField({ template: 't' }, 'Table', 'size', 30);
    expect(geometry.bounds('a')!.maxX).to.equal(15);
    expect(table.made.map((made) => !!made.getParent())).to.deep.equal([false, true]);
  });

  it('casts an even shadow across the edges of cached blocks', async () => {
    class Raised extends ViewTemplate {
      getInstance() {
        const shadow = { shadowColor: '#fff', shadowBlur: 6, shadowOffsetY: 10 };
        return rect('#00f', 60).setAttrs({ stroke: '#f00', opacity: 0.9, ...shadow });
      }
    }
    // Four blocks meet at the world's origin.
    const { colorAt } = await showTables([node('a', { ...at(), Table: {} })], [], new Raised());
    expect(colorAt(0, 36)).to.equal(colorAt(8, 36)).and.not.equal('#000000');
  });

  it('can use an image of the project', async () => {
    class Photo extends ViewTemplate {
      getInstance({ image }: ViewContext) {
        const fillPatternImage = image('white.png');
        return fillPatternImage && new shapes.Rect({ width: 30, height: 30, fillPatternImage });
      }
    }
    const { colorAt } = await showTables([node('a', { ...at(), Table: {} })], [], new Photo());
    expect(colorAt(20, 20)).to.equal('#ffffff');
  });

  it('shows the placeholder and is reported when it throws, and the rest still draws', async () => {
    const { editor, colorAt, geometry } = await showTables([
      node('bad', { ...at(), Table: { size: 0 } }),
      node('good', { ...at(30), Table: {} }),
    ]);
    expect(editor.reports.get('view:Table')!.message.params).to.include({
      actor: 'bad',
      cause: 'No size',
    });
    expect(geometry.actorsAt({ x: 0, y: 0 })).to.deep.equal(['bad']);
    expect(colorAt(30, 0)).to.equal('#0000ff');
    editor.setField(target('bad'), 'Table', 'size', 8);
    expect(geometry.bounds('bad')!.maxX).to.equal(4);
    expect(editor.reports.size).to.equal(0);
  });

  it('is contained when it throws while drawing, with the canvas left clipped', async () => {
    class Broken extends ViewTemplate {
      getInstance() {
        return new shapes.Shape({
          width: 10,
          height: 10,
          sceneFunc(context) {
            context.beginPath();
            context.rect(0, 0, 1, 1);
            context.clip();
            context.save();
            throw new Error('Midway');
          },
        });
      }
    }
    const { editor, colorAt, geometry } = await showTables(
      [node('bad', { ...at(), Table: {} }), red('after', 20, 30)],
      [],
      new Broken(),
    );
    expect(editor.reports.get('view:Table')!.message.params).to.include({ cause: 'Midway' });
    expect(geometry.bounds('bad')).to.equal(undefined);
    expect(colorAt(20, 30)).to.equal('#ff0000');
  });
});

describe('an extra', () => {
  async function showLabel() {
    const view = await show([red('a')]);
    view.scene.setExtra('label', rect('#0f0', 6));
    view.scene.attach('label', 'a', { x: 0, y: -20 });
    await view.renderer.drawComplete;
    return view;
  }

  it('draws over or behind the actors, and is never picked', async () => {
    const { scene, renderer, colorAt, geometry } = await show([red('a')]);
    scene.setExtra('backdrop', rect('#00f', 100), { behind: true });
    scene.setExtra('label', rect('#0f0', 4), { x: 5 });
    await renderer.drawComplete;
    expect([0, 5, 30].map((x) => colorAt(x, 0))).to.deep.equal(['#ff0000', '#00ff00', '#0000ff']);
    expect(geometry.actorsAt({ x: 5, y: 0 })).to.deep.equal(['a']);
    expect(geometry.actorsIn({ minX: -99, minY: -99, maxX: 99, maxY: 99 })).to.deep.equal(['a']);
  });

  it("follows a tween of the host's Konva", async () => {
    const { scene, renderer, colorAt } = await show([]);
    const node = new Rect({ x: -3, y: -3, width: 6, height: 6, fill: '#0f0' });
    scene.setExtra('label', node);
    await new Promise((onFinish) => new Tween({ node, x: 47, duration: 0.1, onFinish }).play());
    await renderer.drawComplete;
    expect([colorAt(0, 0), colorAt(50, 0)]).to.deep.equal(['#000000', '#00ff00']);
  });

  it('follows an actor in the same frame, until detached', async () => {
    const { editor, scene, colorAt } = await showLabel();
    editor.setWorldPosition(target('a'), { x: 50, y: 0 });
    await nextFrame();
    expect([colorAt(0, -20), colorAt(50, -20)]).to.deep.equal(['#000000', '#00ff00']);
    scene.detach('label');
    editor.undo();
    await nextFrame();
    expect(colorAt(50, -20)).to.equal('#00ff00');
  });

  it('detaches when its actor is removed', async () => {
    const { editor, colorAt } = await showLabel();
    editor.delete(target('a'));
    editor.undo();
    editor.setWorldPosition(target('a'), { x: 50, y: 0 });
    await nextFrame();
    expect([colorAt(0, -20), colorAt(50, -20)]).to.deep.equal(['#00ff00', '#000000']);
  });

  it('detaches when it is removed', async () => {
    const { scene, colorAt } = await showLabel();
    scene.removeExtra('label');
    scene.setExtra('label', rect('#0f0', 6), { x: -60 });
    await nextFrame();
    expect([colorAt(0, -20), colorAt(-60, 0)]).to.deep.equal(['#000000', '#00ff00']);
  });

  it('names what cannot be attached', async () => {
    const { scene } = await showLabel();
    expect(() => scene.attach('lable', 'a')).to.throw('lable');
    expect(() => scene.attach('label', 'nobody')).to.throw('nobody');
  });
});
