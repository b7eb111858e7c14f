import { expect } from '@open-wc/testing';
import { diffProjects, parseProject } from '../../../src/core/index.js';
import { actor } from '../../support/projects.js';
import { edited, LEVEL, place, set, type Edit } from './authors.js';

const lines = (edit: Edit, base = LEVEL) =>
  diffProjects(parseProject(base), parseProject(edited(edit, base))).map(({ text }) => text);
const [turret, barrel] = [{ template: 'turret' }, { template: 'barrel' }];

describe('diffProjects', () => {
  const cases: [Edit, ...string[]][] = [
    [set(actor('t1'), 'Transform', 'offsetX', 5), 'a > t1: Transform.offsetX 10 → 5'],
    [set(actor('t1'), 'Sprite', 'color', '#f00'), 'a > t1: Sprite.color "#fff" → "#f00"'],
    [
      set(actor('kid'), 'Spawner', ['waves', 1, 'size'], 4),
      'a > left > kid: Spawner.waves[Second].size 2 → 4',
    ],
    [place('turret'), 'a > turret: added, from the template “turret”'],
    [(editor) => editor.delete(actor('left')), 'a > left: removed'],
    [(editor) => editor.delete(actor('t1-barrel')), 'a > t1 > barrel: removed'],
    [(editor) => editor.delete(turret), 'Template turret: removed (2 instances follow)'],
    [(editor) => editor.delete(barrel), 'Template turret > barrel: removed (2 instances follow)'],
    [
      (editor) => editor.rename(barrel, 'gun'),
      'Template turret > gun: renamed from “barrel” (2 instances follow)',
    ],
    [
      (editor) => editor.createTemplate({ parentId: 'crate', name: 'lid' }),
      'Template crate > lid: added (1 instance follows)',
    ],
    [(editor) => editor.moveActor(actor('t1'), null), 'a > t1: moved among its siblings'],
    [
      (editor) => editor.moveActor(actor('kid'), null),
      'a > kid: moved from “left”',
      'a > kid: Transform.offsetX 1 → 101',
    ],
    [(editor) => editor.unpack(actor('c1')), 'a > c1: unpacked from the template “crate”'],
    [(editor) => editor.addComponent(actor('right'), 'Camera'), 'a > right: Camera added'],
    [(editor) => editor.deleteScene('b'), 'Scene b: removed'],
    [(editor) => editor.setStartScene('b'), 'Project: startSceneId “a” → “b”'],
    [
      (editor) => editor.setSortingLayers([{ id: 'l', name: 'ground' }]),
      'Project: sorting.layers[ground].name "default" → "ground"',
    ],
  ];
  for (const [edit, ...expected] of cases) {
    it(`says ${expected[0]}`, () => expect(lines(edit)).to.deep.equal(expected));
  }

  it('says a template’s edit once, and counts only the instances that follow it', () => {
    const base = edited(set(actor('t1'), 'Sprite', 'width', 1));
    expect(lines(set(turret, 'Sprite', 'width', 12), base)).to.deep.equal([
      'Template turret: Sprite.width 8 → 12 (1 instance follows)',
    ]);
    expect(lines(set(turret, 'Sprite', 'height', 12), base)).to.deep.equal([
      'Template turret: Sprite.height 8 → 12 (2 instances follow)',
    ]);
  });

  it('finds nothing in another layout of the same file', () => {
    expect(diffProjects(LEVEL, JSON.stringify(JSON.parse(LEVEL)))).to.deep.equal([]);
  });
});
