import { expect } from '@open-wc/testing';
import { actor, InspectorPage, node, sample, transform } from './inspector-page.js';

const openRock = () => InspectorPage.open(sample(), [actor('r1')]);

describe('inspector and templates', () => {
  it('names the template, opens it, and keeps what is inherited apart and collapsed', async () => {
    const page = await openRock();
    expect(page.find('Template')).to.include({ value: 'Rock', readOnly: true });
    expect(page.find('Width')).to.be.undefined;
    await page.click('From template*');
    expect(page.find('From template', 'Sprite', 'Width')!.value).to.equal('10');
    await page.click('Open template');
    expect(page.editor.view.state.templateId).to.equal('Rock');
    await page.enter('Width', '11');
    expect(page.config('r2', 'Sprite').width).to.equal(11);
  });

  it('copies the id', async () => {
    const page = await openRock();
    await page.click('Copy id');
    await page.type('Name', 'id ');
    await page.press('Control+v');
    expect(page.find('Name')!.value).to.equal('id r1');
  });

  it('overrides one inherited field, which stays where it is and keeps the focus', async () => {
    const page = await openRock();
    await page.click('From template*');
    const input = page.find('Width')!;
    const place = page.centre(input);
    await page.enter('Width', '20');
    expect(page.state('r1', 'Sprite')).to.deep.include({ origin: 'linked', own: ['width'] });
    expect(page.root.activeElement === input).to.be.true;
    expect(page.centre(input)).to.eql(place);
    expect(page.text).to.contain('Width in template: 10');
    await page.click('Revert Width');
    expect(page.saved).to.equal(sample());
  });

  it('lands a click on what was under the pointer when leaving a field adds a line', async () => {
    const page = await openRock();
    await page.click('From template*');
    await page.type('Width', '20');
    await page.click('Flip X');
    expect(page.state('r1', 'Sprite')!.own).to.eql(['width', 'flipX']);
  });

  it('applies a field to the chosen level, and says how many instances change', async () => {
    const page = await InspectorPage.open(sample(), [actor('m1')]);
    page.editor.setField(actor('m1'), 'Sprite', 'width', 20);
    await page.click('Apply Width…');
    expect(page.find('Apply to “Mossy”: changes 0 other instances')).to.exist;
    await page.click('Apply to “Rock”: changes 3 other instances');
    expect([page.config('r2', 'Sprite').width, page.state('m1', 'Sprite')!.origin]).to.eql([
      20,
      'inherited',
    ]);
  });

  it('adds an override from the defaults, offers to link it, and removes it', async () => {
    const page = await openRock();
    await page.click('Add Component');
    await page.choose('sprite');
    const { config } = page.state('r1', 'Sprite')!;
    expect([config.src, page.state('r1', 'Sprite')!.origin]).to.eql(['', 'whole']);
    await page.click('Link to template');
    expect(page.state('r1', 'Sprite')).to.deep.include({ origin: 'linked', config });
    await page.click('Sprite actions');
    await page.click('Override whole component');
    expect(page.state('r1', 'Sprite')).to.deep.include({ origin: 'whole', config });
    await page.click('Sprite actions');
    await page.click('Remove override');
    expect(page.saved).to.equal(sample());
  });

  it('offers the project’s component names, and copies and pastes a component', async () => {
    const page = await InspectorPage.open(sample([{ name: 'Health', config: { points: 7 } }]));
    await page.click('Health actions');
    await page.click('Copy Health');
    page.editor.select([actor('r1'), actor('r2')]);
    await page.settle();
    await page.click('Add Component');
    await page.choose('health');
    expect(page.config('r2', 'Health')).to.eql({ points: 0 });
    await page.click('Health actions');
    await page.click('Paste Health');
    expect(['r1', 'r2'].map((id) => page.config(id, 'Health').points)).to.eql([7, 7]);
  });

  it('lists overrides, and reverts or applies each or all', async () => {
    const page = await openRock();
    const { editor } = page;
    editor.setField(actor('r1'), 'Sprite', 'width', 20);
    editor.addComponent(actor('r1'), 'Camera');
    editor.createActor({ sceneId: 'level', parentId: 'r1', name: 'Moss' });
    await page.click('Overrides (3)');
    expect(page.text)
      .to.contain('10 → 20')
      .and.contain('Added component')
      .and.contain('Added child');
    await page.click('Revert Camera');
    await page.click('Apply All…');
    await page.click('Apply to “Rock”*');
    expect(page.config('r2', 'Sprite').width).to.equal(20);
    expect(editor.project.tree('level').children('r2')).to.have.length(1);
    expect(page.text).to.contain('No overrides');
    editor.undo();
    await page.click('Revert All');
    expect(page.saved).to.equal(sample());
  });

  it('shows a variant’s base, and unpacks it', async () => {
    const page = await InspectorPage.open(sample(), [{ template: 'Mossy' }]);
    expect(page.find('Base')!.value).to.equal('Rock');
    await page.click('Unpack');
    expect(page.editor.project.templates.get('Mossy')!.templateId).to.be.undefined;
    expect(page.find('Width')!.value).to.equal('10');
  });

  it('relinks an instance whose template is missing', async () => {
    const text = sample([], [node('lost', [transform()], { templateId: 'gone' })]);
    const page = await InspectorPage.open(text, [actor('lost')]);
    expect(page.text).to.contain('“gone”');
    await page.click('Relink…');
    await page.choose('Rock');
    expect(page.find('Template')!.value).to.equal('Rock');
  });
});
