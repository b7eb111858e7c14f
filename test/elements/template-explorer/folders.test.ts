import { expect } from '@open-wc/testing';
import { Editor, parseProject, serializeProject } from '../../../src/core/index.js';
import { at, editorOf, node } from '../../support/projects.js';
import { click, drag, frame, isFirefox, mount, press, type } from './rig.js';

const TEMPLATES = 'tabs="templates"';
const fixture = async () => (await fetch('/test/fixtures/template-folders-1.json')).text();
const folders = (editor: Editor) =>
  Object.fromEntries(
    JSON.parse(serializeProject(editor.project)).templates.map(({ name, folder }) => [
      name,
      folder,
    ]),
  );

async function mountFixture() {
  const page = await mount(new Editor(parseProject(await fixture())), TEMPLATES);
  const unfold = (name: string) => click(page.row(name).querySelector('.twisty')!);
  return { ...page, unfold };
}

describe('template folders', () => {
  it('are read from format 1, come before templates, and are found by the search', async () => {
    const { editor, rows, unfold, search } = await mountFixture();
    expect(rows()).to.eql(['Enemies', 'Props', 'Hero']);
    await unfold('Enemies');
    await unfold('Flying');
    expect(rows()).to.eql(['Enemies', '-Flying', '--Bat', '-Slime', 'Props', 'Hero']);
    await search('enem');
    expect(rows()).to.eql(['Bat', 'Slime']);
    expect(serializeProject(editor.project)).to.equal(await fixture());
  });

  it('are made from the menu, and leave no trace once removed', async () => {
    const editor = editorOf([node('Rock', at()), node('Tree', at())]);
    const before = serializeProject(editor.project);
    const { rows, row, menu } = await mount(editor, TEMPLATES);
    await menu('Tree', 'Move to a folder…');
    await type('Plants');
    await press('Enter');
    expect(rows()).to.eql(['Plants', '-Tree', 'Rock']);
    await click(row('Plants'));
    await press('Delete');
    expect([rows(), serializeProject(editor.project)]).to.eql([['Rock', 'Tree'], before]);
  });

  it('are renamed with all that is in them, in one step, and take new templates', async () => {
    const { editor, row, named } = await mountFixture();
    await click(row('Enemies'));
    await press('F2');
    await type('Foes');
    await press('Enter');
    await click(named('button', 'New template'));
    await press('Escape');
    expect(folders(editor)).to.include({ Slime: 'Foes', Bat: 'Foes/Flying', Template: 'Foes' });
    editor.undo();
    editor.undo();
    expect(serializeProject(editor.project)).to.equal(await fixture());
  });

  it('unfold to a selected template, which the keys move in and out', async () => {
    const { editor, element, focusedRow } = await mountFixture();
    editor.select([{ template: 'bat' }]);
    await frame();
    element.focus();
    expect(focusedRow()).to.equal('Bat');
    await press('Alt+ArrowLeft');
    expect(folders(editor).Bat).to.equal('Enemies');
    await press('End', 'Alt+ArrowRight');
    expect(folders(editor).Hero).to.equal('Props');
  });

  it('take dragged templates and folders, but never themselves', async function () {
    // Firefox starts no native drag from synthesised input.
    if (isFirefox) this.skip();
    const { editor, row, unfold } = await mountFixture();
    await drag(row('Hero'), row('Props'));
    await drag(row('Props'), row('Enemies'));
    expect(folders(editor)).to.include({ Hero: 'Enemies/Props', Crate: 'Enemies/Props' });
    const { revision } = editor;
    await drag(row('Enemies'), row('Flying'));
    expect(editor.revision).to.equal(revision);
    await unfold('Flying');
    await drag(row('Bat'), row('Slime'), 0.1);
    expect(folders(editor).Bat).to.equal('Enemies');
  });
});
