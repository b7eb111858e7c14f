import { expect } from '@open-wc/testing';
import { parseProject } from '../../../src/index.js';
import { DEMO, mount, projectText, replace, ROCK, rockName } from './rig.js';

describe('<scene-editor> value', () => {
  async function mountBound() {
    const element = await mount();
    const heard: string[] = [];
    element.addEventListener('input', () => heard.push(element.value));
    element.editor.select([ROCK]);
    return { element, editor: element.editor, heard };
  }

  it('fires input and change once for a gesture, and not for the page’s own value', async () => {
    const element = await mount();
    const events: string[] = [];
    for (const type of ['input', 'change']) {
      element.parentElement!.addEventListener(type, () => events.push(type));
    }
    element.value = projectText('Other');
    const gesture = element.editor.beginGesture('drag');
    for (const x of [1, 2])
      gesture.update(() => element.editor.setWorldPosition(ROCK, { x, y: 0 }));
    expect(events).to.eql([]);
    gesture.commit();
    element.editor.undo();
    expect(events).to.eql(['input', 'change', 'input', 'change']);
  });

  it('keeps history and selection when the text comes straight back', async () => {
    const { element, editor, heard } = await mountBound();
    element.addEventListener('input', () => (element.value = heard.at(-1)));
    editor.rename(ROCK, 'A');
    editor.rename(ROCK, 'B');
    editor.undo();
    expect([rockName(element), editor.canUndo, editor.canRedo]).to.eql(['A', true, true]);
    expect(editor.selection.size).to.equal(1);
  });

  it('keeps later edits when the text comes back late', async () => {
    const { element, editor, heard } = await mountBound();
    for (const name of ['A', 'B', 'C']) editor.rename(ROCK, name);
    for (const text of [projectText(), ...heard]) {
      element.value = text;
      expect(rockName(element)).to.equal('C');
    }
    await element.loadComplete;
    editor.undo();
    expect([rockName(element), editor.selection.size]).to.eql(['B', 1]);
  });

  it('keeps a project that the user opened when an echo of the last one comes late', async () => {
    const { element, editor, heard } = await mountBound();
    editor.rename(ROCK, 'A');
    editor.open(parseProject(projectText('Opened')));
    element.value = heard[0];
    expect(rockName(element)).to.equal('Opened');
  });

  it('does not end a drag for the echo of the edit before it', async () => {
    const { element, editor, heard } = await mountBound();
    editor.rename(ROCK, 'A');
    const gesture = editor.beginGesture('drag');
    gesture.update(() => editor.setWorldPosition(ROCK, { x: 5, y: 0 }));
    element.value = heard[0];
    await element.loadComplete;
    expect(gesture.active).to.equal(true);
  });

  it('goes back to an earlier text when no newer one follows it', async () => {
    const { element, editor, heard } = await mountBound();
    editor.rename(ROCK, 'A');
    editor.rename(ROCK, 'B');
    element.value = heard[0];
    await element.loadComplete;
    expect(rockName(element)).to.equal('A');
  });

  it('goes back at once to a text whose successor has been echoed', async () => {
    const { element, editor, heard } = await mountBound();
    editor.rename(ROCK, 'A');
    editor.rename(ROCK, 'B');
    element.value = heard[1];
    element.value = heard[0];
    expect(rockName(element)).to.equal('A');
  });

  it('does not serialise the open project in order to replace it', async () => {
    const element = await mount();
    const next = projectText('Next');
    element.editor.rename(ROCK, 'A');
    let printed = 0;
    const { stringify } = JSON;
    replace(
      JSON,
      'stringify',
      (...args: [any]) => ((printed += +!!args[0]?.scenes), stringify(...args)),
    );
    element.value = next;
    expect([rockName(element), printed]).to.eql(['Next', 0]);
  });

  it('lets src load beside a framework’s empty value', async () => {
    const element = await mount(`<scene-editor src="${DEMO}"></scene-editor>`, '');
    await element.loadComplete;
    expect(element.editor.project.actorCount).to.be.above(0);
  });

  it('clears to an empty project', async () => {
    const element = await mount();
    element.value = '';
    expect(element.editor.project.actorCount).to.equal(0);
  });
});
