import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import * as Y from 'yjs';
import { Editor, parseProject, resolveScene, serializeProject } from '../../../src/core/index.js';
import { readProject, writeProject } from '../../../src/extensions/collab/index.js';
import { startingFile } from '../../core/commands/random-commands.js';
import { actor, at, fileOf, instance, node, refusal, saved } from '../../support/projects.js';
import { describeReal, realText } from '../../support/real-projects.js';
import { expectSameText, meet, room, seeded } from './room.js';

const fixture = async (name: string) =>
  (await fetch(new URL(`../../fixtures/${name}`, import.meta.url))).text();

function throughDoc(text: string) {
  const doc = new Y.Doc();
  Y.applyUpdate(doc, seeded(text));
  return serializeProject(readProject(doc));
}

const cellsOf = (doc: Y.Doc) => doc.getMap('project');

describe('a project in a shared document', () => {
  const plain = JSON.stringify(startingFile, null, 2);

  it('reads back as the text that was written, however that was saved', async () => {
    const styles = [
      plain,
      JSON.stringify(startingFile),
      `\uFEFF${JSON.stringify(startingFile, null, '\t').replaceAll('\n', '\r\n')}\r\n`,
      plain.replace('"points": 3', '"points": 9007199254740993'),
      plain
        .replaceAll('moss', '__proto__')
        .replaceAll('kid', 'a/b=\\ud800')
        .replaceAll('Health', '7'),
    ];
    for (const text of styles) expectSameText(throughDoc(text), text);
    for (const name of ['linked-project', 'references-project', 'tiles-1', 'merge-conflicts']) {
      const text = await fixture(`${name}.json`);
      expect(JSON.stringify(JSON.parse(throughDoc(text))), name).to.equal(
        JSON.stringify(JSON.parse(text)),
      );
    }
  });

  it('keeps what another tool has left in a file', () => {
    const stale = { name: 'Light', own: ['gone'], config: { radius: 9 }, note: 'x' };
    const twice = [{ name: 'A', config: { n: 1 } }, { config: { n: 2 }, name: 'A' }, { name: 'B' }];
    const file = fileOf([node('lamp', { Light: { radius: 1, gone: true } })], {
      a: [
        { ...instance('one', 'lamp'), components: [stale] },
        { id: 'one', components: twice, extra: [1] },
        { name: 'No id', templateId: 'missing' },
      ],
    });
    const text = JSON.stringify(file, null, 2);
    expectSameText(throughDoc(text), text);
  });

  // The fixture is as format 1 was first written. Every later release must read it: never rewrite it.
  it('opens whole from format 1', async () => {
    const { update, cells, project } = JSON.parse(await fixture('shared-1.json'));
    const doc = new Y.Doc();
    Y.applyUpdate(
      doc,
      Uint8Array.from(atob(update), (byte) => byte.charCodeAt(0)),
    );
    expect(cellsOf(doc).toJSON()).to.deep.equal(cells);
    expectSameText(serializeProject(readProject(doc)), JSON.stringify(project, null, 2));
  });

  it('is refused in a format that is not known, and editing waits', () => {
    const [ana] = room(startingFile, 1);
    cellsOf(ana.doc).set('format', '2');
    expect(refusal(() => readProject(ana.doc))).to.match(/not in format 1/);
    expect(refusal(() => ana.editor.createScene())).to.match(/editing is paused.*not in format 1/);
    cellsOf(ana.doc).set('format', '1');
    ana.editor.createScene();
    ana.expectInStep();
  });

  it('sends a move in under 200 bytes, and nothing for what follows a template', () => {
    const editor = new Editor(parseProject(plain));
    const ids = Array.from({ length: 200 }, (_, x) =>
      editor.placeInstance({ templateId: 'big', sceneId: 'a', x, y: 0 }),
    );
    for (const id of ids) editor.setField(actor(id), 'Sprite', 'width', 1);
    const [ana, ben] = room(saved(editor));
    ana.doc.clientID = 2 ** 32 - 1;
    const bytesOf = (edit: (editor: Editor) => unknown) => {
      edit(ana.editor);
      const { length } = ana.sent.at(-1)!;
      meet([ana, ben]);
      return length;
    };
    expect(
      bytesOf((it) => it.setWorldPosition(actor(ids[0]), { x: -1234.5, y: 678.25 })),
    ).to.be.below(200);
    expect(
      bytesOf((it) => it.setField({ template: 'turret' }, 'Sprite', 'color', '#f00')),
    ).to.be.below(200);
    expect(bytesOf((it) => it.createTemplate({ parentId: 'turret' }))).to.be.below(500);
    expect(bytesOf((it) => it.setSortingLayers([{ id: 'l', name: 'ground' }]))).to.be.below(500);
  });
});

