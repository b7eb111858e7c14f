import { expect } from '@open-wc/testing';
import { actor, at, editorOf, node, saved } from '../../support/projects.js';
import { click, drag, isFirefox, mount, press, until } from './rig.js';

async function open() {
  const rig = await mount(
    editorOf([node('Gun', { Weapon: { model: 'Shot' } }), node('Shot', at())], {
      a: [
        node('Radio', { ...at(), Jukebox: { song: 'Tune' } }),
        node('Tune', at()),
        node('Rock', at()),
      ],
      b: [],
    }),
  );
  const question = () =>
    rig.named('dialog button', 'Cancel').closest('dialog').textContent.replace(/\s+/g, ' ');
  return { ...rig, question };
}

describe('an edit that would break a reference', () => {
  it('asks before deleting an actor, and only then', async () => {
    const { row, named, editor, question } = await open();
    await click(row('Rock'));
    await press('Delete');
    expect(editor.project.get(actor('Rock'))).to.equal(undefined);
    const before = saved(editor);
    await click(row('Tune'));
    await press('Delete');
    expect(question()).to.contain('Jukebox.song of a › Radio refers to the actor “Tune”.');
    await click(named('dialog button', 'Cancel'));
    expect(saved(editor)).to.equal(before);
    await click(row('Tune'));
    await press('Delete');
    await click(named('dialog button', 'Go on'));
    await until(() => !editor.project.get(actor('Tune')));
  });

  // Firefox starts no native drag from synthesised input.
  (isFirefox ? it.skip : it)('asks before moving an actor to another scene', async () => {
    const { row, named, editor, question } = await open();
    await drag(row('Tune'), row('b'));
    expect(question()).to.contain('refers to the actor “Tune”');
    expect(editor.project.tree('b').size).to.equal(0);
    await click(named('dialog button', 'Go on'));
    await until(() => editor.project.get(actor('Tune', 'b')));
  });

  it('is part of the question about deleting a template', async () => {
    const { row, named, editor, question } = await open();
    await click(named('[role=tab]', 'Templates'));
    await click(row('Shot'));
    await press('Delete');
    expect(question()).to.contain('Weapon.model of Gun refers to the template “Shot”.');
    await click(named('dialog button', 'Delete'));
    await until(() => !editor.project.templates.has('Shot'));
  });
});
