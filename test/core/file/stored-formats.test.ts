import { expect } from '@open-wc/testing';
import { Editor, parseProject } from '../../../src/core/index.js';
import { allBuilt, editorOf, saved } from '../../support/projects.js';

// These files are as a release wrote them. Every later release must open them: never rewrite them.
const fixture = async (name: string) =>
  (await fetch(new URL(`../../fixtures/${name}`, import.meta.url))).text();

function expectStreetStillLinked(editor: Editor) {
  const [street, lamp, bulb] = allBuilt(editor);
  expect([street.name, lamp.name, bulb.name]).to.deep.equal(['street', 'blue lamp', 'bulb']);
  expect(bulb.worldMatrix).to.deep.equal([1, 0, 0, 1, 120, 46]);
  for (const [name, value] of Object.entries({ radius: 1, color: '#000', flicker: true })) {
    editor.setField({ template: 'lamp' }, 'Light', name, value);
  }
  expect(allBuilt(editor)[1].components.Light).to.deep.equal({
    radius: 25,
    color: '#08f',
    flicker: true,
  });
}

describe('stored formats', () => {
  it('a project with a variant, a nested template and field overrides opens whole', async () => {
    const text = await fixture('linked-project.json');
    const editor = new Editor(parseProject(text));
    expect(saved(editor)).to.equal(text);
    expectStreetStillLinked(editor);
  });

  it('a project with `refs` and copies that name their own children opens whole', async () => {
    const editor = new Editor(parseProject(await fixture('references-project.json')));
    const [{ templateId, id }] = allBuilt(editor);
    expect(editor.overrides({ scene: 'a', actor: id })).to.deep.equal([]);
    const owner = editor.placeInstance({ templateId, sceneId: 'a', x: 0, y: 0 });
    expect(allBuilt(editor).at(-2).components.Gun).to.deep.equal({ owner, fires: 'shot' });
  });

  it('a change of version 1 applies whole', async () => {
    const editor = new Editor(parseProject(await fixture('references-project.json')));
    editor.applyChange(await fixture('change-v1.json'));
    expect(
      allBuilt(editor).map(({ name, worldMatrix }) => `${name} ${worldMatrix[4]}`),
    ).to.deep.equal(['ship 5', 'shot 5', 'ship 2 1', 'gun 1', 'shot 1']);
    expect(editor.project.settings.systems[1].options.backgroundColor).to.equal('#123');
  });

  it('clipboard text of version 1 pastes whole', async () => {
    const editor = editorOf([]);
    editor.paste(await fixture('clipboard-v1.json'), { scene: 'a' });
    expectStreetStillLinked(editor);
  });
});
