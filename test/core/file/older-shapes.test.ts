import { expect } from '@open-wc/testing';
import { parseProject, resolveScene, serializeProject } from '../../../src/core/index.js';

const parse = (level: object, more = {}) =>
  parseProject(
    JSON.stringify({
      levels: [{ id: 'l', name: 'L', ...level }],
      scenes: [],
      templates: [],
      ...more,
    }),
  );

describe('a file older than dacha 0.12', () => {
  it('has its gameObjects converted, at every depth', () => {
    const child = { id: 'b', name: 'b', components: [], children: [] };
    const project = parse(
      { gameObjects: [{ id: 'a', name: 'a', components: [], gameObjects: [child] }] },
      { templates: [{ id: 't', name: 't', components: [], gameObjects: [{ ...child, id: 'u' }] }] },
    );
    const [a] = resolveScene(project, 'l');
    expect([a!.id, a!.children[0]!.id, project.templates.get('u')!.parentId]).to.eql([
      'a',
      'b',
      't',
    ]);
    expect(serializeProject(project)).not.to.contain('gameObjects');
  });

  it('is refused by name where its actors or links would be lost', () => {
    const one = { id: 'a', components: [] };
    expect(() => parse({ entities: [one] })).to.throw('levels[0].entities belongs to');
    expect(() => parse({ things: [one] })).to.throw('levels[0].things belongs to');
    expect(() => parse({ gameObjects: [] }, { prefabs: [one] })).to.throw('prefabs belongs to');
    expect(() => parse({ gameObjects: [{ ...one, templateName: 'T' }] })).to.throw(
      'levels[0].gameObjects[0].templateName belongs to',
    );
  });
});
