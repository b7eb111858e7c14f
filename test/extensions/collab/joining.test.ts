import { expect } from '@open-wc/testing';
import * as Y from 'yjs';
import { Editor, parseProject, serializeProject } from '../../../src/core/index.js';
import { connect, readProject, writeProject } from '../../../src/extensions/collab/index.js';
import {
  actor,
  at,
  editorOf,
  fileOf,
  instance,
  node,
  refusal,
  saved,
} from '../../support/projects.js';
import { meet, Peer, room, seeded } from './room.js';

const file = fileOf([node('rock', at())], { a: [instance('r', 'rock', at(1, 2))] });
const text = JSON.stringify(file, null, 2);

function filled() {
  const doc = new Y.Doc();
  writeProject(doc, parseProject(text));
  return doc;
}

describe('joining a shared document', () => {
  it('waits for an empty one to be filled, and writes nothing to it', () => {
    const [doc, editor] = [new Y.Doc(), editorOf([node('own')])];
    connect(editor, { doc });
    expect(Y.encodeStateAsUpdate(doc)).to.deep.equal(Y.encodeStateAsUpdate(new Y.Doc()));
    expect(refusal(() => readProject(doc))).to.equal('The shared document holds no project.');
    Y.applyUpdate(doc, seeded(file));
    expect(saved(editor)).to.equal(text);
  });

  it('asks before it replaces unsaved work, and joins once that is let go', () => {
    const [doc, editor] = [filled(), editorOf([node('own')])];
    editor.rename({ template: 'own' }, 'Mine');
    const [mine, requests] = [saved(editor), [] as string[]];
    editor.subscribe((event) => event.type === 'request' && requests.push(event.action));
    connect(editor, { doc });
    expect([saved(editor), ...requests]).to.deep.equal([mine, 'save-or-discard']);
    editor.createScene();
    editor.markSaved();
    expect(saved(editor)).to.equal(text);
    expect(serializeProject(readProject(doc))).to.equal(text);
  });

  it('keeps the history of whoever shares the project that they have open', () => {
    const [doc, editor] = [new Y.Doc(), new Editor(parseProject(text))];
    editor.rename(actor('r'), 'Boulder');
    writeProject(doc, editor.project);
    connect(editor, { doc });
    editor.undo();
    expect(serializeProject(readProject(doc))).to.equal(text);
  });

  it('refuses to fill a document twice, and gives one copy when two fill it unawares', () => {
    expect(refusal(() => writeProject(filled(), parseProject(text)))).to.match(/already/);
    const peers = [2, 3].map((id) => new Peer(Y.encodeStateAsUpdate(filled()), id));
    peers[0].editor.rename(actor('r'), 'Boulder');
    peers[1].editor.setField(actor('r'), 'Transform', 'offsetX', 5);
    peers.forEach((peer) => peer.sent.push(Y.encodeStateAsUpdate(peer.doc)));
    meet(peers);
    expect(peers[0].text).to.equal(
      text.replace('"name": "r"', '"name": "Boulder"').replace('"offsetX": 1', '"offsetX": 5'),
    );
  });

  it('counts shared edits as kept, and keeps the saved version to compare with', () => {
    const [{ editor }] = room(file, 1);
    editor.rename(actor('r'), 'Boulder');
    expect(editor.dirty).to.equal(false);
    expect(serializeProject(editor.savedVersion())).to.equal(text);
  });

  it('counts edits as unsaved until its provider has delivered them', () => {
    const listeners = new Map();
    const provider = { synced: false, on: (name, heard) => listeners.set(name, heard), off() {} };
    const editor = new Editor();
    connect(editor, { doc: filled(), provider });
    editor.rename(actor('r'), 'Boulder');
    expect(editor.dirty).to.equal(true);
    provider.synced = true;
    provider.hasUnsyncedChanges = true;
    listeners.get('synced')();
    expect(editor.dirty).to.equal(true);
    provider.hasUnsyncedChanges = false;
    listeners.get('unsyncedChanges')();
    expect(editor.dirty).to.equal(false);
  });

  it('leaves when the user opens another project, and does not send that', () => {
    const [peer] = room(file, 1);
    peer.editor.open(parseProject(JSON.stringify(fileOf([node('other')]))));
    peer.editor.createScene();
    expect(peer.sent).to.have.length(0);
    expect(peer.notices.join()).to.match(/left the shared one/);
  });

  it('tells its host when the user has left', () => {
    const editor = new Editor();
    let left = 0;
    connect(editor, { doc: filled(), onLeave: () => left++ });
    expect(left).to.equal(0);
    editor.open(parseProject(text));
    expect(left).to.equal(1);
  });

  it('says so when what the user has selected or open is deleted, and only then', () => {
    const [ana, ben] = room(file);
    ana.editor.select([actor('r')]);
    ben.editor.delete(actor('r'));
    meet([ana, ben]);
    ben.editor.undo();
    ben.editor.delete(actor('r'));
    meet([ana, ben]);
    ana.editor.openTemplate('rock');
    ben.editor.deleteTemplate('rock');
    meet([ana, ben]);
    expect(ana.notices).to.deep.equal([
      'Someone else has deleted “r”.',
      'Someone else has deleted “rock”.',
    ]);
  });

  it('has nothing unsaved after a drag that another’s edit left empty', () => {
    const [ana, ben] = room(file);
    const gesture = ana.editor.beginGesture('move');
    gesture.update(() => ana.editor.setWorldPosition(actor('r'), { x: 9, y: 9 }));
    ben.editor.delete(actor('r'));
    meet([ana, ben]);
    gesture.cancel();
    expect(ana.editor.dirty).to.equal(false);
  });

  it('stays in step with a second editor on the same document', () => {
    const [doc, one, two] = [filled(), new Editor(), new Editor()];
    for (const editor of [one, two]) connect(editor, { doc });
    one.rename(actor('r'), 'Boulder');
    two.setField(actor('r'), 'Transform', 'offsetX', 5);
    one.undo();
    const wanted = text.replace('"offsetX": 1', '"offsetX": 5');
    expect([saved(one), saved(two)]).to.deep.equal([wanted, wanted]);
  });

  it('sends and takes nothing after it is ended', () => {
    const [ana, ben] = room(file);
    ana.disconnect();
    ana.editor.rename(actor('r'), 'Mine');
    ben.editor.createScene();
    ana.receive(ben.sent[0]);
    expect([ana.sent.length, ana.editor.project.scenes.size]).to.deep.equal([0, 1]);
    expect(ana.editor.dirty).to.equal(true);
  });

  it('shows others’ edits in a read-only editor, whatever its guards say', () => {
    const [ana, ben] = room(file);
    ana.editor.readonly = true;
    ana.editor.guard(() => 'No');
    ben.editor.createScene();
    meet([ana, ben]);
    expect(ana.editor.project.scenes.size).to.equal(2);
  });

  it('brings back edits that were made offline and stored before a reload', () => {
    const [ana, ben] = room(file);
    ana.editor.rename(actor('r'), 'Offline');
    ben.editor.setField(actor('r'), 'Transform', 'offsetX', 5);
    const reloaded = new Peer(Y.encodeStateAsUpdate(ana.doc), 9);
    reloaded.sent.push(Y.encodeStateAsUpdate(reloaded.doc, Y.encodeStateVector(ben.doc)));
    meet([reloaded, ben]);
    expect(ben.text).to.include('"Offline"').and.include('"offsetX": 5');
  });

  it('stays in step when a peer’s answer arrives between an edit and its event', async () => {
    const [ana, ben] = room(file);
    ana.doc.on('update', (update) => ben.receive(update));
    ben.doc.on('update', (update) => ana.receive(update));
    const answer = ({ editor }: Peer, edit: () => void) => {
      const stop = editor.subscribe(({ type }) => type === 'change' && (stop(), edit()));
    };
    answer(ben, () => ben.editor.setField(actor('r'), 'Transform', 'offsetY', 7));
    answer(ana, () => ana.editor.rename(actor('r'), 'Second'));
    ana.editor.rename(actor('r'), 'First');
    await Promise.resolve();
    meet([ana, ben]);
    expect(ben.text).to.include('"Second"').and.include('"offsetY": 7');
  });
});
