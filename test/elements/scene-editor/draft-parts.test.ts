import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { clear, keys, values } from 'idb-keyval';
import { Editor, parseProject, ProjectError } from '../../../src/core/index.js';
import { database } from '../../../src/elements/scene-editor/drafts/database.js';
import { lastingStore } from '../../../src/elements/scene-editor/drafts/lasting-store.js';
import { PartWriter } from '../../../src/elements/scene-editor/drafts/part-writer.js';
import { commands, Dice, Link, startingFile } from '../../core/commands/random-commands.js';
import { actor, at, editorOf, node, saved } from '../../support/projects.js';
import { replace } from './rig.js';
import { storedDrafts, storedTexts } from './stored-drafts.js';

function record(editor: Editor) {
  const writer = new PartWriter(editor.project);
  editor.subscribe((event) => event.type === 'change' && writer.note(event.change));
  const facts = (text = editor.project.source) => ({ key: 'k', id: 'i', time: 0, base: { text } });
  return { writer, facts, write: (base?: string) => writer.writeInSlices(facts(base)) };
}

const holds = async (text: string) => String(await storedTexts()) === text;

/** Its text takes three parts, and so do edits of all its actors. */
const IDS = Array.from({ length: 300 }, (_, i) => `a${i}`);
const large = () =>
  editorOf([], { a: IDS.map((id) => node(id, at(), [], { note: '.'.repeat(3500) })) });
const moveAll = (editor: Editor, x: number) =>
  editor.transact('move', () =>
    IDS.forEach((id) => editor.setWorldPosition(actor(id), { x, y: 0 })),
  );

/** Makes each slice one step long, and calls `during` with its number as it is committed. */
function onEachSlice(during: (slice: number, transaction: IDBTransaction) => unknown) {
  let [now, slice] = [0, 0];
  const { commit } = IDBTransaction.prototype;
  replace(performance, 'now', () => (now += 5));
  replace(IDBTransaction.prototype, 'commit', function (this: IDBTransaction) {
    if (during(++slice, this) !== 'aborted') commit.call(this);
  });
}

describe('a draft in parts', () => {
  beforeEach(() => clear(database));

  it('gives the project’s very text after random edits', async () => {
    const text = JSON.stringify(startingFile, null, 2)
      .replace('"scaleX": 1,', '"scaleX": 1.0,')
      .replace('"points": 3', '"points": 3, "seed": 9007199254740993')
      .replace('"id": "plain",', '');
    const step = fc.tuple(
      fc.constantFrom(...Object.keys(commands)),
      fc.array(fc.nat(1000), { minLength: 6, maxLength: 6 }),
    );
    const bursts = fc.array(fc.array(step, { maxLength: 10 }), { minLength: 2, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(bursts, async (all) => {
        await clear(database);
        const editor = new Editor(parseProject(text), { components: [Link] });
        const { write } = record(editor);
        for (const burst of all) {
          for (const [name, numbers] of burst) {
            try {
              commands[name](editor, new Dice(editor, numbers));
            } catch (error) {
              if (!(error instanceof ProjectError)) throw error;
            }
          }
          await write();
          if (!(await holds(saved(editor)))) return false;
        }
        return true;
      }),
      { seed: 2026, numRuns: 25, endOnFailure: true },
    );
  });

  it('stores only the edited record for an edit', async () => {
    const editor = large();
    const { write } = record(editor);
    await write();
    const { put } = IDBObjectStore.prototype;
    let length = 0;
    replace(IDBObjectStore.prototype, 'put', function (this: IDBObjectStore, value, key) {
      length += JSON.stringify(value).length;
      return put.call(this, value, key);
    });
    editor.rename(actor('a7'), 'Edited');
    await write();
    expect([length < 5000, await holds(saved(editor))]).to.eql([true, true]);
  });

  it('does not grow with edits of the same records, or with saves', async () => {
    const editor = large();
    const { write } = record(editor);
    let base = '';
    for (let x = 1; x <= 8; x++) {
      base = saved(editor);
      moveAll(editor, x);
      await write(base);
    }
    const stored = (await values(database)).join('');
    const [draft] = await storedDrafts();
    expect(stored.length / base.length).to.be.below(6);
    expect([draft.text === saved(editor), draft.baseText === base]).to.eql([true, true]);
  });

  it('is whole after each slice, and takes in edits that come between them', async () => {
    const editor = large();
    const { write } = record(editor);
    moveAll(editor, 1);
    await write();
    const before = saved(editor);
    const seen: Promise<boolean>[] = [];
    onEachSlice((slice) => {
      seen.push(holds(before));
      if (slice === 2) editor.delete([actor('a0'), actor('a299')]);
    });
    moveAll(editor, 2);
    await write();
    expect(seen.length).to.be.above(5);
    expect(await Promise.all(seen)).to.eql(seen.map((_, i) => i < seen.length - 1));
    expect(await holds(saved(editor))).to.equal(true);
  });

  it('is finished by a page that closes in mid-write, even if the slice under way fails', async () => {
    const editor = large();
    const { writer, facts, write } = record(editor);
    let closing: Promise<void>;
    let slices = 0;
    onEachSlice((slice, transaction) => {
      slices = slice;
      if (slice !== 2) return;
      transaction.abort();
      editor.rename(actor('a7'), 'Last');
      closing = writer.writeAtOnce(facts());
      return 'aborted';
    });
    await write().catch(() => {});
    await closing!;
    expect([slices, await holds(saved(editor))]).to.eql([3, true]);
  });

  it('is written anew when somebody has deleted it', async () => {
    const editor = large();
    const { write } = record(editor);
    await write();
    await clear(database);
    editor.rename(actor('a7'), 'Edited');
    await write();
    expect(await holds(saved(editor))).to.equal(true);
  });

  it('leaves nothing behind when its first write never ended', async () => {
    const { writer, write } = record(large());
    onEachSlice(() => writer.stop());
    await write();
    expect((await keys(database)).length).to.equal(1);
    expect([await lastingStore.abandoned('k'), await keys(database)]).to.eql([[], []]);
  });
});
