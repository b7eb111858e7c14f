import { expect } from '@open-wc/testing';
import { DEMO, mount, OLD_PROJECT, projectText, replace, ROCK, rockName } from './rig.js';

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

  it('obeys each text that comes back late, and ends with the same history and selection', async () => {
    const { element, editor, heard } = await mountBound();
    for (const name of ['A', 'B', 'C']) editor.rename(ROCK, name);
    for (const text of [projectText(), ...heard]) {
      element.value = text;
      expect(element.value).to.equal(text);
    }
    expect([heard.length, element.dirty]).to.eql([3, true]);
    editor.undo();
    expect([rockName(element), editor.selection.size]).to.eql(['B', 1]);
  });

  it('lets a listener refuse an edit by setting the text before it', async () => {
    const { element, editor, heard } = await mountBound();
    editor.rename(ROCK, 'A');
    element.addEventListener('change', () => (element.value = heard[0]));
    editor.rename(ROCK, 'B');
    expect([rockName(element), editor.canUndo, heard.length]).to.eql(['A', true, 2]);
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

  it('lets a listener refuse the second of two gestures that became one step', async () => {
    const { element, editor, heard } = await mountBound();
    let continues;
    for (const x of [1, 2]) {
      continues = editor.beginGesture('move', { continues });
      continues.update(() => editor.setWorldPosition(ROCK, { x, y: 0 }));
      continues.commit();
    }
    element.value = heard[0];
    expect([element.value, heard.length]).to.eql([heard[0], 2]);
    editor.undo();
    expect([element.value, editor.canUndo]).to.eql([projectText(), false]);
  });

  it('makes a step of an earlier text that undo and redo cannot reach', async () => {
    const { element, editor, heard } = await mountBound();
    editor.rename(ROCK, 'A');
    editor.undo();
    editor.rename(ROCK, 'B');
    element.value = heard[0];
    expect([rockName(element), editor.canUndo]).to.eql(['A', true]);
    editor.rename(ROCK, 'C');
    element.readonly = true;
    element.value = heard[0];
    expect([rockName(element), heard.length]).to.eql(['A', 4]);
  });

  it('converts an older project once, however often a framework sets it', async () => {
    const element = await mount(undefined, OLD_PROJECT);
    const { project } = element.editor;
    for (const text of [element.value, OLD_PROJECT]) element.value = text;
    expect(element.editor.project).to.equal(project);
  });

  it('refuses a value that is not text, and stays usable', async () => {
    const element = await mount();
    expect(() => (element.value = JSON.parse(projectText()))).to.throw(TypeError, 'text');
    await element.loadComplete;
    expect(element.value).to.equal(projectText());
  });

  it('clears what the user made from nothing', async () => {
    const element = await mount(undefined, '');
    element.editor.createTemplate();
    element.value = '';
    expect(element.editor.project.templates.size).to.equal(0);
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
