import { expect, waitUntil } from '@open-wc/testing';
import { optionsOf, sortingLayers } from '../../../src/core/model/settings.js';
import { InspectorPage, sample } from './inspector-page.js';

const open = () => InspectorPage.open(sample(), []);

describe('project settings', () => {
  it('sets the start scene, the background, the order and a system’s option', async () => {
    const page = await open();
    const { project } = page.editor;
    await page.step('Start scene');
    await page.step('Order');
    await page.enter('Background', '#123456');
    await page.click('Systems');
    await page.enter(['Physics', 'Gravity'], '3');
    expect(project.settings.startSceneId).to.equal('menu');
    expect(optionsOf(project, 'globalOptions', 'sorting').order).to.equal('bottomLeft');
    expect(project.settings.systems).to.eql([
      { name: 'Physics', options: { gravity: 3 } },
      { name: 'Renderer', options: { backgroundColor: '#123456' } },
    ]);
  });

  it('adds, renames, reorders and removes sorting layers', async () => {
    const page = await open();
    const names = () => sortingLayers(page.editor.project).map(({ name }) => name);
    await page.click('Add to Layers*');
    await page.enter('Layer 2', 'default');
    expect(page.text).to.contain('already a layer named');
    await page.enter('Layer 2', 'sky');
    await page.click('Move Layer 2 up');
    await page.enter('Layer 2', 'ground');
    expect(names()).to.eql(['sky', 'ground']);
    expect(page.config('r1', 'Sprite').sortingLayer).to.equal('ground');
    await page.click('Remove Layer 1');
    expect(names()).to.eql(['ground']);
    await page.click('Remove Layer 1');
    expect(page.root.querySelector('dialog').textContent).to.contain(
      'uses the sorting layer “ground”',
    );
    expect(names()).to.eql(['ground']);
    await page.click('Go on');
    await waitUntil(() => !names().length);
  });

  it('keeps the collision matrix symmetric and in step with the layers', async () => {
    const page = await open();
    const physics = (): any => optionsOf(page.editor.project, 'globalOptions', 'physics');
    await page.click('Add to Collision layers');
    await page.enter(['Collisions', 'Layer 1'], 'shots');
    await page.click('default collides with shots');
    const [{ id }] = physics().collisionLayers;
    expect(physics().collisionMatrix).to.eql({
      default: { default: true, [id]: false },
      [id]: { default: false, [id]: true },
    });
    await page.click('Collisions', 'Remove Layer 1');
    expect(physics()).to.eql({
      collisionLayers: [],
      collisionMatrix: { default: { default: true } },
    });
  });
});
