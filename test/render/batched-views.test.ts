import { expect } from '@open-wc/testing';
import { defineComponent, field } from '../../src/core/index.js';
import { View, ViewTemplate, type ViewContext } from '../../src/render/index.js';
import { at, node, show, square, target, unmountAll } from './rig.js';

afterEach(unmountAll);

const Lamp = defineComponent('Lamp', {
  size: field.number({ default: 10 }),
  light: field.struct({ color: field.color({ default: '#00ff00' }) }),
});

class Glow extends View {
  constructor(readonly config) {
    super(config);
    const half = config.size / 2;
    this.box = { minX: -half, minY: -half, maxX: half, maxY: half };
  }

  paint(surface, matrix) {
    const { size, light } = this.config;
    if (size === 13) throw new Error('Unlucky');
    surface.useMatrix(matrix);
    surface.context.fillStyle = light.color;
    surface.context.fillRect(-size / 2, -size / 2, size, size);
  }
}

class LampView extends ViewTemplate {
  shared = true;
  asked = 0;

  getInstance({ config }: ViewContext<typeof Lamp>) {
    this.asked++;
    return new Glow(config);
  }
}

async function showLamps(config: object, others: object[] = []) {
  const lamps = [-40, 0, 40].map((x) => node(`lamp ${x}`, at(x), [], 't'));
  const view = await show([...lamps, ...others], [node('t', { Lamp: config })], { overlays: {} });
  const template = new LampView();
  const remove = view.editor.use({ components: [Lamp], views: { Lamp: template } });
  await view.renderer.drawComplete;
  return { ...view, template, remove };
}

describe('a host’s view that paints in batches', () => {
  it('is made once for all instances, with the defaults of its definition', async () => {
    const { colorAt, template, geometry } = await showLamps({ light: {} });
    expect([-40, 0, 40].map((x) => colorAt(x, 0))).to.eql(Array(3).fill('#00ff00'));
    expect(template.asked).to.equal(1);
    expect(geometry.actorsAt({ x: 44, y: 0 })).to.eql(['lamp 40']);
  });

  it('is made apart for an instance that overrides a field', async () => {
    const { editor, geometry } = await showLamps({ size: 10 });
    editor.setField(target('lamp 0'), 'Lamp', 'size', 30);
    expect(['lamp 0', 'lamp 40'].map((id) => geometry.bounds(id)!.maxY)).to.eql([15, 5]);
  });

  it('follows a new definition, and goes with its extension', async () => {
    const { editor, geometry, remove } = await showLamps({});
    editor.components.define({
      ...Lamp,
      fields: { ...Lamp.fields, size: field.number({ default: 4 }) },
    });
    expect(geometry.bounds('lamp 0')!.maxX).to.equal(2);
    remove();
    expect(geometry.bounds('lamp 0')).to.be.undefined;
  });

  it('leaves placeholders and a problem when it throws, and the rest still draws', async () => {
    const red = node('red', { ...at(0, 40), ...square('#ff0000') });
    const { editor, geometry, colorAt } = await showLamps({ size: 13 }, [red]);
    expect(editor.reports.get('view:Lamp')!.message.params).to.include({ cause: 'Unlucky' });
    expect(geometry.bounds('lamp 40')).to.be.undefined;
    expect(geometry.actorsAt({ x: 40, y: 0 })).to.eql(['lamp 40']);
    expect(colorAt(0, 40)).to.equal('#ff0000');
  });
});
