import { expect } from '@open-wc/testing';
import { Editor, parseProject, resolveScene } from '../../../src/core/index.js';
import { dachaBuilds, expectSameActors } from '../../support/dacha.js';
import { allBuilt, at, built, instance, node, refusal, saved } from '../../support/projects.js';
import { describeReal, realText } from '../../support/real-projects.js';

const sprite = (rotation = 0) => ({
  Sprite: {
    src: 'a.png',
    width: 8,
    height: 8,
    rotation,
    sortCenter: [1, 2],
    material: { type: 'basic', options: { color: '#f00', blending: 'normal', opacity: 0.5 } },
  },
});
const circle = {
  ColliderContainer: { type: 'circleCollider', collider: { centerX: 3, centerY: 4, radius: 5 } },
};
const ship = node('ship', { ...at(0, 0, 90, 2), ...circle }, [
  node('wing', { ...at(10, 0), ...sprite(45) }),
]);
const old = {
  scenes: [
    { id: 'menu', name: 'Menu', systems: [{ name: 'Ui', options: {} }], levelId: null },
    {
      id: 'game',
      name: 'Game',
      levelId: 'b',
      systems: [
        { name: 'CameraSystem', options: { initialCamera: 'eye' } },
        { name: 'SpriteRenderer', options: { backgroundColor: '#000', backgroundAlpha: 0.5 } },
      ],
    },
  ],
  levels: [
    {
      id: 'a',
      name: 'One',
      actors: [
        {
          ...instance('s', 'ship', at(100, 50, 30, -1, 3), [instance('w', 'wing')]),
          fromTemplate: true,
          type: '',
        },
        node('p', at(5, 5, null as never, 0), [node('gap', sprite(), [node('deep', at(1, 1))])]),
      ],
    },
    {
      id: 'b',
      name: 'Two',
      actors: [
        instance('s', 'ship'),
        node('eye', { Camera: { zoom: 1 }, Light: { type: 'ambient' } }),
      ],
    },
  ],
  templates: [ship, { id: 'bare', name: 'Bare', components: [] }],
  loaders: [{ id: 'loader' }],
  globalOptions: [{ id: 'o', name: 'sortingLayers', type: 'array', value: ['back', 'default'] }],
  startSceneId: 'menu',
  startLoaderId: 'loader',
};

/** Each actor's place by the old engine's rule, in which offsets simply add up. */
function oldPositions(file, level) {
  const templates = new Map();
  const index = (template) => (
    templates.set(template.id, template),
    template.children?.forEach(index)
  );
  file.templates.forEach(index);
  const walk = (actors, x, y) =>
    actors.flatMap((item) => {
      const entries = [...(templates.get(item.templateId)?.components ?? []), ...item.components];
      const { offsetX = 0, offsetY = 0 } =
        entries.findLast(({ name }) => name === 'Transform')?.config ?? {};
      return [
        [item.id, x + offsetX, y + offsetY],
        ...walk(item.children, x + offsetX, y + offsetY),
      ];
    });
  return walk(level.actors, 0, 0);
}

function expectConverted(text: string) {
  const file = JSON.parse(text);
  const editor = new Editor(parseProject(text));
  for (const level of file.levels) {
    const actors = allBuilt(editor, level.id);
    const expected = oldPositions(file, level);
    expect(actors.map(({ id }) => id)).to.deep.equal(expected.map(([id]) => id));
    actors.forEach(({ worldMatrix: [, , , , x, y] }, i) => {
      expect(Math.hypot(x - expected[i][1], y - expected[i][2])).to.be.below(1e-6);
    });
    expectSameActors(
      resolveScene(editor.project, level.id),
      dachaBuilds(saved(editor)).scene(level.id),
    );
  }
  expect(saved(editor)).not.to.match(
    /"(ColliderContainer|sortCenter|material|centerX|levels|fromTemplate)"/,
  );
  expect(parseProject(saved(editor)).imported).to.equal(undefined);
  expect(editor.dirty).to.equal(true);
}

describe('a project of dacha 0.14 or earlier', () => {
  const text = JSON.stringify(old);
  const open = () => new Editor(parseProject(text));

  it('keeps every actor’s world position, and opens unsaved', () => expectConverted(text));

  it('gives sprites and colliders today’s spelling, and keeps how a sprite was turned', () => {
    const editor = open();
    expect(built(editor, 'w').components.Sprite).to.deep.equal({
      src: 'a.png',
      width: 8,
      height: 8,
      sortOffsetX: 1,
      sortOffsetY: 2,
      color: '#f00',
      blending: 'normal',
      opacity: 0.5,
    });
    expect(built(editor, 's').components.Collider).to.include({
      type: 'circle',
      offsetX: 3,
      offsetY: 4,
      radius: 5,
    });
    const [a, b] = dachaBuilds(saved(editor)).spawn('ship').children[0].worldMatrix;
    expect((Math.atan2(b, a) * 180) / Math.PI).to.be.closeTo(135, 1e-6);
    expect(built(editor, 'gap').components.Sprite).to.include({ disabled: true });
  });

  it('converts the settings and keeps what has no successor', () => {
    const file = JSON.parse(saved(open()));
    expect(file).to.deep.include({
      startSceneId: 'b',
      legacyScenes: old.scenes,
      loaders: old.loaders,
    });
    expect(file.systems.map(({ name }) => name)).to.deep.equal(['CameraSystem', 'Renderer', 'Ui']);
    expect(file.systems[1].options).to.deep.equal({ backgroundColor: 'rgba(0, 0, 0, 0.5)' });
    expect(file.globalOptions[0].options.layers.map(({ name }) => name)).to.deep.equal([
      'back',
      'default',
    ]);
    expect(built(open(), 'eye', 'b').components).to.deep.equal({
      Camera: { zoom: 1, current: true },
      Light: { type: 'ambient' },
    });
  });

  it('reports what was converted and what was left', () => {
    const { converted, kept } = open().project.imported!;
    expect(converted).to.deep.include({ key: 'import.levels', params: { count: 2 } });
    expect(kept).to.deep.include({ key: 'import.components', params: { names: 'Light' } });
  });

  it('names places in errors as the old file has them', () => {
    const damaged = JSON.stringify({ ...old, levels: [{ id: 'a', actors: [1] }] });
    expect(refusal(() => parseProject(damaged))).to.contain('levels[0].actors[0]');
  });

  it('is not what a newer file with a stale “levels” key is', () => {
    const newer = JSON.stringify({ levels: [], scenes: [{ id: 'a', actors: [] }], templates: [] });
    expect(saved(new Editor(parseProject(newer)))).to.equal(newer);
  });
});

describeReal('the real games', () => {
  it('ludum-dare-57 is imported with every actor in place', async () => {
    expectConverted(await realText('ludum-dare-57'));
  });

  for (const name of ['gmtk-jam-2026', 'ludum-dare-58']) {
    it(`${name} saves byte for byte and builds as dacha builds it`, async () => {
      const text = await realText(name);
      const editor = new Editor(parseProject(text));
      expect(saved(editor) === text).to.equal(true);
      for (const id of editor.project.sceneIds) {
        expectSameActors(resolveScene(editor.project, id), dachaBuilds(text).scene(id));
      }
    });
  }
});
