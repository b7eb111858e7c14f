import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { patchText } from '../../../src/core/file/patch-text.js';
import { detectStyle } from '../../../src/core/file/text-style.js';
import { NumberLiterals } from '../../../src/core/model/number-literals.js';
import { Editor, limits, parseProject, serializeProject } from '../../../src/core/index.js';
import { actor, allBuilt, at, fileOf, instance, node, saved } from '../../support/projects.js';

const file = {
  ...fileOf([node('t', { ...at(), Mark: { size: [1, 2], hits: 417 } }, [node('c')])], {
    a: [
      { ...instance('i', 't', at(1, 2), [instance('j', 'c')]), note: { by: 'Élan' } },
      node('石'),
    ],
  }),
  unknown: { kept: true },
};
const print = (value, indent: string | number = 2) => JSON.stringify(value, null, indent);
const reversed = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
/** Of actors only: an edit gives a template its lists. */
function withoutEmptyLists(key, value) {
  const isEmptyList = ['children', 'components'].includes(key) && !value.length;
  return isEmptyList && this.id !== 'c' ? undefined : value;
}

const STYLES: Record<string, (value) => string> = {
  'two spaces': print,
  'four spaces and a final newline': (value) => `${print(value, 4)}\n`,
  tabs: (value) => print(value, '\t'),
  'a byte order mark and CRLF': (value) => `\uFEFF${print(value).replaceAll('\n', '\r\n')}\r\n`,
  'no white space': (value) => JSON.stringify(value),
  'reversed keys': (value) => JSON.stringify(value, reversed, 2),
  'absent empty lists': (value) => JSON.stringify(value, withoutEmptyLists, 2),
  'short lists on one line': (value) => print(value).replace(/\[\s+1,\s+2\s+\]/, '[1, 2]'),
  'escapes and padded numbers': (value) =>
    print(value).replace('É', '\\u00c9').replaceAll('"scaleX": 1', '"scaleX": 1.0'),
  'a repeated key, a numeric key and a huge number': (value) =>
    print(value).replace('"kept": true', '"kept": 0, "7": 12345678901234567890, "kept": 1e999'),
};

describe('saving', () => {
  for (const [name, style] of Object.entries(STYLES)) {
    describe(`a file with ${name}`, () => {
      const text = style(file);
      const open = () => new Editor(parseProject(text));

      it('reads as the clean file does and saves the same bytes', () => {
        expect(allBuilt(open())).to.deep.equal(allBuilt(new Editor(parseProject(print(file)))));
        expect(saved(open())).to.equal(text);
      });

      it('changes only the edited value', () => {
        const editor = open();
        editor.setField({ template: 't' }, 'Mark', 'hits', 418);
        expect(saved(editor)).to.equal(text.replace('417', '418'));
      });

      it('removes and adds actors in the file’s own style', () => {
        const editor = open();
        editor.delete(actor('石'));
        const expected = structuredClone(file);
        expected.scenes[0].actors.pop();
        expect(saved(editor)).to.equal(style(expected));

        const id = editor.createActor({ sceneId: 'a', name: 'New' });
        expected.scenes[0].actors.push({ ...node(id, at()), name: 'New' });
        const layout = (json: string) => json.match(/\r?\n\s*/g)?.length;
        expect(allBuilt(new Editor(parseProject(saved(editor))))).to.deep.equal(allBuilt(editor));
        if (name !== 'absent empty lists')
          expect(layout(saved(editor))).to.equal(layout(style(expected)));
      });
    });
  }

  it('patches any text to hold any value', () => {
    const key = fc.constantFrom('a', 'id', 'name', '1', '__proto__', '"');
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(1, 'a', ']', null),
        fc.array(tie('value'), { maxLength: 4 }),
        fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
      ),
    }));
    fc.assert(
      fc.property(value, value, fc.constantFrom(0, 2), (old, next, indent) => {
        const text = print(old, indent);
        const patched = patchText(
          text,
          detectStyle(text, new NumberLiterals()),
          old as never,
          next as never,
          '',
        );
        expect(JSON.parse(patched)).to.deep.equal(JSON.parse(JSON.stringify(next)));
      }),
      { seed: 2026, numRuns: 1500 },
    );
  });
});

describe('the style of a file', () => {
  it('is given up for one line where only that fits the limit', () => {
    const { textLength } = limits;
    const project = parseProject(JSON.stringify(file, null, 2));
    const line = JSON.stringify(file);
    try {
      Object.assign(limits, { textLength: line.length });
      expect(serializeProject(project)).to.equal(line);
      Object.assign(limits, { textLength: line.length - 1 });
      expect(() => serializeProject(project)).to.throw(/characters/);
    } finally {
      Object.assign(limits, { textLength });
    }
  });

  it('takes its indentation from the first line that is not blank', () => {
    expect(detectStyle('{\r\n \r\n\t"scenes": []\r\n}')).to.include({
      newline: '\r\n',
      indent: '\t',
    });
  });
});
