import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import {
  Editor,
  limits,
  parseProject,
  ProjectError,
  resolveScene,
  serializeProject,
} from '../../../src/core/index.js';
import {
  actor,
  allBuilt,
  at,
  fileOf,
  instance,
  node,
  refusal,
  saved,
} from '../../support/projects.js';

const file = fileOf([node('t', { ...at(), Mark: { tags: ['é'] } }, [node('c')])], {
  a: [instance('i', 't', at(1, 2), [instance('j', 'c')]), node('石')],
});
const clean = JSON.stringify(file, null, 2);
const errorOf = (text) => refusal(() => parseProject(text));
const edited = (edit) => {
  const copy = JSON.parse(clean);
  edit(copy);
  return JSON.stringify(copy, null, 2);
};

describe('a file that cannot be read', () => {
  const cases = {
    'is empty': ['  \n', /empty/],
    'is cut short between values': [
      clean.slice(0, clean.indexOf('"name"')),
      /Line 5, column 7: .*cut short/,
    ],
    'is cut short inside a string': [
      clean.slice(0, clean.indexOf('"name"') + 3),
      /Line 5, .*cut short/,
    ],
    'is cut short inside a long string': [
      `{"src":"${'\\"data'.repeat(1_000_000)}`,
      /Line 1, column 8: .*cut short/,
    ],
    'is wrong deep inside lists': [`${'['.repeat(100_000)}}`, /Line 1, column 100001: /],
    'has a wrong escape': ['["\\\\", "a\\"", "C:\\art"]', /column 15: invalid JSON near “"C:/],
    'has a malformed number': ['[1, -2.5e+3, 1.2.3]', /column 17: invalid JSON near “\.3/],
    'has a key that is no string': ['{"a": {}, 1: 2}', /column 11: invalid JSON near “1:/],
    'goes on after its end': ['{"a": [[]]}, {}', /column 12: invalid JSON near “, /],
    'has a trailing comma': ['{\n  "scenes": [],\n}', /Line 3, column 1: .*trailing comma/],
    'has conflict markers': [
      clean.replace('  "systems"', '<<<<<<< HEAD\n  "systems"'),
      /Line \d+, column 1: .*conflict/,
    ],
    'has a comment': ['{ // scenes\n}', /Line 1, column 3: .*comments/],
    'lacks a comma': ['{"scenes": [] "a": 1}', /Line 1, column 15: invalid JSON near/],
    'is an HTML page': ['\n<!doctype html><title>404</title>', /HTML page/],
    'is a Tiled map': ['<?xml version="1.0"?>\n<map version="1.8">', /Tiled map/],
    'is UTF-16': ['\uFFFD\uFFFD{\0"\0', /not UTF-8/],
    'is other JSON': ['{"name":"package"}', /not a dacha project/],
    'is a list': ['[]', /not a dacha project/],
    'is not text': [file, /given as text/],
    'repeats a template id': [
      edited((f) => f.templates.push(node('c'))),
      /templates\[1\] repeats the id “c”/,
    ],
    'has scenes of a wrong type': ['{"scenes": {}}', /scenes must be a list, but is an object/],
    'has a component of a wrong type': [
      edited((f) => (f.scenes[0].actors[0].children[0].components = [5])),
      /^scenes\[0\]\.actors\[0\]\.children\[0\]\.components\[0\] must be an object, but is a number/,
    ],
    'has a template with no id': [
      edited((f) => delete f.templates[0].id),
      /templates\[0\]\.id must be a string, but is missing/,
    ],
    'nests actors too deeply': [
      `{"scenes":[{"id":"a","actors":[${'{"children":['.repeat(50_000)}${']}'.repeat(50_000)}]}]}`,
      /limit of 200 levels/,
    ],
    'nests a value too deeply': [
      `{"scenes":[],"x":${'['.repeat(5000)}${']'.repeat(5000)}}`,
      /limit of 100 levels/,
    ],
    'has too many actors': [
      `{"scenes":[{"id":"a","actors":[${'0,'.repeat(limits.actors)}0]}]}`,
      /2,000,000 actors/,
    ],
  };
  for (const [what, [text, message]] of Object.entries(cases)) {
    it(`says so when it ${what}`, () => expect(errorOf(text)).to.match(message as RegExp));
  }

  it('is called cut short wherever it is cut', () => {
    for (let length = 1; length < clean.length; length++) {
      expect(errorOf(clean.slice(0, length)), clean.slice(0, length)).to.contain('cut short');
    }
  });
});

describe('a damaged file that can be shown', () => {
  it('keeps both actors that share an id, and edits them apart', () => {
    const text = edited((f) => (f.scenes[0].actors[1].id = 'i'));
    const editor = new Editor(parseProject(text));
    expect(allBuilt(editor).map(({ id }) => id)).to.deep.equal(['i', 'j', 'i']);
    const second = actor(editor.project.tree('a').children(null)[1].id);
    editor.rename(second, 'Stone');
    expect(saved(editor)).to.equal(text.replace('石', 'Stone'));
    editor.repair(second);
    expect(new Set(allBuilt(editor).map(({ id }) => id)).size).to.equal(3);
  });

  it('keeps null and wrongly typed values while their neighbours are edited', () => {
    const text = edited((f) => {
      Object.assign(f.scenes[0].actors[0].components[0].config, { rotation: null, scaleX: '2' });
      Object.assign(f.scenes[0].actors[1], {
        name: 7,
        templateId: null,
        children: null,
        components: [{ name: 'X', config: null }],
      });
    });
    const editor = new Editor(parseProject(text));
    editor.setField(actor('i'), 'Transform', 'offsetY', 3);
    expect(saved(editor)).to.equal(
      text.replace('"offsetY": 2', '"offsetY": 3').replace('"children": null', '"children": []'),
    );
    expect(allBuilt(editor)[0].worldMatrix).to.deep.equal([1, 0, 0, 1, 1, 3]);
  });
});

describe('a mutated file', () => {
  function expectWholeOrRefused(text: string) {
    let project;
    try {
      project = parseProject(text);
    } catch (error) {
      expect(error).to.be.instanceOf(ProjectError);
      return false;
    }
    for (const id of project.sceneIds) resolveScene(project, id);
    expect(serializeProject(project)).to.equal(text);
    const editor = new Editor(project);
    editor.setOption('systems', 'Added', 'on', true);
    const [before, after] = [text, saved(editor)].map((json) => ({
      ...JSON.parse(json),
      systems: 0,
    }));
    const addLists = (template) => {
      template.components ??= [];
      (template.children ??= []).forEach(addLists);
    };
    before.templates?.forEach(addLists);
    const mendLists = (stored) => {
      for (const key of ['components', 'children']) if (stored[key] === null) stored[key] = [];
      stored.children?.forEach(mendLists);
    };
    for (const scene of before.scenes) scene.actors?.forEach(mendLists);
    expect(after).to.deep.equal(before);
    return true;
  }

  function expectBothOutcomes(texts: fc.Arbitrary<string>) {
    const outcomes = new Set();
    fc.assert(
      fc.property(texts, (text) => void outcomes.add(expectWholeOrRefused(text))),
      { seed: 2026, numRuns: 600 },
    );
    expect(outcomes.size).to.equal(2);
  }

  it('opens and saves whole, or is refused, when its text is changed', () => {
    const insert = fc.constantFrom(
      '',
      ',',
      '"',
      '{',
      ']',
      ' ',
      '\r\n',
      '0',
      'e9',
      '\\',
      'null',
      '\u2028',
    );
    expectBothOutcomes(
      fc
        .tuple(fc.nat(clean.length), fc.nat(8), insert)
        .map(([start, cut, text]) => clean.slice(0, start) + text + clean.slice(start + cut)),
    );
  });

  it('opens and saves whole, or is refused, when its values are changed', () => {
    const key = fc.constantFrom(
      undefined,
      undefined,
      '__proto__',
      '1',
      'base',
      'own',
      'templateId',
      'components',
    );
    const value = fc.oneof(
      fc.constantFrom(undefined, 'i', 't', 'a', ''),
      fc.jsonValue({ maxDepth: 2 }),
    );
    expectBothOutcomes(
      fc.array(fc.tuple(fc.nat(), key, value), { minLength: 1, maxLength: 3 }).map((mutations) =>
        edited((root) => {
          const places = (parent) =>
            typeof parent === 'object' && parent
              ? Object.keys(parent).flatMap((name) => [[parent, name], ...places(parent[name])])
              : [];
          for (const [index, newKey, newValue] of mutations) {
            const all = places(root);
            const [parent, name] = all[index % all.length];
            const property = {
              value: structuredClone(newValue),
              enumerable: true,
              configurable: true,
              writable: true,
            };
            Object.defineProperty(parent, newKey ?? name, property);
          }
        }),
      ),
    );
  });
});
