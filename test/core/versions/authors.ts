import { Editor, mergeProjects, parseProject, serializeProject } from '../../../src/core/index.js';
import { at, fileOf, instance, node, saved } from '../../support/projects.js';

export type Edit = (editor: Editor) => unknown;

const sprite = { src: 'a.png', color: '#fff', width: 8, height: 8, sortingLayer: 'default' };
const waves = [
  { id: 'w1', name: 'First', size: 1 },
  { id: 'w2', name: 'Second', size: 2 },
];
const placed = (id: string, x: number) =>
  instance(id, 'turret', at(x), [{ ...instance(`${id}-barrel`, 'barrel'), name: 'barrel' }]);

export const LEVEL = JSON.stringify(
  fileOf(
    [
      node('turret', { ...at(), Sprite: sprite }, [node('barrel', at(4))]),
      node('crate', { ...at(), Sprite: sprite }),
    ],
    {
      a: [
        placed('t1', 10),
        placed('t2', 20),
        instance('c1', 'crate', at(30)),
        node('left', at(100), [node('kid', { ...at(1), Spawner: { rate: 1, waves } })]),
        node('right', at(200)),
      ],
      b: [node('lone', at())],
    },
  ),
  null,
  2,
);

export const open = (text = LEVEL) => new Editor(parseProject(text));

export function edited(edit: Edit, text = LEVEL) {
  const editor = open(text);
  edit(editor);
  return saved(editor);
}

/** The merge of two authors' edits, saved and opened again. */
export function merged(ours: Edit, theirs: Edit, base = LEVEL) {
  const { project } = mergeProjects(base, edited(ours, base), edited(theirs, base));
  return open(serializeProject(project));
}

export const place =
  (templateId: string, x = 0): Edit =>
  (editor) =>
    editor.placeInstance({ sceneId: 'a', templateId, x, y: 0 });

export const set =
  (target, component: string, field, value: unknown): Edit =>
  (editor) =>
    editor.setField(target, component, field, value);
