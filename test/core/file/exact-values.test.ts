import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { Editor, parseProject, Problems, serializeProject } from '../../../src/core/index.js';
import { actor, at, fileOf, instance, node } from '../../support/projects.js';

const LITERALS = [
  '9007199254740993',
  '9007199254740992',
  '-123456789012345678901234567890',
  '1e999',
  '2E+999',
  '-1e999',
  '1e-999',
  '0.1000000000000000055511151231257827',
];
const LIST = `[${LITERALS.join(',')},0.1,0]`;

function textOf(list = LIST, indent = 0) {
  const data = { ...at(), Data: { list: '<list>', other: 1 } };
  const file = fileOf([node('T', data)], {
    a: [node('x', data), node('p', at()), instance('i', 'T')],
  });
  return JSON.stringify(file, null, indent).replaceAll('"<list>"', list);
}

const listsIn = (editor: Editor) =>
  serializeProject(editor.project)
    .replace(/\s/g, '')
    .match(/(?<="list":)\[.*?\]/g);

describe('numbers that a double cannot hold', () => {
  const edits: Record<string, [count: number, edit: (editor: Editor) => unknown]> = {
    reparenting: [2, (editor) => editor.moveActor(actor('x'), 'p')],
    duplicating: [3, (editor) => editor.duplicate(actor('x'))],
    pasting: [3, (editor) => editor.paste(editor.copy([actor('x')]), { scene: 'a' })],
    'Make template': [2, (editor) => editor.createTemplateFrom(actor('x'))],
    'an override': [3, (editor) => editor.setField(actor('i'), 'Data', 'other', 2)],
    'a variant': [3, (editor) => editor.createVariant('T')],
  };
  for (const [name, [count, edit]] of Object.entries(edits)) {
    it(`survive ${name}`, () => {
      for (const indent of [0, 2]) {
        const editor = new Editor(parseProject(textOf(LIST, indent)));
        edit(editor);
        expect(listsIn(editor)).to.eql(Array(count).fill(LIST));
      }
    });
  }

  it('survive the removal of another item, in all that follow the template', () => {
    const editor = new Editor(parseProject(textOf()));
    editor.delete(actor('x'));
    editor.setField(actor('i'), 'Data', 'other', 2);
    editor.setField({ template: 'T' }, 'Data', ['list', 0], undefined);
    expect(listsIn(editor)).to.eql(Array(2).fill(LIST.replace(`${LITERALS[0]},`, '')));
  });

  it('survive a paste into a project that has other such numbers', () => {
    const other = '[9007199254740992,3e999]';
    const editor = new Editor(parseProject(textOf(other)));
    editor.paste(new Editor(parseProject(textOf())).copy([actor('x')]), { scene: 'a' });
    expect(listsIn(editor)).to.have.members([other, other, LIST]);
  });

  it('survive going back to another version', () => {
    const editor = new Editor(parseProject(textOf('[3e999]')));
    editor.revertTo(parseProject(textOf()));
    expect(listsIn(editor)).to.eql([LIST, LIST]);
  });

  it('are each kept apart, and near their value', () => {
    const near = fc.bigInt({ min: 0n, max: 40n }).map((step) => String(2n ** 53n - 20n + step));
    const scaled = fc.tuple(
      fc.nat(9),
      fc.integer({ min: 100, max: 400 }),
      fc.constantFrom('', '-'),
    );
    const far = scaled.map(([digit, power, sign]) => `${digit + 1}e${sign || '+'}${power}`);
    const property = fc.property(fc.array(fc.oneof(near, far)), (literals) => {
      const list = `[${literals.join(',')}]`;
      const editor = new Editor(parseProject(textOf(list)));
      editor.duplicate(actor('x'));
      expect(listsIn(editor)!.map((saved) => saved.replaceAll('1e+', '1e'))).to.eql(
        Array(3).fill(list.replaceAll('1e+', '1e')),
      );
      const held = editor.project.get(actor('x'))!.components[1]!.config!.list as number[];
      literals.forEach((literal, index) => {
        const value = Math.min(Number(literal), Number.MAX_VALUE);
        expect(held[index]).to.be.closeTo(value, value * 1e-13 + 1e-300);
      });
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('a repeated key', () => {
  const sceneOf = (actors: string) =>
    `{"startSceneId":"s","scenes":[{"id":"s","actors":[\n${actors}\n]}]}`;

  it('is refused with its place when it would hide an actor', () => {
    const joined = '{"id":"a","name":"A","children":[],\n "id":"b","name":"B","children":[]}';
    expect(() => parseProject(sceneOf(joined))).to.throw(
      'Line 3, column 2: this object already has the key “id”, on line 2',
    );
    const twice = '{"id":"a","children":[{"id":"c"}],"\\u0063hildren" :[]}';
    expect(() => parseProject(sceneOf(twice))).to.throw('the key “children”');
  });

  it('is listed and kept when it hides a plain value', async () => {
    const text = sceneOf('{"id":"a","name":"Old",\n"name":"New"}');
    const editor = new Editor(parseProject(text));
    expect((await editor.service(Problems).settled()).map((problem) => problem.text)).to.eql([
      'Line 3 of the opened file repeats the key “name”, so the value "Old" on line 2 is ignored.',
    ]);
    expect(serializeProject(editor.project)).to.equal(text);
  });

  it('is not seen in strings, in other objects, or where nothing is lost', async () => {
    const text = sceneOf('{"id":"a","id":"a","name":": \\"id\\": 1","children":[{"id":"b"}]}');
    expect(await new Editor(parseProject(text)).service(Problems).settled()).to.eql([]);
  });
});
