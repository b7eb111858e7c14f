import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { writeProject } from '../../../src/core/file/write-project.js';
import { Editor, parseProject, ProjectError, serializeProject } from '../../../src/core/index.js';
import { at, fileOf, instance, node, saved } from '../../support/projects.js';
import { commands, Dice, Link, startingFile } from '../commands/random-commands.js';

/** Long notes make few actors fill many of the blocks that one text leaves for the next. */
const padded = (record) => ({ ...record, note: `${'[\\"{'.repeat(50)}${'.'.repeat(3000)}` });
const crowd = (prefix: string, count: number, children = (_id: string) => []) =>
  Array.from({ length: count }, (_, i) =>
    padded(instance(`${prefix}${i}`, 'rock', at(i), children(`${prefix}${i}-`))),
  );
const file = structuredClone(startingFile);
file.scenes[0].actors.push(
  ...crowd('pair', 25, (id) => [node(id, at(1))]),
  node('group', at(), crowd('member', 30)),
);

const STYLES = {
  'two spaces': (value) => JSON.stringify(value, null, 2),
  'tabs and CRLF': (value) => JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n'),
  'no white space': (value) => JSON.stringify(value),
};
const byHand = STYLES['two spaces'](file)
  .replaceAll('"scaleX": 1,', '"scaleX" : 1.0,')
  .replaceAll(/\},\s+\{\s+"id": "member/g, '}, { "id": "member');

/** The same project, with nothing left over from earlier texts and no record that was read. */
function afresh(project) {
  const copy = project.clone();
  copy.asRead = { ...copy.asRead };
  for (const tree of [copy.scenes, copy.templates, ...copy.sceneIds.map((id) => copy.tree(id))]) {
    for (const record of tree.values()) tree.write(record.id, { ...record });
  }
  return copy;
}

const step = fc.tuple(
  fc.constantFrom(
    ...Object.keys(commands).filter((name) => !/^create(TemplateFrom|Var)/.test(name)),
  ),
  fc.array(fc.nat(1000), { minLength: 6, maxLength: 6 }),
);

function afterEachEdit(text: string, holds: (text: string, project) => boolean) {
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 25 }), (steps) => {
      const editor = new Editor(parseProject(text), { components: [Link] });
      for (const [name, numbers] of steps) {
        try {
          commands[name](editor, new Dice(editor, numbers));
        } catch (error) {
          if (!(error instanceof ProjectError)) throw error;
        }
        if (!holds(saved(editor), editor.project)) return false;
      }
      while (editor.undo());
      return saved(editor) === text;
    }),
    { seed: 2026, numRuns: 12, endOnFailure: true },
  );
}

describe('the text after each of many random edits', () => {
  for (const [name, style] of Object.entries(STYLES)) {
    it(`is the whole project printed again, in a file with ${name}`, () => {
      afterEachEdit(style(file), (text, project) => text === style(writeProject(project)));
    });
  }

  it('is the text written from scratch, in a file that was formatted by hand', () => {
    afterEachEdit(byHand, (text, project) => {
      expect(JSON.parse(text)).to.eql(writeProject(project));
      return text === serializeProject(afresh(project));
    });
  });
});

describe('finding records in a source', () => {
  const text = JSON.stringify(
    fileOf([], { a: [node('p', {}, [node('c', { Mark: { n: 417 } })])] }),
  );
  const LOOKALIKES = {
    'a key that ends like ours': ['"children":[{', '"x\\"children":[1,{}],"children":[{'],
    'our key in a value': ['"children":[{', '"x":{"children":[{}]},"children":[{'],
    'a key with an escape': ['"children":[{', '"\\u0063hildren":[{'],
    'a hidden empty list': ['"children":[{', '"children":[],"children":[{'],
    'many strings in a row': ['"children":[{', `"x":[${'"]",'.repeat(250)}1],"children":[{`],
    'a huge string of escapes': ['"children":[{', `"x":"${'\\"]'.repeat(1e6)}\\\\","children":[{`],
  };
  for (const [name, [plain, odd]] of Object.entries(LOOKALIKES)) {
    it(`is not misled by ${name}`, () => {
      const source = text.replace(plain, odd);
      const editor = new Editor(parseProject(source));
      editor.setField({ scene: 'a', actor: 'c' }, 'Mark', 'n', 418);
      expect([source === text, saved(editor) === source.replace('417', '418')]).to.eql([
        false,
        true,
      ]);
    });
  }
});
