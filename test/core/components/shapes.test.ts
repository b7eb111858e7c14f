import { expect } from '@open-wc/testing';
import { hasWorldPoints } from '../../../src/core/components/points.js';
import { defineComponent, field, parseProject } from '../../../src/core/index.js';
import { createWorld } from '../../../src/runtime/index.js';
import { actor, at, editorOf, instance, node } from '../../support/projects.js';

const configOf = (editor, name) => editor.stage.component(editor.stage.node('a'), name);

describe('a new Collider', () => {
  const added = (components) => {
    const editor = editorOf([node('t', { ...at(), ...components })], { a: [instance('a', 't')] });
    editor.addComponent(actor('a'), 'Collider');
    return editor;
  };

  it('fits the view that its actor inherits, in any spelling', () => {
    for (const [view, fitted] of [
      [{ Sprite: { width: -32, height: 48 } }, { type: 'box', sizeX: 32, sizeY: 48 }],
      [{ Sprite: { width: 32, height: 48, rotation: 90 } }, { sizeX: 48, sizeY: 32 }],
      [{ Shape: { type: 'rectangle', width: 7, height: 9 } }, { sizeX: 7, sizeY: 9, centerX: 0 }],
      [{ Shape: { type: 'circle', radius: 12 } }, { type: 'circle', radius: 12 }],
      [{}, { sizeX: 10, sizeY: 10 }],
    ]) {
      expect(configOf(added(view), 'Collider')).to.include(fitted);
    }
  });

  it('keeps its size when its type changes', () => {
    const editor = added({ Sprite: { width: 32, height: 48 } });
    editor.setField(actor('a'), 'Collider', 'type', 'capsule');
    expect(configOf(editor, 'Collider')).to.include({ radius: 16, height: 16 });
    editor.setField(actor('a'), 'Collider', 'type', 'box');
    expect(configOf(editor, 'Collider')).to.include({ sizeX: 32, sizeY: 48 });
  });
});

describe('field.point', () => {
  const Guard = defineComponent('Guard', { post: field.point(), route: field.list(field.point()) });

  it('is checked, stored and built as { x, y }', () => {
    const editor = editorOf([], { a: [node('a', at())] });
    editor.addComponent(actor('a'), Guard);
    const set = (path, value) => editor.setField(actor('a'), Guard, path, value);
    set(['post', 'x'], 5);
    set(['route', 0], { x: 1, y: 2 });
    expect(() => set('post', { x: 1 })).to.throw('Guard.post must have the numbers x and y');
    expect(() => set(['route', 0, 'z'], 1)).to.throw('Guard.route[0].z');
    const world = createWorld(editor.project, 'a', { components: [Guard] });
    const expected = { post: { x: 5, y: 0 }, route: [{ x: 1, y: 2 }] };
    expect([configOf(editor, 'Guard'), world.getActor('a')!.getComponent(Guard)]).to.eql([
      expected,
      expected,
    ]);
  });

  it('can be defined in JSON, with a space that exists', () => {
    const { components } = editorOf([], { a: [] });
    const define = (space) =>
      components.defineFromJson([{ name: 'Exit', fields: { to: { kind: 'point', space } } }]);
    define('world');
    expect(components.get('Exit')!.fields.to).to.eql({ kind: 'point', space: 'world' });
    expect(() => define('screen')).to.throw('Exit.to.space');
  });

  it('reads from a file which components hold points of the world', async () => {
    const text = await (await fetch('/test/fixtures/world-points.json')).text();
    const project = parseProject(text);
    expect(['Patrol', 'Gun'].map((name) => hasWorldPoints(project, name))).to.eql([true, false]);
  });
});
