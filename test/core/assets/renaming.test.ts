import { expect, waitUntil } from '@open-wc/testing';
import { AssetRenames, AssetUses, dataOf, Editor } from '../../../src/core/index.js';
import { mapProvider } from '../../support/map-provider.js';

function setUp(files: Record<string, string> = { 'rock.png': 'rock' }) {
  const editor = new Editor();
  const { provider, texts, files: stored } = mapProvider(files);
  editor.assets.provider = provider;
  const rock = { template: editor.createTemplate({ name: 'Rock' }) };
  editor.setConfig(rock, 'Sprite', { src: './rock.png' });
  editor.markSaved();
  const renames = editor.service(AssetRenames);
  const save = () => (editor.markSaved(), renames.finish());
  const src = () =>
    editor.project.get(rock)!.components.find(({ name }) => name === 'Sprite')!.config!.src;
  return { editor, rock, renames, uses: editor.service(AssetUses), texts, stored, save, src };
}
const refusal = (promise: Promise<unknown>) => promise.catch((error) => error.key);

describe('the uses of assets', () => {
  it('follow edits, undo and extensions’ data', () => {
    const { editor, rock, uses } = setUp();
    expect([...uses.of('rock.png')]).to.eql([rock]);
    const scene = editor.project.sceneIds[0];
    const actor = editor.placeInstance({ templateId: rock.template, sceneId: scene, x: 0, y: 0 });
    editor.setField({ scene, actor }, 'Sprite', 'src', 'moss.png');
    editor.setData('project', ['sheets', 'a', 'src'], 'sheet.png');
    expect(uses.paths).to.have.members(['rock.png', 'moss.png', 'sheet.png']);
    expect([...uses.of('moss.png')]).to.eql([{ scene, actor }]);
    editor.undo();
    editor.undo();
    expect(uses.paths).to.eql(['rock.png']);
  });

  it('end with the scene that held them', () => {
    const { editor, uses } = setUp();
    const scene = editor.createScene();
    editor.setConfig({ scene, actor: editor.createActor({ sceneId: scene }) }, 'Sprite', {
      src: 'a.png',
    });
    expect(uses.count('a.png')).to.equal(1);
    editor.deleteScene(scene);
    expect(uses.has('a.png')).to.equal(false);
  });
});

describe('renaming an asset', () => {
  it('updates its uses, and leaves the saved project its file until the next save', async () => {
    const { editor, rock, renames, texts, save, src } = setUp();
    editor.setData(rock, 'sheet', 'rock.png');
    await renames.rename('rock.png', 'art/stone.png');
    expect([src(), dataOf(editor.project.get(rock), 'sheet')]).to.eql([
      'art/stone.png',
      'art/stone.png',
    ]);
    expect(await texts()).to.eql({ 'rock.png': 'rock', 'art/stone.png': 'rock' });
    expect(renames.isSuperseded('rock.png')).to.equal(true);
    await save();
    expect(await texts()).to.eql({ 'art/stone.png': 'rock' });
  });

  it('can be undone before and after a save', async () => {
    const { editor, renames, texts, stored, save } = setUp();
    await renames.rename('rock.png', 'stone.png');
    editor.undo();
    await save();
    expect(await texts()).to.eql({ 'rock.png': 'rock' });
    stored.set('rock.png', new Blob(['repainted']));
    editor.redo();
    await waitUntil(() => stored.has('stone.png'), 'No file', { timeout: 30_000 });
    await save();
    expect(await texts()).to.eql({ 'stone.png': 'repainted' });
  });

  it('keeps work that was done under the old name meanwhile', async () => {
    const { renames, texts, stored, save } = setUp();
    await renames.rename('rock.png', 'stone.png');
    stored.set('rock.png', new Blob(['repainted']));
    await save();
    expect(await texts()).to.eql({ 'rock.png': 'repainted', 'stone.png': 'rock' });
    expect(renames.isSuperseded('rock.png')).to.equal(false);
  });

  it('moves an unused file at once', async () => {
    const { renames, texts } = setUp({ 'spare.png': 'spare' });
    await renames.rename('spare.png', 'old/spare.png');
    expect(await texts()).to.eql({ 'old/spare.png': 'spare' });
  });

  it('is refused, with nothing changed, where it would break something', async () => {
    const font = '<font><page file="page.png"/></font>';
    const files = { 'rock.png': 'rock', 'a.fnt': font, 'page.png': 'page' };
    const { editor, renames, texts, src } = setUp(files);
    expect(await refusal(renames.rename('rock.png', 'page.png'))).to.equal('asset.taken');
    expect(await refusal(renames.rename('rock.png', 'rock.jpg'))).to.equal('asset.otherEnding');
    expect(await refusal(renames.rename('page.png', 'b.png'))).to.equal('asset.fontPage');
    expect(await refusal(renames.rename('a.fnt', 'ui/a.fnt'))).to.equal('asset.fontFolder');
    editor.guard(() => 'No.');
    expect(await renames.rename('rock.png', 'b.png').catch(String)).to.include('No.');
    expect([await texts(), src()]).to.eql([files, './rock.png']);
  });
});
