import { expect, waitUntil } from '@open-wc/testing';
import { defineComponent, field } from '../../../src/core/index.js';
import { Strings } from '../../../src/index.js';
import { Player } from '../../../src/runtime/index.js';
import { describeReal, realText } from '../../support/real-projects.js';
import { actor, InspectorPage, node, sample, transform } from './inspector-page.js';

const Everything = defineComponent('Everything', {
  notes: field.text(),
  tags: field.multiSelect(['one', 'two']),
  aim: field.actor({ default: 'r1' }),
  shot: field.template({ default: 'gone' }),
  limit: field.optional(field.number()),
  steps: field.list(field.color(), { default: ['#fff', '#000'] }),
  extra: field.json({ default: { on: true } }),
});

async function openBusy() {
  const page = await InspectorPage.open(sample(), [actor('r1')], [Everything]);
  page.editor.addComponent(actor('r1'), 'Everything');
  page.editor.setField(actor('r1'), 'Sprite', 'width', 20);
  await page.settle();
  return page;
}

describe('inspector in a host’s page', () => {
  it('has no control that edits while read-only', async () => {
    const page = await openBusy();
    page.editor.readonly = true;
    const editing = () =>
      [...page.root.querySelectorAll<HTMLInputElement>('input, select, textarea, button, .item')]
        .filter((control) => !control.disabled && !control.readOnly && !control.matches('.toggle'))
        .map((control) => control.ariaLabel ?? control.textContent!.trim())
        .filter((name) => !/^(Copy|Open|Go to|Show|Components|Overrides)| actions$/.test(name));
    await page.click('Sprite actions');
    expect(editing()).to.eql([]);
    await page.press('Escape');
    await page.click('Overrides*');
    expect(editing()).to.eql([]);
    page.editor.select([]);
    await page.click('Systems');
    expect(editing()).to.eql([]);
  });

  it('edits and adds only the components that the host allows', async () => {
    const page = await openBusy();
    page.editor.view.set({ allowed: { components: ['Sprite', 'Camera'] } });
    await page.click('Add Component');
    const offered = [...page.root.querySelectorAll('[role=option] [title]')].map(
      (o) => o.textContent,
    );
    expect(offered).to.eql(['Camera']);
    expect([page.find('Rotation')!.readOnly, page.find('Width')!.readOnly]).to.eql([true, false]);
    expect([page.find('Apply Width…'), page.find('Unpack*')]).to.eql([undefined, undefined]);
    await page.press('Escape');
    page.editor.view.set({ allowed: { components: ['Transform'] } });
    await page.settle();
    expect(!!page.find('Add Component')).to.equal(false);
  });

  it('takes the labels of components, fields and options from the string table', async () => {
    const page = await openBusy();
    page.editor.service(Strings).use({
      'label.Sprite': 'Bild',
      'label.Sprite.opacity': 'Deckkraft',
      'label.*.rotation': 'Drehung',
      'label.Sprite.fit.repeat': 'Kacheln',
    });
    await page.get('Bild', 'Deckkraft');
    expect(page.find('Drehung')).to.exist;
    expect(page.find('Fit')!.textContent).to.contain('Kacheln');
  });

  for (const scheme of ['light', 'dark']) {
    it(`passes axe in the ${scheme} theme, and fits 220 px`, async () => {
      const page = await openBusy();
      Object.assign(page.element.style, { colorScheme: scheme, width: '220px', height: 'auto' });
      const check = async () => {
        await expect(page.element).to.be.accessible();
        const panel = page.root.querySelector('.panel')!;
        expect(panel.scrollWidth).to.be.at.most(panel.clientWidth);
      };
      await page.enter('Rotation', 'x');
      await check();
      await page.click('Overrides*');
      await check();
      page.editor.select([actor('r2'), actor('r3')]);
      await page.click('From template*');
      await check();
      page.editor.select([]);
      await page.click('Add to Collision layers');
      await page.click('Systems');
      await check();
    });
  }

  it('adds, edits and removes a component by keyboard alone', async () => {
    const page = await InspectorPage.open();
    const tabTo = async (name: string, key = 'Tab') => {
      for (let left = 20; left && page.focused !== name; left--) await page.press(key);
      expect(page.focused).to.equal(name);
    };
    page.element.focus();
    await tabTo('Add Component');
    await page.press('Enter');
    await page.choose('camera');
    await tabTo('Zoom');
    await page.press('3', 'Tab', ' ');
    expect(page.config('a', 'Camera')).to.eql({ zoom: 3, current: true });
    await tabTo('Camera actions', 'Shift+Tab');
    await page.press('Enter', 'End', 'Enter');
    expect(page.config('a', 'Camera')).to.be.undefined;
    await page.press('Control+z');
    expect(page.config('a', 'Camera').zoom).to.equal(3);
  });

  it('follows the live actor, read-only, in play mode', async () => {
    const page = await InspectorPage.open();
    const player = page.editor.service(Player);
    player.play();
    await page.settle();
    player.world!.getActor('a')!.transform.offsetX = 99;
    player.step();
    await waitUntil(() => page.find('Offset X')!.value === '99', 'Not live', { timeout: 10_000 });
    expect(page.find('Offset X')!.readOnly).to.be.true;
    player.stop();
    await page.settle();
    expect(page.find('Offset X')).to.include({ value: '1', readOnly: false });
  });

  it('does not read a large selection again on each step of a drag', async () => {
    const many = Array.from({ length: 2000 }, (_, i) => node(`n${i}`, [transform(i)]));
    const page = await InspectorPage.open(
      sample([], many),
      many.map(({ id }) => actor(id)),
    );
    const { editor } = page;
    await page.enter('Offset Y', '3');
    expect(page.config('n1999', 'Transform')).to.include({ offsetX: 1999, offsetY: 3 });

    const gesture = editor.beginGesture('move');
    gesture.update(() => editor.setField(actor('n0'), 'Transform', 'offsetY', 4));
    await page.settle();
    expect(page.find('Offset Y')!.value).to.equal('3');
    gesture.commit();
    await page.settle();
    expect(page.find('Offset Y')).to.include({ value: '', placeholder: 'Mixed' });
  });
});

describeReal('inspector on real games', () => {
  for (const game of ['gmtk-jam-2026', 'ludum-dare-58', 'ludum-dare-57']) {
    it(`shows every template of ${game} without a fault or an edit`, async () => {
      const page = await InspectorPage.open(await realText(game), []);
      for (const { id, name, components } of page.editor.project.templates.values()) {
        page.editor.select([{ template: id }]);
        await page.element.updateComplete;
        expect(page.root.querySelectorAll('.section').length, name).to.equal(components.length);
        expect(page.root.textContent, name).not.to.contain('went wrong');
      }
      expect(page.editor.canUndo).to.be.false;
    });
  }
});
