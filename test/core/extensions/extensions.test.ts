import { expect } from '@open-wc/testing';
import { defineComponent, Editor, field } from '../../../src/core/index.js';
import { refusal } from '../../support/projects.js';

const sprite = (fields) => defineComponent('Sprite', fields);

describe('editor.use', () => {
  it('uncovers what an extension replaced, in whatever order extensions are removed', () => {
    const editor = new Editor();
    const builtIn = editor.components.get('Sprite');
    const names = editor.components.names();
    const [first, second] = [sprite({}), sprite({ tint: field.color() })];
    const removeFirst = editor.use({ components: [first] });
    const removeSecond = editor.use({ components: [second] });
    expect(editor.components.names()).to.deep.equal(names);
    removeFirst();
    removeFirst();
    expect(editor.components.get('Sprite')).to.equal(second);
    removeSecond();
    expect(editor.components.get('Sprite')).to.equal(builtIn);
  });

  it('takes a built-in away with null, and tells subscribers each time', () => {
    const editor = new Editor();
    const events = [];
    editor.subscribe(({ type }) => events.push(type));
    const remove = editor.use({ components: { Mesh: null } });
    expect(editor.components.names()).not.to.include('Mesh');
    remove();
    expect(editor.components.names()).to.include('Mesh');
    expect(events).to.deep.equal(['components', 'components']);
  });

  it('runs what setup returns on removal', () => {
    const editor = new Editor();
    const calls = [];
    editor.use({ setup: (given) => (calls.push(given), () => calls.push('removed')) })();
    expect(calls).to.deep.equal([editor, 'removed']);
  });

  it('adds nothing of an extension that fails', () => {
    const editor = new Editor();
    const components = [defineComponent('Lamp', {})];
    expect(refusal(() => editor.use({ components, tools: [{}] }))).to.contain('tools[0]');
    expect(editor.components.get('Lamp')).to.equal(undefined);
  });
});

describe('editor.service', () => {
  it('gives two copies of a class with one key the same instance', () => {
    const copy = () =>
      class {
        static serviceKey = 'my/Counter';
      };
    const [One, Other] = [copy(), copy()];
    const editor = new Editor();
    expect(editor.service(One)).to.equal(editor.service(Other));
    expect(editor.service(class extends One {})).not.to.equal(editor.service(One));
  });
});
