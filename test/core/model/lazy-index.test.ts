import { expect } from '@open-wc/testing';
import { actor, at, editorOf, instance, node } from '../../support/projects.js';

describe('indexes that are built in steps', () => {
  it('hold the edits that come between any two steps', () => {
    const ids = ['Rock', 'Rock 2', 'Rock 3', 'Rock 4'];
    for (let steps = 0; steps <= ids.length * 3; steps++) {
      const tagged = (id) => instance(id, 'Rock', { ...at(), Tag: { text: 'old' } });
      const { project } = editorOf([node('Rock', at())], { a: ids.map(tagged) });
      const tree = project.tree('a');
      const building = tree.buildIndexes();
      for (let step = 0; step < steps; step++) building.next();

      const second = project.get(actor('Rock 2'))!;
      tree.write('Rock 3', undefined);
      tree.write('Rock 2', { ...second, templateId: undefined, components: [] });
      tree.write('new', { ...second, id: 'new', name: 'Rock 5', order: tree.nextOrder(null) });

      expect([...tree.followers('Rock')]).to.have.members(['Rock', 'Rock 4', 'new']);
      expect([...tree.mentioning('old')]).to.have.members(['Rock', 'Rock 4', 'new']);
      expect(['Rock', 'Rock 4'].map((name) => tree.freeName(null, name))).to.eql([
        'Rock 3',
        'Rock 6',
      ]);
    }
  });
});
