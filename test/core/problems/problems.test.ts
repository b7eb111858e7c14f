import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import {
  defineComponent,
  Editor,
  field,
  parseProject,
  Problems,
  ProjectError,
} from '../../../src/core/index.js';
import { idOf } from '../../../src/core/model/target.js';
import { actor, at, editorOf, fileOf, instance, node } from '../../support/projects.js';
import { describeReal, realText, realUrl } from '../../support/real-projects.js';

const Aim = defineComponent('Aim', { at: field.actor(), shot: field.template() });

/** Each problem as its message and the ids of the records that have it. */
async function found(editor: Editor) {
  return (await editor.service(Problems).settled())
    .map(({ text, targets }) => [text, ...[...targets].map(idOf).sort()].join(' '))
    .sort();
}

const kinds = async (editor: Editor) =>
  (await editor.service(Problems).settled()).map(({ kind }) => kind).sort();

function turrets() {
  const editor = editorOf(
    [
      node('Shot', at()),
      node('Turret', { ...at(), Aim: { at: 'Barrel', shot: 'Shot' } }, [node('Barrel', at())]),
    ],
    {
      a: [
        instance('t', 'Turret', at(), [instance('b', 'Barrel')]),
        node('eye', { ...at(), Aim: { at: 'b' } }),
      ],
    },
  );
  editor.components.define(Aim);
  return editor;
}

