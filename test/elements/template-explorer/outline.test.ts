import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { ProjectForest, SCENES, walk } from '../../../src/elements/template-explorer/forest.js';
import { Outline } from '../../../src/elements/template-explorer/outline.js';
import { editorOf } from '../../support/projects.js';

describe('Outline', () => {
  it('finds the same rows as listing them all would', () => {
    const steps = fc.array(fc.tuple(fc.nat(), fc.boolean()), { maxLength: 40 });
    const property = fc.property(steps, (plan) => {
      const editor = editorOf([], { a: [], b: [] });
      const forest = new ProjectForest(editor, SCENES);
      const outline = new Outline(forest);
      for (const [choice, isOpen] of plan) {
        const items = [...walk(forest)];
        const { tree, id } = items[choice % items.length]!;
        editor.createActor(tree === SCENES ? { sceneId: id } : { sceneId: tree!, parentId: id });
        outline.setOpen({ tree, id }, isOpen);
        outline.invalidate();
      }
      const isShown = (item): boolean => {
        const parent = forest.parent(item);
        return !parent || (outline.isOpen(parent) && isShown(parent));
      };
      const all = [...walk(forest)];
      const shown = all.filter(isShown);
      expect(outline.size).to.equal(shown.length);
      expect(shown.map((_, i) => outline.rowAt(i)!.id)).to.eql(shown.map(({ id }) => id));
      expect(all.map((item) => outline.indexOf(item))).to.eql(all.map((it) => shown.indexOf(it)));
    });
    fc.assert(property, { seed: 7, numRuns: 100 });
  });
});