describe('a peer’s malformed data', () => {
  const state = seeded(startingFile);

  it('never stops an editor, which goes on saving a file that opens', () => {
    const keys = [...cellsOf(room(state, 1)[0].doc).keys()].filter((key) => key !== 'format');
    const ids = ['t', 't1', 'plain', 'kid', 'turret', 'barrel', 'big', 'a', ''];
    const members = 'name place template whole own unset data keys spelling frame implied deleted';
    const words = [
      ...members.split(' '),
      ...ids,
      'Transform',
      'Link',
      'to',
      'id',
      'children',
      'base',
    ];
    const word = fc.constantFrom(...words, '__proto__', 'edits', 'path', 'systems', 'alone', 'a0');
    const { json } = fc.letrec((tie) => ({
      json: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(word, fc.constantFrom(null, true, -1, 1e300)),
        fc.array(tie('json'), { maxLength: 3 }),
        fc.dictionary(word, tie('json'), { maxKeys: 3 }),
      ),
    }));
    const notJson = fc.constantFrom(
      '',
      '{',
      '['.repeat(5000) + ']'.repeat(5000),
      7,
      { a: 1 },
      new Uint8Array(2),
    );
    const cell = fc.tuple(
      fc.constantFrom(...keys, 'x', 'templates/new', 'templates/\\'),
      fc.array(fc.oneof(word, fc.constantFrom('=order', 'id=l', 'name=Link')), { maxLength: 3 }),
      fc.oneof({ weight: 5, arbitrary: json.map((value) => JSON.stringify(value)) }, notJson),
    );
    fc.assert(
      fc.property(fc.array(cell, { maxLength: 12, size: 'max' }), (cells) => {
        const [ana] = room(state, 1);
        for (const [key, path, value] of cells)
          cellsOf(ana.doc).set([key, ...path].join('/'), value);
        const { editor } = ana;
        const sceneId = editor.createScene();
        editor.createActor({ sceneId });
        const project = parseProject(ana.text);
        for (const id of project.sceneIds) resolveScene(project, id);
        expect(project.tree(sceneId).size).to.equal(1);
        expect(ana.notices).to.satisfy((all) => all.every((text) => !/cannot be read/.test(text)));
      }),
      { seed: 2026, numRuns: 300, includeErrorInReport: true },
    );
  });

  it('pauses editing while it passes a limit, and keeps the project as it was', () => {
    const [ana] = room(fileOf([], { a: [node('top', at())] }), 1);
    const [before, cells] = [ana.text, cellsOf(ana.doc)];
    const keys = Array.from({ length: 300 }, (_, i) => `templates/deep${i}`);
    ana.doc.transact(() =>
      keys.forEach((key, i) => cells.set(key, JSON.stringify({ place: [`deep${i - 1}`, 'a0'] }))),
    );
    expect(ana.text).to.equal(before);
    expect(ana.notices).to.have.length(1);
    expect(refusal(() => ana.editor.createScene())).to.match(/paused.*200/);
    ana.doc.transact(() => keys.slice(1).forEach((key) => cells.delete(key)));
    expect(ana.editor.project.templates.size).to.equal(1);
    ana.editor.createScene();
    ana.expectInStep();
  });
});

describeReal('real games in a shared document', () => {
  for (const game of ['gmtk-jam-2026', 'ludum-dare-58', 'ludum-dare-57'] as const) {
    it(`${game} reads back as it saves`, async () => {
      const project = parseProject(await realText(game));
      const doc = new Y.Doc();
      writeProject(doc, project);
      expectSameText(serializeProject(readProject(doc)), serializeProject(project));
    });
  }
});