describe('Problems', () => {
  it('lists a missing template once for all its instances, until they are relinked', async () => {
    const editor = editorOf([node('T')], {
      a: [instance('x', 'gone')],
      b: [instance('y', 'gone')],
    });
    const listed = ['The template “gone” is missing. x y'];
    expect(await found(editor)).to.eql(listed);
    editor.replaceTemplate([actor('x'), actor('y', 'b')], 'T');
    expect(await found(editor)).to.eql([]);
    editor.undo();
    expect(await found(editor)).to.eql(listed);
  });

  it('lists references that dangle, inherited ones too', async () => {
    const editor = turrets();
    expect(await found(editor)).to.eql([]);
    editor.delete([actor('b'), { template: 'Shot' }]);
    expect(await found(editor)).to.eql([
      'Aim.at refers to the actor “Barrel”, which is not there. t',
      'Aim.at refers to the actor “b”, which is not there. eye',
      'Aim.shot refers to the template “Shot”, which is not there. Turret',
    ]);
    editor.undo();
    expect(await found(editor)).to.eql([]);
  });

  it('lists unknown layers and damaged fields, and follows the settings', async () => {
    const Collider = { type: 'box', offsetX: 0, offsetY: 0, layer: 'walls' };
    const parts = { Sprite: { sortingLayer: 'sky', width: null }, Collider };
    const editor = editorOf([], { a: [node('x', parts)] });
    expect(await found(editor)).to.eql([
      'Sprite.width must be a number, but is null. x',
      'There is no collision layer “walls”. x',
      'There is no sorting layer “sky”. x',
    ]);
    editor.setSortingLayers([{ id: 's', name: 'sky' }]);
    expect(await kinds(editor)).to.eql(['field', 'layer']);
  });

  it('lists the faults of a file’s structure', async () => {
    const file = fileOf(
      [
        { id: 'bare' },
        node('A', {}, [], { base: 'B' }),
        node('B', {}, [], { base: 'A' }),
        node('C', {}, [], { base: 'gone' }),
      ],
      { a: [node('x'), node('x')] },
    );
    file.scenes.push({ id: 'a', name: 'again', actors: [] });
    const editor = new Editor(parseProject(JSON.stringify({ ...file, startSceneId: 'gone' })));
    expect(await kinds(editor)).to.eql([
      'base-loop',
      'missing-lists',
      'missing-template',
      'repeated-id',
      'repeated-id',
      'start-scene',
    ]);
    editor.repair({ template: 'bare' });
    editor.repair({ scene: editor.project.sceneIds[1]! });
    editor.repair(actor(editor.project.tree('a').children(null)[1]!.id));
    editor.unpack({ template: 'A' });
    editor.replaceTemplate({ template: 'C' }, 'A');
    editor.setStartScene('a');
    expect(await found(editor)).to.eql([]);
  });

  it('asks once for each asset’s headers, and only under the base', async () => {
    const sound = (id: string, src: string) => node(id, { AudioSource: { src } });
    const editor = editorOf([], {
      a: [
        sound('x', 'no.ogg'),
        sound('y', 'no.ogg'),
        sound('ok', 'ship.png'),
        sound('far', '../data.json'),
      ],
    });
    const base = new URL('/demo/game/assets/', location.href).href;
    const [asked, realFetch] = [[] as string[], fetch];
    window.fetch = (url, init) => (
      asked.push(`${new Headers(init?.headers).get('range')} ${url as string}`),
      realFetch(url, init)
    );
    try {
      editor.assets.base = base;
      expect(await found(editor)).to.eql([
        'The asset “no.ogg” was not found. x y',
        '“../data.json” is outside the assets folder, so it was not loaded. far',
      ]);
    } finally {
      window.fetch = realFetch;
    }
    expect(asked.sort()).to.eql([`bytes=0-0 ${base}no.ogg`, `bytes=0-0 ${base}ship.png`]);

    editor.delete([actor('far'), actor('x')]);
    editor.setField(actor('y'), 'AudioSource', 'src', 'bolt.png');
    editor.report('asset:ship.png', { message: { key: 'render.notFont', params: { path: 'p' } } });
    expect(await found(editor)).to.eql(['“p” is not a bitmap font in the BMFont XML format. ok']);
  });

  it('asks the server about no asset until it can be edited', async () => {
    const editor = editorOf([], { a: [node('x', { AudioSource: { src: 'no.ogg' } })] });
    editor.assets.base = new URL('/demo/game/assets/', location.href).href;
    editor.readonly = true;
    expect(await found(editor)).to.eql([]);
    editor.readonly = false;
    expect(await found(editor)).to.eql(['The asset “no.ogg” was not found. x']);
  });

  it('checks the project’s own list of assets', async () => {
    const assets = [{ id: '1', name: 'Song', kind: 'audio', data: { src: 'song.ogg' } }];
    const editor = new Editor(parseProject(JSON.stringify({ ...fileOf([]), assets })));
    editor.assets.base = new URL('/demo/game/assets/', location.href).href;
    expect(await found(editor)).to.eql(['The asset “song.ogg” was not found.']);
  });

  it('calls no asset missing where it has no folder to look in', async () => {
    const editor = editorOf([], { a: [node('x', { Sprite: { src: 'ship.png' } })] });
    expect(await found(editor)).to.eql([]);
  });

  it('lists what breaks the game first, as errors', async () => {
    const editor = editorOf([], {
      a: [
        node('x', { Sprite: { src: 'no.png' } }),
        node('y', { BitmapText: { font: 'no.fnt' } }),
        node('z', { AudioSource: { group: 'voices' } }),
      ],
    });
    editor.assets.base = new URL('/demo/game/assets/', location.href).href;
    const list = await editor.service(Problems).settled();
    expect(list.map(({ severity }) => severity)).to.eql(['error', 'error', 'warning']);
    expect(list[2]!.text).to.equal('The asset “no.png” was not found.');
  });

  it('checks only what an edit touches', async () => {
    const editor = editorOf([], { a: Array.from({ length: 500 }, (_, i) => node(`n${i}`, at())) });
    await found(editor);
    const check = editor.components.check.bind(editor.components);
    let checks = 0;
    editor.components.check = (...args) => (checks++, check(...args));
    editor.setField(actor('n7'), 'Transform', 'offsetX', 5);
    await found(editor);
    expect(checks).to.equal(1);
  });

  it('agrees with a fresh check after random edits', async () => {
    const steps = fc.array(fc.tuple(fc.nat(8), fc.nat(30), fc.nat(30)), {
      maxLength: 20,
      size: 'max',
    });
    const property = fc.asyncProperty(steps, async (plan) => {
      const editor = turrets();
      await found(editor);
      for (const [kind, first, second] of plan) {
        const idAt = (scope: string | null, n: number) => {
          const records = [...editor.project.tree(scope).values()];
          return records[n % records.length]?.id ?? 'none';
        };
        const [one, template] = [actor(idAt('a', first)), idAt(null, second)];
        try {
          [
            () => editor.delete(one),
            () => editor.deleteTemplate(template),
            () => editor.undo(),
            () => editor.moveActor(one, second % 2 ? null : idAt('a', second)),
            () => editor.placeInstance({ templateId: template, sceneId: 'a', x: 0, y: 0 }),
            () => editor.setConfig(one, 'Aim', { at: idAt('a', second) }),
            () => editor.setConfig({ template }, 'Aim', { at: idAt(null, first) }),
            () => editor.moveTemplate(template, first % 2 ? null : idAt(null, first)),
            () => editor.replaceTemplate(one, template),
          ][kind]!();
        } catch (error) {
          if (!(error instanceof ProjectError)) throw error;
        }
        await found(editor);
      }
      const fresh = new Editor(editor.project, { components: [Aim] });
      expect((await found(editor)).join('\n')).to.equal((await found(fresh)).join('\n'));
    });
    await fc.assert(property, { seed: 3, numRuns: 300, includeErrorInReport: true });
  });
});

describeReal('Problems in real games', () => {
  for (const name of ['gmtk-jam-2026', 'ludum-dare-58', 'ludum-dare-57']) {
    it(`finds only the absent audio, and what does dangle, in ${name}`, async () => {
      const editor = new Editor(parseProject(await realText(name)));
      editor.assets.base = new URL(realUrl(name, 'assets/'), location.href).href;
      const list = await found(editor);
      expect(list.length).to.be.above(0);
      const others = list.filter((line) => !/\.(mp3|ogg|wav)” was not found/.test(line));
      // That game names a sound's actor that it has deleted.
      const known = name === 'ludum-dare-58' ? ['Behaviors.list[0].options.fishDeath'] : [];
      expect(others.map((line) => line.split(' ')[0])).to.eql(known);
    });
  }
});
