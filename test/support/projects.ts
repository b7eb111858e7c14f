import { expect } from '@open-wc/testing';
import {
  Editor,
  parseProject,
  ProjectError,
  resolveScene,
  serializeProject,
  type ResolvedActor,
} from '../../src/core/index.js';

export const at = (offsetX = 0, offsetY = 0, rotation = 0, scaleX = 1, scaleY = scaleX) => ({
  Transform: { offsetX, offsetY, rotation, scaleX, scaleY },
});

/** A stored actor or template, named after its id. */
export const node = (id: string, components = {}, children: object[] = [], more = {}) => ({
  id,
  name: id,
  ...more,
  components: Object.entries(components).map(([name, config]) => ({ name, config })),
  children,
});

export const instance = (
  id: string,
  templateId: string,
  components = {},
  children: object[] = [],
) => node(id, components, children, { templateId });

/** A stored record that also has copies of its template's components, with no field of its own. */
export const withCopies = (stored, copies: object) => ({
  ...stored,
  components: [
    ...stored.components,
    ...Object.entries(copies).map(([name, config]) => ({ name, config, own: [] })),
  ],
});

/** A file with the given scenes, by id. */
export const fileOf = (templates: object[], scenes: Record<string, object[]> = { a: [] }) => ({
  scenes: Object.entries(scenes).map(([id, actors]) => ({ id, name: id, actors })),
  systems: [],
  templates,
  globalOptions: [
    { name: 'sorting', options: { order: 'bottomRight', layers: [{ id: 'l', name: 'default' }] } },
  ],
  startSceneId: Object.keys(scenes)[0],
});

export const editorOf = (...args: Parameters<typeof fileOf>) =>
  new Editor(parseProject(JSON.stringify(fileOf(...args), null, 2)));

export const saved = (editor: Editor) => serializeProject(editor.project);

export const reopened = (editor: Editor) => new Editor(parseProject(saved(editor)));

export const actor = (id: string, scene = 'a') => ({ scene, actor: id });

export const flatten = (actors: ResolvedActor[]): ResolvedActor[] =>
  actors.flatMap((item) => [item, ...flatten(item.children)]);

export const allBuilt = (editor: Editor, scene = 'a') =>
  flatten(resolveScene(editor.project, scene));

export const built = (editor: Editor, id: string, scene = 'a') =>
  allBuilt(editor, scene).find((item) => item.id === id)!;

/** The error that `action` throws, which must be a `ProjectError`. */
export function refusal(action: () => unknown) {
  try {
    action();
  } catch (error) {
    expect(error).to.be.instanceOf(ProjectError);
    return (error as ProjectError).message;
  }
  throw new Error('Nothing was refused');
}

/** Asserts that a command is refused and leaves no trace, and returns the message. */
export function refusedWhole(editor: Editor, action: () => unknown) {
  const before = [saved(editor), editor.revision];
  const message = refusal(action);
  expect([saved(editor), editor.revision]).to.deep.equal(before);
  return message;
}
