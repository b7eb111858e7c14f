import { expect, waitUntil } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { createProject, defineScript, field } from '../../../src/core/index.js';
import { audioGroups, optionsOf, systemNames } from '../../../src/core/model/settings.js';
import { InspectorPage, openWith, sample } from './inspector-page.js';

const openNew = () => InspectorPage.open(createProject().source, []);

/** Ten seconds of silence. */
function wav() {
  const length = 80_000;
  const words = (...values: number[]) => new Uint32Array(values);
  const format = words(16, 0x10001, 8000, 8000, 0x80001);
  const samples = new Uint8Array(length).fill(128);
  return new Blob(
    ['RIFF', words(length + 36), 'WAVEfmt ', format, 'data', words(length), samples],
    {
      type: 'audio/wav',
    },
  );
}

describe('the forms of a game', () => {
  it('adds, edits, moves and removes a system', async () => {
    const page = await openNew();
    const { project } = page.editor;
    await page.click('Add system');
    await page.choose('GameStats');
    await page.enter(['GameStatsMeter', 'Frequency'], '2');
    await page.click('Move GameStatsMeter up');
    expect(project.settings.systems.at(-2)).to.eql({
      name: 'GameStatsMeter',
      options: { frequency: 2 },
    });
    await page.click('KeyboardInputSystem', 'Use window');
    expect(optionsOf(project, 'systems', 'KeyboardInputSystem')).to.eql({
      useWindow: false,
      windowNodeId: 'root',
    });
    await page.click('Remove Animator');
    expect(systemNames(project)).not.to.include('Animator');
  });

  it('offers defined behaviours, each with its form', async () => {
    const page = await InspectorPage.open(sample([{ name: 'Behaviors', config: { list: [] } }]));
    const Hive = defineScript('Hive', { creature: field.template() });
    page.editor.use({ behaviors: [defineScript('Blink'), Hive] });
    await page.click('Add to List');
    await waitUntil(() => page.root.activeElement?.localName === 'select');
    await page.press('ArrowDown');
    await page.click('Hive', 'Creature*');
    await page.choose('Mossy');
    expect(page.config('a', 'Behaviors').list[0]).to.deep.include({
      name: 'Hive',
      options: { creature: 'Mossy' },
    });
  });

  it('stores the code of the key that is pressed, and lets Tab and Undo through', async () => {
    const page = await openWith({ key: field.string({ widget: 'key' }) }, { key: '' });
    const stored = () => page.config('a', 'Gun').key;
    await page.click('Key');
    for (const [key, code] of [
      ['e', 'KeyE'],
      [' ', 'Space'],
      ['Shift', 'ShiftLeft'],
      ['Escape', 'Escape'],
      ['Control+z', 'ShiftLeft'],
      ['Shift+Tab', 'ShiftLeft'],
    ]) {
      await page.press(key);
      expect(stored(), key).to.equal(code);
    }
    expect(page.focused).not.to.equal('Key');
  });

  it('makes one undo step of a drag on a range’s slider', async () => {
    const page = await openWith({ heat: field.number({ min: 0, max: 10, step: 1 }) }, { heat: 0 });
    const [x, y] = page.centre(await page.get('Slider for Heat'));
    await sendMouse({ type: 'move', position: [x, y] });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: [x + 100, y] });
    await sendMouse({ type: 'up' });
    await page.settle();
    expect(page.config('a', 'Gun').heat).to.equal(10);
    page.editor.undo();
    expect([page.config('a', 'Gun').heat, page.editor.canUndo]).to.eql([0, false]);
  });

  it('previews a sound until it is stopped', async () => {
    const page = await openWith({ shot: field.asset() }, { shot: 'shot.wav' });
    await page.editor.assets.write('shot.wav', wav());
    const { play } = HTMLMediaElement.prototype;
    const played: HTMLMediaElement[] = [];
    HTMLMediaElement.prototype.play = function () {
      played.push(this);
      return play.call(this);
    };
    try {
      await page.click('Preview Shot');
      await waitUntil(() => played[0]?.duration === 10, 'No sound', { timeout: 10_000 });
    } finally {
      HTMLMediaElement.prototype.play = play;
    }
    page.editor.select([]);
    expect(played[0].paused).to.equal(true);
  });

  it('edits audio groups and the list of assets', async () => {
    const page = await openNew();
    const { project } = page.editor;
    await page.click('Audio');
    await page.click('Add to Audio groups');
    await page.enter(['Audio', 'Name'], 'master');
    expect(page.text).to.contain('already an audio group');
    await page.enter(['Audio', 'Name'], 'music');
    await page.enter('Volume', '0.5');
    expect(audioGroups(project)[0]).to.include({ name: 'music', volume: 0.5 });

    await page.click('Assets');
    await page.click('Add to Listed assets');
    await page.step('Kind');
    await page.enter('Source', 'theme.mp3');
    expect(project.settings.assets[0]).to.deep.include({
      kind: 'audio',
      data: { src: 'theme.mp3' },
    });
  });
});
