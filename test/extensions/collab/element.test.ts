import { expect } from '@open-wc/testing';
import { clear } from 'idb-keyval';
import * as Y from 'yjs';
import { parseProject, ProjectError } from '../../../src/core/index.js';
import { database } from '../../../src/elements/scene-editor/drafts/database.js';
import { connect, readProject, writeProject } from '../../../src/extensions/collab/index.js';
import {
  answer,
  click,
  DEMO,
  find,
  findAll,
  mount,
  projectText,
  ROCK,
  rockName,
  until,
  urlOf,
} from '../../elements/scene-editor/rig.js';
import { storedTexts } from '../../elements/scene-editor/stored-drafts.js';

function docOf(text = projectText('Shared')) {
  const doc = new Y.Doc();
  writeProject(doc, parseProject(text));
  return doc;
}

const nameIn = (doc: Y.Doc) => readProject(doc).get(ROCK)?.name;

function expectJoined(element, doc: Y.Doc) {
  expect(rockName(element)).to.equal('Shared');
  element.editor.rename(ROCK, 'Joined');
  expect(nameIn(doc)).to.equal('Joined');
}

describe('<scene-editor> in a shared document', () => {
  it('stays there when its `src` was still loading, and looks for assets beside that', async () => {
    const [element, doc] = [await mount(), docOf()];
    const fresh = Object.assign(document.createElement('scene-editor'), { src: DEMO });
    element.append(fresh);
    connect(fresh.editor, { doc });
    await fresh.loadComplete;
    expectJoined(fresh, doc);
    expect(fresh.editor.assets.base).to.match(/\/demo\/game\/assets\/$/);
  });

  it('stays there when the page gives a project later', async () => {
    const [element, doc] = [await mount(), docOf()];
    connect(element.editor, { doc });
    element.src = urlOf(projectText('Late'));
    await element.loadComplete;
    expectJoined(element, doc);
  });

  it('keeps the limits on its author, and shows others’ edits beyond them', async () => {
    const element = await mount('<scene-editor editable-components="Sprite"></scene-editor>');
    const [other, doc] = [await mount(), docOf()];
    for (const { editor } of [element, other]) connect(editor, { doc });
    expect(() => element.editor.rename(ROCK, 'Mine')).to.throw(ProjectError);
    other.editor.rename(ROCK, 'Theirs');
    expect([rockName(element), nameIn(doc)]).to.deep.equal(['Theirs', 'Theirs']);
  });

  describe('with unsaved work', () => {
    /** It connects as an effect does in React's strict mode. */
    async function asked() {
      const [element, doc] = [await mount(), docOf()];
      element.editor.rename(ROCK, 'Mine');
      connect(element.editor, { doc })();
      connect(element.editor, { doc });
      await find(element, 'dialog[open]');
      return { element, doc };
    }

    it('asks once, and joins after Discard', async () => {
      const { element, doc } = await asked();
      expect(findAll(element, 'dialog[open]').length).to.equal(1);
      await answer(element, 'Discard');
      await until(() => rockName(element) === 'Shared');
      expectJoined(element, doc);
    });

    it('joins after Save has stored the work', async () => {
      const { element, doc } = await asked();
      let stored = '';
      element.addEventListener('save', ({ detail }) => {
        stored = detail.text;
        detail.waitUntil(Promise.resolve());
      });
      await answer(element, 'Save');
      await until(() => rockName(element) === 'Shared');
      expect(stored).to.equal(projectText('Mine'));
      expectJoined(element, doc);
    });

    it('keeps the work after Cancel, and goes on saying why it has not joined', async () => {
      const { element, doc } = await asked();
      await answer(element, 'Cancel');
      await until(() => !findAll(element, 'dialog[open]').length);
      expect([rockName(element), nameIn(doc)]).to.deep.equal(['Mine', 'Shared']);
      expect(element.editor.reports.get('collab')?.message.key).to.equal('collab.unsaved');
    });
  });

  it('restores a draft into the shared project, beside what others have done', async () => {
    await clear(database);
    const markup = '<scene-editor draft="shared"></scene-editor>';
    const earlier = await mount(markup);
    earlier.editor.rename(ROCK, 'Drafted');
    earlier.remove();
    await until(async () => (await storedTexts()).length);

    const [element, doc] = [await mount(markup), docOf(projectText())];
    const other = await mount();
    connect(other.editor, { doc });
    other.editor.renameScene(ROCK.scene, 'Cave');
    connect(element.editor, { doc });
    await click(await find(element, '.banner button', 'Restore'));
    await until(() => nameIn(doc) === 'Drafted');
    expect(element.editor.project.scenes.get(ROCK.scene)?.name).to.equal('Cave');
    await until(async () => !(await storedTexts()).length);
  });
});
