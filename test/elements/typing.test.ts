import { expect, nextFrame } from '@open-wc/testing';
import { resetMouse, sendKeys } from '@web/test-runner-commands';
import { formatMessage } from '../../src/core/messages/format.js';
import { actor, fileOf } from '../support/projects.js';
import { click, find, findAll, mount, press } from './scene-editor/rig.js';
import { box } from './scene-viewport/rig.js';

afterEach(() => resetMouse());

async function open(attributes = '') {
  const host = await mount(
    `<scene-editor ephemeral ${attributes} style="width: 1280px; height: 700px"></scene-editor>`,
    JSON.stringify(fileOf([], { a: [box('crate')] })),
  );
  host.editor.select([actor('crate')]);
  await nextFrame();
  const named = (name: string) => find(host, `[aria-label="${name}"]`) as Promise<HTMLInputElement>;
  return { host, editor: host.editor, named };
}

async function typeOver(input: HTMLInputElement, text: string) {
  await click(input);
  input.select();
  await sendKeys({ type: text });
}

describe('the Enter that confirms an input method in Safari', () => {
  // No driver can send it: it comes after compositionend, and only its keyCode tells.
  async function confirmIn(input: Element) {
    const init = { key: 'Enter', keyCode: 229, bubbles: true, composed: true, cancelable: true };
    input.dispatchEvent(new KeyboardEvent('keydown', init));
    await nextFrame();
  }

  it('does not store a field of the inspector, or a new name in the explorer', async () => {
    const { host, editor, named } = await open();
    const name = () => editor.project.get(actor('crate'))!.name;
    await typeOver(await named('Name'), 'hako');
    await confirmIn(await named('Name'));
    expect(name()).to.equal('crate');
    await press('Enter');
    expect(name()).to.equal('hako');

    editor.request({ action: 'rename', targets: [actor('crate')] });
    const input = (await find(host, 'input.rename')) as HTMLInputElement;
    await typeOver(input, 'kibako');
    await confirmIn(input);
    expect(name()).to.equal('hako');
    await press('Enter');
    expect(name()).to.equal('kibako');
  });

  it('does not choose in a picker, or leave the search field', async () => {
    const { host, editor } = await open();
    await click(await find(host, 'button', 'Add Component'));
    const picker = await find(host, '[role=combobox]');
    await confirmIn(picker);
    expect([picker.matches(':focus'), editor.canUndo]).to.eql([true, false]);
    await press('Escape');

    const search = (await find(host, '.search-box input')) as HTMLInputElement;
    await typeOver(search, 'cr');
    await confirmIn(search);
    expect(search.matches(':focus')).to.be.true;
  });
});

describe('the grid’s step', () => {
  it('takes arithmetic, and explains what it refuses', async () => {
    const { host, editor, named } = await open();
    const input = await named('Grid step');
    await typeOver(input, '16*3');
    await press('Enter');
    await press('ArrowUp');
    expect([editor.view.state.gridStep, input.value]).to.eql([49, '49']);
    await typeOver(input, '1,000');
    await press('Enter');
    expect((await find(host, '.notice')).textContent).to.contain('Grid step has a comma');
    expect([editor.view.state.gridStep, input.value]).to.eql([49, '49']);
  });
});

describe('in a right-to-left page', () => {
  /** An element's text in the order in which its characters stand from the left. */
  function asSeen(element: Element) {
    const texts = [...element.childNodes].filter((node) => node instanceof Text);
    const characters = texts.flatMap((text) =>
      Array.from(text.data, (character, index) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + 1);
        return { character, x: range.getBoundingClientRect().x };
      }),
    );
    return characters
      .filter(({ character }) => /[^\s\u2068\u2069]/.test(character))
      .sort((a, b) => a.x - b.x)
      .map(({ character }) => character)
      .join('');
  }

  it('keeps a minus before its number, in fields, names and translated sentences', async () => {
    const { host, editor, named } = await open('dir="rtl"');
    editor.rename(actor('crate'), '-83');
    editor.notify({
      key: formatMessage({ at: 'ערך {value}' }, { key: 'at', params: { value: -83 } }),
    });
    expect(getComputedStyle(await named('Offset X')).direction).to.equal('ltr');
    expect(asSeen(await find(host, '.node .truncate', '-83'))).to.equal('-83');
    expect(asSeen(await find(host, '.notice .grow'))).to.equal('-83ךרע');
  });

  it('closes a branch with the arrow that points back to its parent', async () => {
    const { host, named } = await open('dir="rtl"');
    await click(await named('crate'));
    await press('ArrowRight');
    await press('ArrowRight');
    await nextFrame();
    expect(findAll(host, '[aria-label="crate"]')).to.eql([]);
    await press('ArrowLeft');
    expect(await named('crate')).to.exist;
  });
});
